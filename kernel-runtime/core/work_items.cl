// Where a work-item is in its range. Ids are CSRs; the range's sizes follow the kernel's arguments.

#include "machine.h"
#include "overloads.h"

#define FROM_CSRS(name, csr, beyond)                                              \
  BUILTIN size_t name(uint dimension) {                                           \
    const uint x = CSR(csr##_x), y = CSR(csr##_y), z = CSR(csr##_z);              \
    return dimension == 0 ? x : dimension == 1 ? y : dimension == 2 ? z : beyond; \
  }
FROM_CSRS(get_global_id, global_id, 0)
FROM_CSRS(get_local_id, local_id, 0)
FROM_CSRS(get_group_id, group_id, 0)
FROM_CSRS(get_local_size, local_size, 1)

#define FROM_LAUNCH_INFO(name, info, beyond)                          \
  BUILTIN size_t name(uint dimension) {                               \
    return dimension < 3 ? __machine_info_##info[dimension] : beyond; \
  }
FROM_LAUNCH_INFO(get_global_size, global_size, 1)
FROM_LAUNCH_INFO(get_global_offset, global_offset, 0)
FROM_LAUNCH_INFO(get_num_groups, group_count, 1)
FROM_LAUNCH_INFO(get_enqueued_local_size, enqueued_local_size, 1)

// CUDA's `gridDim`.
uint __gyre_group_count_x(void) { return get_num_groups(0); }
uint __gyre_group_count_y(void) { return get_num_groups(1); }
uint __gyre_group_count_z(void) { return get_num_groups(2); }

BUILTIN uint get_work_dim(void) { return __machine_info_work_dim; }

BUILTIN size_t get_global_linear_id(void) {
  size_t id = 0;
#pragma unroll
  for (int dimension = 2; dimension >= 0; --dimension) {
    id = id * get_global_size(dimension) + get_global_id(dimension) - get_global_offset(dimension);
  }
  return id;
}

BUILTIN size_t get_local_linear_id(void) { return CSR(warp_id) * CSR(lanes) + CSR(lane_id); }

// A sub-group is a warp.

static uint group_items(void) { return CSR(local_size_x) * CSR(local_size_y) * CSR(local_size_z); }

static uint enqueued_items(void) {
  return get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
}

static uint warps_for(uint items) { return (items + CSR(lanes) - 1) >> __builtin_ctz(CSR(lanes)); }

BUILTIN uint get_sub_group_id(void) { return CSR(warp_id); }
BUILTIN uint get_sub_group_local_id(void) { return CSR(lane_id); }
BUILTIN uint get_num_sub_groups(void) { return warps_for(group_items()); }
BUILTIN uint get_enqueued_num_sub_groups(void) { return warps_for(enqueued_items()); }

BUILTIN uint get_max_sub_group_size(void) {
  return __builtin_elementwise_min(CSR(lanes), enqueued_items());
}

BUILTIN uint get_sub_group_size(void) {
  return __builtin_elementwise_min(CSR(lanes), group_items() - CSR(warp_id) * CSR(lanes));
}
