// What the kernel language offers. The compiler enables these and the driver advertises them.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace gyre::compiler {

inline constexpr auto kExtensions = std::to_array<std::string_view>({
    "cl_khr_3d_image_writes",
    "cl_khr_byte_addressable_store",
    "cl_khr_fp64",
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_il_program",
    "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
    "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_non_uniform_vote",
    "cl_khr_subgroup_shuffle",
    "cl_khr_subgroup_shuffle_relative",
    "cl_khr_subgroups",
});

// The optional features of OpenCL C 3.0.
inline constexpr auto kFeatures = std::to_array<std::string_view>({
    "__opencl_c_3d_image_writes",
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_fp64",
    "__opencl_c_generic_address_space",
    "__opencl_c_images",
    "__opencl_c_int64",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_subgroups",
    "__opencl_c_work_group_collective_functions",
});

// Those of `names` that a device with or without images has.
inline std::vector<std::string_view> offered(std::span<const std::string_view> names, bool images) {
  std::vector<std::string_view> kept(names.begin(), names.end());
  std::erase_if(kept, [&](std::string_view name) {
    return !images && name.find("image") != std::string_view::npos;
  });
  return kept;
}

// The minor version.
inline constexpr unsigned kNewestSpirv = 4;

// Whether every single-precision built-in keeps its error bound for subnormal numbers.
inline constexpr bool kSingleDenormals = false;

}  // namespace gyre::compiler
