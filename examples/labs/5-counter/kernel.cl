// Counts the steps of the Collatz sequence, which takes many branches.
kernel void lab(global int* out, global int* in, local int* scratch, int n) {
  int steps = 0;
  for (uint word = in[get_global_id(0)] + 1; word != 1; ++steps) {
    word = word % 2 == 0 ? word / 2 : 3 * word + 1;
  }
  out[get_global_id(0)] = steps;
}
