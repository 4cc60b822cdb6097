#define KERNEL(name) kernel void name(global int* out, global int* in, local int* scratch, int n)

KERNEL(first) { out[get_global_id(0)] = 0; }

int cube(int side) {
  int area = side * side;  // <- in the function
  return area * side;
}

KERNEL(stepped) {
  local int tile[16];
  int id = get_global_id(0);
  float half_of_it = in[id] / 2.0f;
  tile[id % 16] = 100 + id;  // <- before the barrier
  barrier(CLK_LOCAL_MEM_FENCE);
  int volume = cube(id);  // <- at the call
  out[id] = volume + tile[15 - id % 16] + (int)half_of_it;  // <- after the call
}

KERNEL(faulty) {
  int id = get_global_id(0);
  int twice = 2 * id;
  global int* target = id == 21 ? 0 : out + id;
  *target = twice;  // <- at the fault
}
