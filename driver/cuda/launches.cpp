// The entry points that launch kernels, or ask about them.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/client/small_numbers.h"
#include "driver/core/errors.h"
#include "driver/core/rounding.h"
#include "driver/cuda/faults.h"
#include "driver/cuda/programs.h"
#include "driver/cuda/properties.h"
#include "driver/cuda/runtime.h"

namespace gyre::cuda {
namespace {

struct Configuration {
  dim3 grid, block;
  size_t shared_bytes;
  cudaStream_t stream;
};

// A launch's arguments may hold launches of their own.
thread_local std::vector<Configuration> configurations;

// `extern __shared__` arrays are like an OpenCL kernel's `local` argument.
const compiler::Argument kDynamicShared{.kind = compiler::ArgumentKind::Local,
                                        .offset = spec::kInfoDynamicLocal - spec::kArgumentsStart,
                                        .size = sizeof(std::uint32_t),
                                        .pointee_alignment = sizeof(float4),
                                        .name = "extern __shared__",
                                        .type_name = {},
                                        .type_qualifiers = {},
                                        .image_type = {}};

// Many programs never look at a launch's code, so the reason is also said aloud.
template <class... Values>
void require_for(const compiler::Kernel& kernel, bool condition, cudaError_t code,
                 fmt::format_string<Values...> reason, Values&&... values) {
  if (condition) return;
  fmt::print(stderr, "gyre: kernel '{}' was not launched: {}\n", kernel.name,
             fmt::format(reason, std::forward<Values>(values)...));
  throw Error{code};
}

driver::Range range_of(const compiler::Kernel& kernel, const Configuration& wanted,
                       const cudaDeviceProp& device) {
  const driver::Triple grid{wanted.grid.x, wanted.grid.y, wanted.grid.z};
  driver::Range range{.dimensions = 3, .group = {wanted.block.x, wanted.block.y, wanted.block.z}};
  std::int64_t threads = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::int64_t side = range.group[axis];
    require_for(kernel, side >= 1 && side <= device.maxThreadsDim[axis],
                cudaErrorInvalidConfiguration, "blockDim.{} is {}, and must be from 1 to {}",
                "xyz"[axis], side, device.maxThreadsDim[axis]);
    const std::int64_t most = std::min<std::int64_t>(device.maxGridSize[axis], UINT32_MAX / side);
    require_for(kernel, grid[axis] >= 1 && grid[axis] <= most, cudaErrorInvalidConfiguration,
                "gridDim.{} is {}, and must be from 1 to {}", "xyz"[axis], grid[axis], most);
    range.size[axis] = grid[axis] * side;
    threads *= side;
  }
  require_for(kernel, threads <= device.maxThreadsPerBlock, cudaErrorInvalidConfiguration,
              "a block has {} threads; the limit is {}", threads, device.maxThreadsPerBlock);
  return range;
}

void check_resources(const compiler::Kernel& kernel, size_t shared_bytes,
                     const cudaDeviceProp& device) {
  require_for(kernel, !kernel.needs_32_lanes || device.warpSize == 32,
              cudaErrorNoKernelImageForDevice,
              "it votes or shuffles, which takes lanes = 32, not {}", device.warpSize);
  require_for(kernel, kernel.local_size <= device.sharedMemPerBlock, cudaErrorLaunchOutOfResources,
              "it has {} bytes of shared memory; local.size is {}", kernel.local_size,
              device.sharedMemPerBlock);
  const size_t left =
      device.sharedMemPerBlock - driver::round_up(kernel.local_size, sizeof(float4));
  require_for(kernel, shared_bytes <= left, cudaErrorInvalidValue,
              "it asks for {} bytes of dynamic shared memory, and {} are left", shared_bytes, left);
}

// The low half of a host pointer could be anything, so it becomes an address that faults. A small
// number such as null is no pointer.
std::uint32_t device_address(const void* stored) {
  std::uintptr_t bits = 0;
  std::memcpy(&bits, stored, sizeof bits);
  if (bits + compiler::kSmallNumberBias < compiler::kSmallNumberCount) return bits;
  return Memory::address_of(reinterpret_cast<const void*>(bits)).value_or(spec::kGlobalLimit);
}

driver::Arguments arguments_of(const Runtime& runtime, const compiler::Kernel& kernel,
                               void** values) {
  driver::Arguments arguments(kernel);
  require(values != nullptr || kernel.arguments.empty());
  for (const compiler::Argument& argument : kernel.arguments) {
    const void* value = *values++;
    if (argument.kind == compiler::ArgumentKind::Value) {
      const auto* first = static_cast<const std::byte*>(value);
      std::vector bytes(first, first + argument.size);
      for (const std::uint32_t offset : argument.pointer_offsets) {
        const std::uint32_t address = device_address(first + offset);
        std::memcpy(&bytes.at(offset), &address, sizeof address);
      }
      arguments.set_value(argument, bytes);
    } else {
      arguments.set_pointer(argument, device_address(value));
    }
  }
  arguments.set_images(runtime.context.textures);
  return arguments;
}

void launch(Runtime& runtime, const void* stand_in, const Configuration& wanted, void** values) {
  runtime.check_stream(wanted.stream);
  const auto [program, code] = find_kernel(runtime, stand_in);
  const cudaDeviceProp device = properties_of(runtime.device);
  const driver::Range range = range_of(code, wanted, device);
  check_resources(code, wanted.shared_bytes, device);

  compiler::Kernel kernel = code;
  if (kernel.private_size != 0) {
    kernel.private_size = std::max(kernel.private_size, runtime.context.stack_bytes);
  }
  driver::Launch launch{program.module, &kernel, arguments_of(runtime, kernel, values), range};
  launch.arguments.set_local(kDynamicShared, wanted.shared_bytes);
  runtime.device.check_fits(launch);
  runtime.memory.before_launch();
  try {
    runtime.cycles += runtime.device.run(launch).value_or(0);
  } catch (const driver::LaunchFault& fault) {
    set_device_fault(report_fault(runtime.device, program, fault));
  }
  runtime.memory.after_launch();
}

}  // namespace
}  // namespace gyre::cuda

