// Every clGet*Info call answers or returns the right error, with null and short buffers too.
// The names and their types come from the tables of Khronos's C++ bindings.
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <functional>
#include <map>

#include "tests/opencl/fixture.h"

namespace gyre::test {
namespace {

using cl::Device;
using cl::size_type;
using cl::string;

struct Known {
  std::string family;
  cl_uint name;
  std::string spelling;
  std::size_t unit;  // The size of the answer, or of an element if it is a list.
  bool is_list;
};

template <class T>
constexpr bool kIsList = requires(T list) { list.clear(); };

template <class T>
constexpr std::size_t unit_of() {
  if constexpr (requires { typename T::cl_type; }) {
    return sizeof(void*);
  } else if constexpr (std::is_same_v<T, cl::Program::Binaries>) {
    return sizeof(unsigned char*);
  } else if constexpr (kIsList<T>) {
    return unit_of<typename T::value_type>();
  } else {
    return sizeof(T);
  }
}

#define ROW(family, name, type) {#family, name, #name, unit_of<type>(), kIsList<type>},
// clang-format off
const std::vector<Known> kKnown{
    CL_HPP_PARAM_NAME_INFO_1_0_(ROW) CL_HPP_PARAM_NAME_INFO_1_1_(ROW)
    CL_HPP_PARAM_NAME_INFO_1_2_(ROW) CL_HPP_PARAM_NAME_INFO_2_0_(ROW)
    CL_HPP_PARAM_NAME_INFO_2_1_(ROW) CL_HPP_PARAM_NAME_INFO_2_2_(ROW)
    CL_HPP_PARAM_NAME_INFO_3_0_(ROW) CL_HPP_PARAM_NAME_INFO_1_1_DEPRECATED_IN_2_0_(ROW)};
// clang-format on

// What the specification demands for a queue on the host and a kernel that is not built in.
const std::map<cl_uint, cl_int> kRefused{{CL_QUEUE_SIZE, CL_INVALID_COMMAND_QUEUE},
                                         {CL_KERNEL_GLOBAL_WORK_SIZE, CL_INVALID_VALUE}};

using Query = std::function<cl_int(cl_uint, std::size_t, void*, std::size_t*)>;

void check_answer(const Query& ask, const Known& known) {
  CAPTURE(known.spelling);
  std::size_t size = SIZE_MAX;
  const cl_int status = ask(known.name, 0, nullptr, &size);
  REQUIRE(status == (kRefused.contains(known.name) ? kRefused.at(known.name) : CL_SUCCESS));
  if (status != CL_SUCCESS) return;
  CHECK((known.is_list ? size % known.unit == 0 : size == known.unit));
  CHECK(ask(known.name, 0, nullptr, nullptr) == CL_SUCCESS);

  // Zeros, because CL_PROGRAM_BINARIES reads a pointer there.
  std::string answer = std::string(size, '\0') + "guard";
  if (size != 0) {
    CHECK(ask(known.name, size - 1, answer.data(), nullptr) == CL_INVALID_VALUE);
    CHECK(answer == std::string(size, '\0') + "guard");
  }
  std::size_t written = 0;
  CHECK(ask(known.name, answer.size(), answer.data(), &written) == CL_SUCCESS);
  CHECK(written == size);
  CHECK(answer.substr(size) == "guard");
  if (known.unit == 1 && size != 0) CHECK(answer.find('\0') == size - 1);
}

template <class Function, class... Leading>
void check_family(const std::string& family, Function function, const Leading&... leading) {
  CAPTURE(family);
  const Query ask = [&](auto... rest) { return function(leading..., rest...); };
  int asked = 0;
  for (const Known& known : kKnown) {
    if (known.family != family) continue;
    check_answer(ask, known);
    ++asked;
  }
  CHECK(asked >= 4);
  std::size_t size = 0;
  CHECK(ask(0x0F00, 0, nullptr, &size) == CL_INVALID_VALUE);
}

TEST_CASE_METHOD(Fixture, "Every query answers in the size of its type", "[queries]") {
  const Buffer buffer = upload(Words(4));
  const Kernel add = kernel();
  auto* const program = query<cl_program>(clGetKernelInfo, add, CL_KERNEL_PROGRAM);
  set_arguments(add, buffer, 1U);
  const Event event = launch(queue, add, 4);
  ok(clFinish(queue));

  check_family("cl_platform_info", clGetPlatformInfo, platform);
  check_family("cl_device_info", clGetDeviceInfo, device);
  check_family("cl_context_info", clGetContextInfo, context);
  check_family("cl_command_queue_info", clGetCommandQueueInfo, queue);
  check_family("cl_mem_info", clGetMemObjectInfo, buffer);
  check_family("cl_program_info", clGetProgramInfo, program);
  check_family("cl_program_build_info", clGetProgramBuildInfo, program, device);
  check_family("cl_kernel_info", clGetKernelInfo, add);
  check_family("cl_kernel_arg_info", clGetKernelArgInfo, add, 0);
  check_family("cl_kernel_work_group_info", clGetKernelWorkGroupInfo, add, device);
  check_family("cl_event_info", clGetEventInfo, event);
  check_family("cl_profiling_info", clGetEventProfilingInfo, event);
}

TEST_CASE_METHOD(Fixture, "Sub-group queries agree with what a kernel sees", "[queries]") {
  const Kernel sizes = kernel(R"(kernel void sizes(global uint* out) {
    out[0] = get_max_sub_group_size(), out[1] = get_num_sub_groups();
  })",
                              "sizes");
  const auto ask = [&](cl_uint name, const std::size_t& input) {
    return query<std::size_t>(clGetKernelSubGroupInfo, sizes, device, name, sizeof input, &input);
  };
  const std::size_t group = ask(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 2) + 1;
  const Buffer out = upload(Words(2));
  set_arguments(sizes, out);
  ok(clEnqueueNDRangeKernel(queue, sizes, 1, nullptr, &group, &group, 0, nullptr, nullptr));
  const Words seen = download(out);
  CHECK(seen[0] == ask(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, group));
  CHECK(seen[1] == 3);
  CHECK(ask(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, group) == 3);
  CHECK(ask(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 1000) == 0);
  CHECK(clGetKernelSubGroupInfo(sizes, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, 0, nullptr, 0,
                                nullptr, nullptr) == CL_INVALID_VALUE);
}

TEST_CASE_METHOD(Fixture, "A feature that the device lacks gives the specified error",
                 "[queries]") {
  CHECK(refusal(clCreatePipe, context, 0, 4, 4, nullptr) == CL_INVALID_OPERATION);
  CHECK(refusal(clCreateProgramWithIL, context, "IL", 2) == CL_INVALID_VALUE);
  CHECK(clSVMAlloc(context, 0, 4, 0) == nullptr);
  CHECK(clGetImageInfo(upload({1}), CL_IMAGE_WIDTH, 0, nullptr, nullptr) == CL_INVALID_MEM_OBJECT);
}

}  // namespace
}  // namespace gyre::test
