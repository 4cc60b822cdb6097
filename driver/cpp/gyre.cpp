// The C++ API, on the driver's core.
#include "driver/cpp/include/gyre/gyre.h"

#include <fmt/format.h>

#include <algorithm>

#include "driver/core/device.h"
#include "support/files.h"

namespace gyre {
namespace {

using compiler::ArgumentKind;

// Never destroyed, since the program's buffers may be static too.
driver::Device& device() {
  static auto* const only = new driver::Device(DeviceOptions::from_environment());
  return *only;
}

template <class... Values>
void require(bool condition, fmt::format_string<Values...> complaint, Values&&... values) {
  if (!condition)
    throw std::invalid_argument(fmt::format(complaint, std::forward<Values>(values)...));
}

std::uint32_t address_in(const Memory& memory, std::size_t size, std::size_t offset) {
  require(offset <= memory.size() && size <= memory.size() - offset,
          "{} bytes at offset {} do not fit a buffer of {}", size, offset, memory.size());
  return memory.address() + offset;
}

driver::Range range_of(const Grid& grid, const compiler::Kernel& kernel) {
  driver::Range range{.dimensions = grid.items.dimensions, .size = grid.items.sizes};
  require(std::ranges::count(range.size, 0U) == 0, "kernel '{}' was given no work-items",
          kernel.name);
  range.group =
      grid.group ? grid.group->sizes
                 : kernel.required_group_size.value_or(device().choose_group(kernel, range.size));
  const double items = 1.0 * range.group[0] * range.group[1] * range.group[2];
  require(items >= 1 && items <= device().shape().max_group_size(),
          "a work-group of {} items does not fit; the limit is {}", items,
          device().shape().max_group_size());
  require(range.group == kernel.required_group_size.value_or(range.group), "kernel '{}' has {}",
          kernel.name, kernel.attributes);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    require(!grid.group || !kernel.uniform_groups || range.size[axis] % range.group[axis] == 0,
            "kernel '{}' needs whole groups, and {} does not divide {}", kernel.name,
            range.group[axis], range.size[axis]);
  }
  return range;
}

}  // namespace

Memory::Memory(std::size_t size) : size_(size) {
  struct Owner {
    driver::Allocation allocation;
    std::uint32_t address = allocation.address();
  };
  const auto owner = std::make_shared<Owner>(device().allocate(size));
  address_ = {owner, &owner->address};
}

void Memory::read(void* into, std::size_t size, std::size_t offset) const {
  device().read(address_in(*this, size, offset), {static_cast<std::byte*>(into), size});
}

void Memory::write(const void* from, std::size_t size, std::size_t offset) const {
  device().write(address_in(*this, size, offset), {static_cast<const std::byte*>(from), size});
}

Program::Program(const std::filesystem::path& binary) {
  auto module = std::make_shared<driver::Module>(compiler::read_binary(read_bytes(binary)));
  require(module->binary().kind == compiler::BinaryKind::Executable, "{} has not been linked",
          binary.string());
  module_ = std::move(module);
}

std::optional<std::uint64_t> Program::launch(const std::string& name, const Grid& grid,
                                             std::initializer_list<Argument> arguments) {
  const auto module = std::static_pointer_cast<driver::Module>(module_);
  const auto& kernels = module->binary().kernels;
  const auto kernel = std::ranges::find(kernels, name, &compiler::Kernel::name);
  require(kernel != kernels.end(), "the program has no kernel '{}'", name);
  require(arguments.size() == kernel->arguments.size(), "kernel '{}' takes {} arguments, not {}",
          name, kernel->arguments.size(), arguments.size());
  driver::Launch launch{module, &*kernel, driver::Arguments(*kernel), range_of(grid, *kernel)};
  for (std::size_t index = 0; const Argument& given : arguments) {
    const compiler::Argument& wanted = kernel->arguments[index++];
    if (wanted.kind == ArgumentKind::Value) {
      require(given.value != nullptr && given.size == wanted.size,
              "argument {} of kernel '{}' must be a value of {} bytes", index, name, wanted.size);
      launch.arguments.set_value(wanted, {static_cast<const std::byte*>(given.value), given.size});
    } else if (wanted.kind == ArgumentKind::Local) {
      require(given.value == nullptr && given.memory == nullptr,
              "argument {} of kernel '{}' must be a gyre::Local", index, name);
      launch.arguments.set_local(wanted, given.size);
    } else {
      require(wanted.kind == ArgumentKind::Global || wanted.kind == ArgumentKind::Constant,
              "kernel '{}' takes an image or a sampler, which only OpenCL offers", name);
      require(given.memory != nullptr, "argument {} of kernel '{}' must be a buffer", index, name);
      launch.arguments.set_buffer(
          {&wanted, given.memory->address(), static_cast<std::uint32_t>(given.size)});
    }
  }
  device().check_fits(launch);
  return device().run(std::move(launch));
}

}  // namespace gyre
