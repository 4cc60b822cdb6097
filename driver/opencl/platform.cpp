#include "driver/opencl/platform.h"

#include "driver/opencl/entry.h"
#include "driver/opencl/lists.h"

namespace gyre::opencl {
namespace {

void get_ids(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  list_one(Platform::get().handle(), capacity, platforms, count);
}

Info get_info(cl_platform_id platform, cl_platform_info name) {
  Platform::check(platform);
  constexpr std::string_view kExtension = "cl_khr_icd";
  return look_up(name, {
                           {CL_PLATFORM_PROFILE, kProfile},
                           {CL_PLATFORM_VERSION, kVersion},
                           {CL_PLATFORM_NUMERIC_VERSION, kNumericVersion},
                           {CL_PLATFORM_NAME, "Gyre"},
                           {CL_PLATFORM_VENDOR, kVendor},
                           {CL_PLATFORM_EXTENSIONS, kExtension},
                           {CL_PLATFORM_EXTENSIONS_WITH_VERSION,
                            name_version(kExtension, CL_MAKE_VERSION(1, 0, 0))},
                           {CL_PLATFORM_HOST_TIMER_RESOLUTION, cl_ulong{1}},
                           {CL_PLATFORM_ICD_SUFFIX_KHR, "GYRE"},
                       });
}

void* find_function(const char* name) {
  require(name != nullptr);
  const cl_icd_dispatch& table = dispatch_table();
  const std::string_view wanted = name;
  if (wanted == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(table.clGetPlatformIDs);
  if (wanted == "clCreateProgramWithILKHR")
    return reinterpret_cast<void*>(table.clCreateProgramWithIL);
  if (wanted == "clGetKernelSubGroupInfoKHR") {
    return reinterpret_cast<void*>(table.clGetKernelSubGroupInfoKHR);
  }
  return nullptr;
}

void* find_platform_function(Platform& /*platform*/, const char* name) {
  return find_function(name);
}

// The compiler is a process of its own, which ends after each build.
void unload_compiler() {}
void unload_platform_compiler(Platform& /*platform*/) {}

}  // namespace

Platform& Platform::get() {
  static auto* const platform = new Platform;
  return *platform;
}

void Platform::check(cl_platform_id handle) {
  require(handle == nullptr || handle == get().handle(), CL_INVALID_PLATFORM);
}

cl_name_version name_version(std::string_view name, cl_version version) {
  cl_name_version both{version, {}};
  name.copy(both.name, sizeof both.name - 1);
  return both;
}

void bind_platform(cl_icd_dispatch& table) {
  table.clGetPlatformIDs = entry<get_ids>;
  table.clGetPlatformInfo = entry<get_info>;
  table.clGetExtensionFunctionAddress = entry<find_function>;
  table.clGetExtensionFunctionAddressForPlatform = entry<find_platform_function>;
  table.clUnloadCompiler = entry<unload_compiler>;
  table.clUnloadPlatformCompiler = entry<unload_platform_compiler>;
}

}  // namespace gyre::opencl