using namespace gyre::cuda;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream) {
  configurations.push_back({grid, block, shared_bytes, stream});
  return 0;
}

extern "C" [[gnu::visibility("default")]] unsigned __cudaPopCallConfiguration(
    dim3* grid, dim3* block, size_t* shared_bytes, cudaStream_t* stream) {
  // A kernel that was called like a function gets a grid that cannot be launched.
  const Configuration last =
      configurations.empty() ? Configuration{0, 0, 0, nullptr} : configurations.back();
  if (!configurations.empty()) configurations.pop_back();
  std::tie(*grid, *block, *shared_bytes, *stream) =
      std::tie(last.grid, last.block, last.shared_bytes, last.stream);
  return 0;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return call([&](Runtime& runtime) {
    launch(runtime, kernel, {grid, block, shared_bytes, stream}, arguments);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return call([&](Runtime& runtime) {
    const gyre::compiler::Kernel& code = find_kernel(runtime, kernel).code;
    const gyre::driver::Shape& shape = runtime.device.shape();
    out(attributes) = {
        .sharedSizeBytes = code.local_size,
        .constSizeBytes = 0,
        .localSizeBytes = code.private_size,
        .maxThreadsPerBlock = static_cast<int>(shape.max_group_size()),
        .numRegs = kThreadRegisters,
        .maxDynamicSharedSizeBytes = static_cast<int>(shape.local_bytes - code.local_size)};
  });
}

// A kernel may have all of a core's shared memory without asking.
cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return call([&](Runtime& runtime) {
    const std::int64_t used = find_kernel(runtime, kernel).code.local_size;
    require(attribute != cudaFuncAttributeMaxDynamicSharedMemorySize ||
            (value >= 0 && used + value <= runtime.device.shape().local_bytes));
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*preference*/) {
  return call([&](Runtime& runtime) { find_kernel(runtime, kernel); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int block_size, size_t shared_bytes) {
  return call([&](Runtime& runtime) {
    using gyre::driver::divide_up, gyre::driver::round_up;
    require(block_size > 0);
    const gyre::driver::Shape& shape = runtime.device.shape();
    const size_t local =
        round_up(find_kernel(runtime, kernel).code.local_size + shared_bytes, gyre::spec::kGranule);
    out(blocks) = std::min<size_t>(shape.warps / divide_up(block_size, shape.lanes),
                                   shape.local_bytes / std::max<size_t>(local, 1));
  });
}
