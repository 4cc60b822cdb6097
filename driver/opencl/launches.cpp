// The commands that run a kernel.
#include "driver/opencl/device.h"
#include "driver/opencl/entry.h"
#include "driver/opencl/kernel.h"
#include "driver/opencl/queue.h"

namespace gyre::opencl {
namespace {

using driver::Range;
using std::size_t;

Range read_range(cl_uint dimensions, const size_t* offset, const size_t* size) {
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
  Range range{.dimensions = dimensions};
  for (cl_uint axis = 0; axis < dimensions; ++axis) {
    // Without a size, or with one of 0, the launch succeeds and runs nothing.
    const size_t items = size != nullptr ? size[axis] : 0;
    const size_t first = offset != nullptr ? offset[axis] : 0;
    require(items <= UINT32_MAX, CL_INVALID_GLOBAL_WORK_SIZE);
    require(first <= UINT32_MAX - items, CL_INVALID_GLOBAL_OFFSET);
    range.size[axis] = items;
    range.offset[axis] = first;
  }
  return range;
}

// The size that the call gives, else the one that the kernel requires, else the driver's choice.
driver::Triple read_group(const compiler::Kernel& code, const Range& range, const size_t* given) {
  const driver::Device& device = Device::get().core();
  if (given == nullptr && !code.required_group_size) return device.choose_group(code, range.size);

  const size_t limit = device.shape().max_group_size();
  std::array<size_t, 3> sides{1, 1, 1};
  if (given != nullptr) {
    std::copy_n(given, range.dimensions, sides.begin());
  } else {
    std::ranges::copy(*code.required_group_size, sides.begin());
  }
  driver::Triple group{};
  size_t items = 1;
  for (size_t axis = 0; axis < 3; ++axis) {
    require(sides[axis] != 0 && sides[axis] <= limit / items, CL_INVALID_WORK_GROUP_SIZE);
    require(!code.uniform_groups || range.size[axis] % sides[axis] == 0,
            CL_INVALID_WORK_GROUP_SIZE);
    items *= group[axis] = sides[axis];
  }
  require(group == code.required_group_size.value_or(group), CL_INVALID_WORK_GROUP_SIZE);
  return group;
}

Buffer& buffer_argument(const Kernel& kernel, cl_uint index, cl_mem handle) try {
  return Buffer::from(handle);
} catch (const Error&) {
  Device::get().core().note_misuse("use after release: kernel '" + kernel.code.name +
                                   "' was launched with a released buffer as '" +
                                   kernel.parameter(index).name + "'");
  throw;
}

Command launch(Queue& queue, Kernel& kernel, cl_uint dimensions, const size_t* offset,
               const size_t* size, const size_t* group) {
  queue.context->require_same(*kernel.program->context);
  driver::Launch launch{kernel.attached.build->module, &kernel.code, kernel.lay_out(),
                        read_range(dimensions, offset, size)};
  std::vector<Ref<Buffer>> buffers;
  for (cl_uint index = 0; index < kernel.arguments.size(); ++index) {
    const Kernel::Argument& argument = kernel.arguments[index];
    require(!std::holds_alternative<std::monostate>(argument), CL_INVALID_KERNEL_ARGS);
    if (const auto* handle = std::get_if<cl_mem>(&argument); handle && *handle != nullptr) {
      const auto& buffer = buffers.emplace_back(buffer_argument(kernel, index, *handle));
      if (buffer->image) {
        launch.arguments.set_image(kernel.parameter(index),
                                   buffer->image->descriptor(buffer->address()));
      } else {
        launch.arguments.set_buffer({.argument = &kernel.parameter(index),
                                     .address = buffer->address(),
                                     .size = static_cast<std::uint32_t>(buffer->size),
                                     .readable = (buffer->flags & CL_MEM_WRITE_ONLY) == 0,
                                     .writable = (buffer->flags & CL_MEM_READ_ONLY) == 0});
      }
    }
  }
  if (std::ranges::count(launch.range.size, 0) != 0) return {queue, CL_COMMAND_NDRANGE_KERNEL};

  launch.range.group = read_group(kernel.code, launch.range, group);
  Device::get().core().check_fits(launch);
  return {queue, CL_COMMAND_NDRANGE_KERNEL,
          [launch = std::move(launch), buffers = std::move(buffers)] {
            const auto cycles = Device::get().core().run(launch);
            return cycles ? std::optional(Device::get().core().nanoseconds(*cycles)) : std::nullopt;
          }};
}

Command task(Queue& queue, Kernel& kernel) {
  const size_t one = 1;
  Command command = launch(queue, kernel, 1, nullptr, &one, &one);
  command.type = CL_COMMAND_TASK;
  return command;
}

}  // namespace

void bind_launches(cl_icd_dispatch& table) {
  table.clEnqueueNDRangeKernel = entry<launch>;
  table.clEnqueueTask = entry<task>;
}

}  // namespace gyre::opencl
