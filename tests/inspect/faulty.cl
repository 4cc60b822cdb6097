// Kernels for 64 work-items in groups of 16. A mark is what the sanitizer must find on its line.
#define KERNEL(name) kernel void name(global int* out, global int* in, local int* scratch, int n)
#define ID get_global_id(0)
#define LOCAL_ID get_local_id(0)

constant int kPrimes[4] = {2, 3, 5, 7};
typedef struct { int first, second, third; } Triple;
typedef struct { int word; char letter; } Padded;
int fetch(global const int* from, int at) { return from[at]; }

KERNEL(write_past_the_end) {
  out[ID + 1] = 1;  // <- out-of-bounds write
}
KERNEL(read_before_the_start) {
  out[ID] = in[(int)ID - 1];  // <- out-of-bounds read
}
KERNEL(read_in_the_next_buffer) {
  if (ID == 9) out[ID] = out[2048];  // <- out-of-bounds read
}
KERNEL(read_a_vector_across_the_end) {
  out[ID] = vload4(0, in + ID).w;  // <- out-of-bounds read
}
KERNEL(copy_a_structure_across_the_end) {
  if (ID == 0) ((global Triple*)out)[21] = ((global Triple*)in)[0];  // <- out-of-bounds write
}
KERNEL(atomic_past_the_end) {
  atomic_inc(&out[n]);  // <- out-of-bounds write
}
KERNEL(past_a_local_argument) {
  scratch[LOCAL_ID + 1] = 1;  // <- out-of-bounds write
}
KERNEL(from_one_local_array_into_another) {
  local int first[16], second[16];
  second[LOCAL_ID] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  first[LOCAL_ID + 1] = 1;  // <- out-of-bounds write
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = first[1 + LOCAL_ID % 8] + second[LOCAL_ID];
}
KERNEL(past_a_private_array) {
  int own[8];
  for (int i = 0; i < n / 8; ++i) own[i] = in[i];
  out[ID] = own[in[ID] % 9];  // <- out-of-bounds read
}
KERNEL(past_a_constant_array) {
  out[ID] = kPrimes[in[ID] % 5];  // <- out-of-bounds read
}
KERNEL(uninitialised) {
  if (LOCAL_ID < 15) scratch[LOCAL_ID] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = scratch[15 - LOCAL_ID];  // <- read of uninitialised local memory
}
KERNEL(barrier_missing_before_a_read) {
  scratch[LOCAL_ID] = ID;
  out[ID] = scratch[15 - LOCAL_ID];  // <- data race in local memory
}
KERNEL(barrier_missing_before_a_write) {
  scratch[LOCAL_ID] = ID;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = scratch[0];
  if (LOCAL_ID == 0) scratch[0] = -1;  // <- data race in local memory
}
KERNEL(bytes_that_race) {
  local uchar* bytes = (local uchar*)scratch;
  bytes[LOCAL_ID] = ID;
  out[ID] = bytes[LOCAL_ID ^ 1];  // <- data race in local memory
}
KERNEL(groups_that_race) {
  out[LOCAL_ID] = ID;  // <- data race in global memory
}
KERNEL(a_sum_without_atomics) {
  out[0] += in[ID];  // <- data race in global memory
}
KERNEL(a_barrier_is_not_between_groups) {
  out[ID] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  in[ID] = out[n - 1 - ID];  // <- data race in global memory
}
KERNEL(a_barrier_for_the_wrong_memory) {
  out[ID] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  in[ID] = out[ID ^ 1];  // <- data race in global memory
}
KERNEL(a_read_beside_atomics) {
  atomic_inc(out);
  in[ID] = out[0];  // <- data race in global memory
}
KERNEL(the_last_of_the_atomics_reads) {
  if (ID < 16) atomic_inc(out);
  if (ID == 15) in[0] = out[0];  // <- data race in global memory
}
KERNEL(the_last_of_equal_stores_differs) {
  if (ID < 16) ((volatile global int*)out)[0] = 7;
  if (ID == 15) out[0] = 8;  // <- data race in global memory
}
KERNEL(past_one_of_two_arrays) {
  local int first[16], second[16];
  local int* chosen = in[ID] < 32 ? first : second;
  chosen[LOCAL_ID + 1] = 1;  // <- out-of-bounds write
}
KERNEL(a_barrier_for_some) {
  if (LOCAL_ID < 8) barrier(CLK_LOCAL_MEM_FENCE);  // <- divergent barrier
  out[ID] = 1;
}
KERNEL(a_barrier_in_an_uneven_loop) {
  for (int i = 0; i <= in[ID] % 3; ++i) {
    barrier(CLK_LOCAL_MEM_FENCE);  // <- divergent barrier
  }
}

// These are right.
KERNEL(neighbouring_bytes) { ((global uchar*)out)[ID] = fetch(in, ID); }
KERNEL(one_value_from_all) { out[0] = 1; }
KERNEL(atomics) { atomic_add(out, in[ID]); }
KERNEL(a_lock) {
  for (bool done = false; !done;) {
    if (atomic_cmpxchg(out, 0, 1) != 0) continue;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    out[1] += 1;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    atomic_xchg(out, 0);
    done = true;
  }
}
KERNEL(a_reduction) {
  scratch[LOCAL_ID] = in[ID];
  for (int half_size = 8; half_size > 0; half_size /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (LOCAL_ID < half_size) scratch[LOCAL_ID] += scratch[LOCAL_ID + half_size];
  }
  if (LOCAL_ID == 0) out[get_group_id(0)] = scratch[0];
}
KERNEL(an_asynchronous_copy) {
  event_t copied = async_work_group_copy(scratch, in, 16, 0);
  wait_group_events(1, &copied);
  out[ID] = scratch[15 - LOCAL_ID];
}
KERNEL(padding_and_parts_of_vectors) {
  local Padded records[16];
  local float3 points[16];
  records[LOCAL_ID].word = records[LOCAL_ID].letter = 1;
  points[LOCAL_ID].x = 1;
  points[LOCAL_ID].yz = 2;
  if (ID < 32) ((global Padded*)out)[ID] = records[LOCAL_ID];
}
KERNEL(write_the_input) { in[ID] = 0; }
