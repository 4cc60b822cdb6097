// The OpenCL calls behind host.h.
#include "examples/host/host.h"

#include <array>

namespace host {
namespace {

// Calls a clCreate... function, whose last parameter receives the status.
template <class Object, class Create, class... Arguments>
Handle<Object> create(const std::string& call, cl_int (*release)(Object), Create function,
                      Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  Object object = function(arguments..., &status);
  check(status, call);
  return {object, release};
}

// Calls a clGet...Info function for a string.
template <class Query, class... Arguments>
std::string query_text(Query function, Arguments... arguments) {
  std::size_t size = 0;
  check(function(arguments..., 0, nullptr, &size), "A query");
  std::string text(size, '\0');
  check(function(arguments..., size, text.data(), nullptr), "A query");
  return text.substr(0, text.find('\0'));
}

std::chrono::nanoseconds time_of(cl_event event, cl_profiling_info moment) {
  cl_ulong time = 0;
  check(clGetEventProfilingInfo(event, moment, sizeof time, &time, nullptr),
        "clGetEventProfilingInfo");
  return std::chrono::nanoseconds(time);
}

const std::size_t* or_null(const std::vector<std::size_t>& sizes) {
  return sizes.empty() ? nullptr : sizes.data();
}

}  // namespace

void check(cl_int status, const std::string& call) {
  if (status != CL_SUCCESS) {
    throw Error(status, call + " failed with OpenCL error " + std::to_string(status));
  }
}

void Argument::set(cl_kernel kernel, cl_uint index) const {
  check(memory_ != nullptr
            ? clSetKernelArg(kernel, index, sizeof(cl_mem), static_cast<const void*>(&memory_))
            : clSetKernelArg(kernel, index, size_, value_),
        "clSetKernelArg " + std::to_string(index));
}

Handle<cl_kernel> with_arguments(const Program& program, const std::string& kernel_name,
                                 std::initializer_list<Argument> arguments) {
  auto kernel = create("Creating kernel " + kernel_name, clReleaseKernel, clCreateKernel,
                       program.get(), kernel_name.c_str());
  cl_uint index = 0;
  for (const Argument& argument : arguments) argument.set(kernel.get(), index++);
  return kernel;
}

Device::Device() {
  cl_platform_id platform = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr), "Finding an OpenCL platform");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device_, nullptr), "clGetDeviceIDs");
  context_ = create("clCreateContext", clReleaseContext, clCreateContext, nullptr, 1, &device_,
                    nullptr, nullptr);
  queue_ = create("clCreateCommandQueue", clReleaseCommandQueue, clCreateCommandQueue,
                  context_.get(), device_, CL_QUEUE_PROFILING_ENABLE);
}

void Device::query(cl_device_info name, std::size_t size, void* into) const {
  check(clGetDeviceInfo(device_, name, size, into, nullptr), "clGetDeviceInfo");
}

std::string Device::text(cl_device_info name) const {
  return query_text(clGetDeviceInfo, device_, name);
}

std::size_t Device::max_group() const { return info<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE); }

Program Device::build(const std::string& source, const std::string& options) const {
  const char* text = source.c_str();
  Program program = create("clCreateProgramWithSource", clReleaseProgram, clCreateProgramWithSource,
                           context_.get(), 1, &text, nullptr);
  return built(std::move(program), options);
}

Program Device::build_spirv(const std::string& module) const {
  return built(create("clCreateProgramWithIL", clReleaseProgram, clCreateProgramWithIL,
                      context_.get(), module.data(), module.size()),
               "");
}

Program Device::built(Program program, const std::string& options) const {
  const cl_int status =
      clBuildProgram(program.get(), 0, nullptr, options.c_str(), nullptr, nullptr);
  if (status != CL_SUCCESS) {
    throw Error(status,
                "clBuildProgram failed:\n" + query_text(clGetProgramBuildInfo, program.get(),
                                                        device_, CL_PROGRAM_BUILD_LOG));
  }
  return program;
}

Handle<cl_mem> Device::create_buffer(std::size_t size, const void* contents) const {
  const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0);
  return create("clCreateBuffer", clReleaseMemObject, clCreateBuffer, context_.get(), flags, size,
                const_cast<void*>(contents));
}

void Device::read_buffer(cl_mem memory, std::size_t size, void* into) const {
  check(clEnqueueReadBuffer(queue_.get(), memory, CL_TRUE, 0, size, into, 0, nullptr, nullptr),
        "clEnqueueReadBuffer");
}

Image Device::upload_image(const Picture& picture) const {
  const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
  cl_image_desc description{};
  description.image_type = CL_MEM_OBJECT_IMAGE2D;
  description.image_width = picture.width;
  description.image_height = picture.height;
  return {create("clCreateImage", clReleaseMemObject, clCreateImage, context_.get(),
                 CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, &format, &description,
                 const_cast<unsigned*>(picture.pixels.data())),
          picture.width, picture.height};
}

Picture Device::download(const Image& image) const {
  const std::array<std::size_t, 3> origin{};
  const std::array<std::size_t, 3> region{std::size_t(image.width), std::size_t(image.height), 1};
  Picture picture{image.width, image.height, std::vector<unsigned>(region[0] * region[1])};
  check(clEnqueueReadImage(queue_.get(), image.memory.get(), CL_TRUE, origin.data(), region.data(),
                           0, 0, picture.pixels.data(), 0, nullptr, nullptr),
        "clEnqueueReadImage");
  return picture;
}

std::chrono::nanoseconds Device::run(const Program& program, const std::string& kernel_name,
                                     const Range& range,
                                     std::initializer_list<Argument> arguments) const {
  const auto kernel = with_arguments(program, kernel_name, arguments);
  cl_event event = nullptr;
  check(
      clEnqueueNDRangeKernel(queue_.get(), kernel.get(), range.items.size(), or_null(range.offset),
                             range.items.data(), or_null(range.group), 0, nullptr, &event),
      "Enqueueing kernel " + kernel_name);
  const Handle<cl_event> owner(event, clReleaseEvent);

  const cl_int waited = clWaitForEvents(1, &event);
  cl_int status = CL_COMPLETE;
  check(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr),
        "clGetEventInfo");
  if (status < 0) throw LaunchFailed(status, "Kernel " + kernel_name + " failed");
  check(waited, "clWaitForEvents");
  return time_of(event, CL_PROFILING_COMMAND_END) - time_of(event, CL_PROFILING_COMMAND_START);
}

}  // namespace host
