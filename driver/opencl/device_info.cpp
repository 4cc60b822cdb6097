#include "driver/opencl/device_info.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/client/features.h"
#include "driver/core/printf_buffer.h"
#include "driver/opencl/image.h"
#include "driver/opencl/platform.h"
#include "driver/opencl/queue.h"

namespace gyre::opencl {
namespace {

using Rows = std::vector<InfoRow>;
using std::size_t;

// Arguments of this many bytes fit the window, however much padding their order causes.
constexpr size_t kArgumentBytes = 1024;

bool offers(std::string_view feature) {
  return std::ranges::count(compiler::kFeatures, feature) != 0;
}

cl_bitfield if_offered(std::string_view feature, cl_bitfield bits) {
  return offers(feature) ? bits : 0;
}

std::vector<cl_name_version> with_version(std::span<const std::string_view> names,
                                          cl_version version) {
  std::vector<cl_name_version> list;
  for (const std::string_view name : names) list.push_back(name_version(name, version));
  return list;
}

Rows identity(const driver::Device& core) {
  const driver::Shape& shape = core.shape();
  return {
      {CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_GPU}},
      {CL_DEVICE_NAME, fmt::format("Gyre {}x{}x{} ({})", shape.cores, shape.warps, shape.lanes,
                                   backend_name(core.options().backend))},
      {CL_DEVICE_VENDOR, kVendor},
      {CL_DEVICE_VENDOR_ID, cl_uint{0}},
      {CL_DEVICE_PLATFORM, Platform::get().handle()},
      {CL_DEVICE_PROFILE, kProfile},
      {CL_DEVICE_VERSION, kVersion},
      {CL_DEVICE_NUMERIC_VERSION, kNumericVersion},
      {CL_DRIVER_VERSION, GYRE_VERSION},
      // The required form of "none".
      {CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, "v0000-01-01-00"},
      {CL_DEVICE_AVAILABLE, boolean(true)},
      {CL_DEVICE_REFERENCE_COUNT, cl_uint{1}},
  };
}

Rows execution(const driver::Device& core) {
  const driver::Shape& shape = core.shape();
  const size_t group = shape.max_group_size();
  return {
      {CL_DEVICE_MAX_COMPUTE_UNITS, shape.cores},
      {CL_DEVICE_MAX_CLOCK_FREQUENCY, core.megahertz()},
      {CL_DEVICE_PROFILING_TIMER_RESOLUTION,
       size_t{core.counts_cycles() ? core.nanoseconds(1) : 1}},
      {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, cl_uint{3}},
      {CL_DEVICE_MAX_WORK_ITEM_SIZES, std::array{group, group, group}},
      {CL_DEVICE_MAX_WORK_GROUP_SIZE, group},
      {CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t{shape.lanes}},
      {CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, boolean(true)},
      {CL_DEVICE_MAX_NUM_SUB_GROUPS, shape.warps},
      {CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, boolean(true)},
      {CL_DEVICE_EXECUTION_CAPABILITIES, cl_device_exec_capabilities{CL_EXEC_KERNEL}},
      {CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, Queue::kSupportedProperties},
      {CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, boolean(true)},
  };
}

Rows memory(Device& device) {
  const driver::Shape& shape = device.core().shape();
  const Config& config = device.core().options().config;
  const size_t variable_bytes =
      if_offered("__opencl_c_program_scope_global_variables",
                 std::min((spec::kGlobalStart - spec::kProgramStart), shape.memory_bytes) / 4);
  return {
      {CL_DEVICE_ADDRESS_BITS, cl_uint{32}},
      {CL_DEVICE_ENDIAN_LITTLE, boolean(true)},
      {CL_DEVICE_ERROR_CORRECTION_SUPPORT, boolean(false)},
      {CL_DEVICE_HOST_UNIFIED_MEMORY, boolean(false)},
      {CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong{device.core().buffer_bytes()}},
      {CL_DEVICE_MAX_MEM_ALLOC_SIZE, device.max_allocation()},
      {CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint{kBaseAlignment * 8}},
      {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, cl_uint{kBaseAlignment}},
      {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, cl_device_mem_cache_type{CL_READ_WRITE_CACHE}},
      {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, config.number("line_size")},
      {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE,
       cl_ulong{std::max(config.number("dcache.size"), config.number("l2.size"))}},
      {CL_DEVICE_LOCAL_MEM_TYPE, cl_device_local_mem_type{CL_LOCAL}},
      {CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong{shape.local_bytes}},
      {CL_DEVICE_MAX_PARAMETER_SIZE, kArgumentBytes},
      // Constant memory is global memory, so only the number of arguments limits it.
      {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, device.max_allocation()},
      {CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint{kArgumentBytes / sizeof(cl_uint)}},
      {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, variable_bytes},
      {CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, variable_bytes},
      {CL_DEVICE_PRINTF_BUFFER_SIZE, size_t{driver::PrintfBuffer::kBytes}},
  };
}

Rows language(bool images) {
  const auto names = compiler::offered(compiler::kExtensions, images);
  std::string extensions;
  for (const std::string_view name : names) {
    extensions.append(extensions.empty() ? "" : " ").append(name);
  }
  std::vector<cl_name_version> versions;
  for (const cl_version version : {CL_MAKE_VERSION(1, 0, 0), CL_MAKE_VERSION(1, 1, 0),
                                   CL_MAKE_VERSION(1, 2, 0), CL_MAKE_VERSION(3, 0, 0)}) {
    versions.push_back(name_version("OpenCL C", version));
  }
  std::string il_names;
  std::vector<cl_name_version> ils;
  for (cl_uint minor = 0; minor <= compiler::kNewestSpirv; ++minor) {
    il_names += (minor == 0 ? "SPIR-V_1." : " SPIR-V_1.") + std::to_string(minor);
    ils.push_back(name_version("SPIR-V", CL_MAKE_VERSION(1, minor, 0)));
  }
  const cl_device_atomic_capabilities atomics =
      CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
      if_offered("__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL) |
      if_offered("__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST) |
      if_offered("__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE) |
      if_offered("__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES);
  return {
      {CL_DEVICE_COMPILER_AVAILABLE, boolean(true)},
      {CL_DEVICE_LINKER_AVAILABLE, boolean(true)},
      {CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 Gyre"},
      {CL_DEVICE_OPENCL_C_ALL_VERSIONS, versions},
      {CL_DEVICE_OPENCL_C_FEATURES,
       with_version(compiler::offered(compiler::kFeatures, images), kNumericVersion)},
      {CL_DEVICE_IL_VERSION, il_names},
      {CL_DEVICE_ILS_WITH_VERSION, ils},
      {CL_DEVICE_EXTENSIONS, extensions},
      {CL_DEVICE_EXTENSIONS_WITH_VERSION, with_version(names, CL_MAKE_VERSION(1, 0, 0))},
      {CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT,
       boolean(offers("__opencl_c_generic_address_space"))},
      {CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT,
       boolean(offers("__opencl_c_work_group_collective_functions"))},
      {CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, atomics},
      {CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, atomics | CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
  };
}

Rows arithmetic() {
  constexpr cl_device_fp_config kBasic = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_FMA;
  Rows rows{
      {CL_DEVICE_SINGLE_FP_CONFIG, kBasic | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT |
                                       (compiler::kSingleDenormals ? CL_FP_DENORM : 0)},
      {CL_DEVICE_DOUBLE_FP_CONFIG,
       if_offered("__opencl_c_fp64", kBasic | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF |
                                         CL_FP_DENORM | CL_FP_SOFT_FLOAT)},
  };
  // Lanes are scalar, so no vector type is faster than its elements.
  for (const cl_uint name :
       {CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR,
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT,
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG,
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT}) {
    rows.push_back({name, cl_uint{1}});
  }
  for (const cl_uint name :
       {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE}) {
    rows.push_back({name, boolean(offers("__opencl_c_fp64"))});
  }
  return rows;
}

Rows images(bool supported) {
  const auto limit = [&](size_t value) { return supported ? value : 0; };
  const auto arguments = static_cast<cl_uint>(limit(kArgumentBytes / sizeof(cl_uint)));
  return {
      {CL_DEVICE_IMAGE_SUPPORT, boolean(supported)},
      {CL_DEVICE_MAX_READ_IMAGE_ARGS, arguments},
      {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, arguments},
      {CL_DEVICE_MAX_SAMPLERS, arguments},
      {CL_DEVICE_IMAGE2D_MAX_WIDTH, limit(kMaxImageSide)},
      {CL_DEVICE_IMAGE2D_MAX_HEIGHT, limit(kMaxImageSide)},
      {CL_DEVICE_IMAGE3D_MAX_WIDTH, limit(kMaxImageSide)},
      {CL_DEVICE_IMAGE3D_MAX_HEIGHT, limit(kMaxImageSide)},
      {CL_DEVICE_IMAGE3D_MAX_DEPTH, limit(kMaxImageLayers)},
      {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, limit(kMaxImageLayers)},
      {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, limit(kMaxImageBufferTexels)},
  };
}

// What the specification has a device answer for the features that it lacks.
Rows absent_features() {
  Rows rows;
  const auto add = [&](const Info& answer, std::initializer_list<cl_uint> names) {
    for (const cl_uint name : names) rows.push_back({name, answer});
  };
  add(cl_uint{0}, {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, CL_DEVICE_IMAGE_PITCH_ALIGNMENT,
                   CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT});
  add(cl_uint{0}, {CL_DEVICE_PIPE_SUPPORT, CL_DEVICE_MAX_PIPE_ARGS,
                   CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, CL_DEVICE_PIPE_MAX_PACKET_SIZE});
  add(cl_uint{0}, {CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE,
                   CL_DEVICE_MAX_ON_DEVICE_QUEUES, CL_DEVICE_MAX_ON_DEVICE_EVENTS});
  add(cl_uint{0},
      {CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT,
       CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT});
  add(cl_uint{0}, {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF,
                   CL_DEVICE_PARTITION_MAX_SUB_DEVICES});
  add(cl_bitfield{0}, {CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES,
                       CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, CL_DEVICE_HALF_FP_CONFIG,
                       CL_DEVICE_PARTITION_AFFINITY_DOMAIN});
  add(cl_device_id{}, {CL_DEVICE_PARENT_DEVICE});
  add(cl_device_partition_property{0}, {CL_DEVICE_PARTITION_PROPERTIES});
  add("", {CL_DEVICE_BUILT_IN_KERNELS});
  add({}, {CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, CL_DEVICE_PARTITION_TYPE});
  return rows;
}

}  // namespace

Rows describe_device(Device& device) {
  Rows all;
  for (const Rows& rows : {identity(device.core()), execution(device.core()), memory(device),
                           language(device.has_images()), images(device.has_images()), arithmetic(),
                           absent_features()}) {
    all.insert(all.end(), rows.begin(), rows.end());
  }
  return all;
}

}  // namespace gyre::opencl
