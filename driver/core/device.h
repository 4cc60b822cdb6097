// A Gyre device as every API sees it: allocate, copy, load and launch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "compiler/client/compile.h"
#include "driver/core/inspector.h"
#include "driver/core/launch.h"
#include "driver/core/shape.h"
#include "driver/core/statistics.h"
#include "spec/link.h"
#include "spec/options.h"
#include "support/descriptor.h"

namespace gyre::driver {

// Safe to use from many threads; launches take turns. The back end opens when it is first needed.
class Device {
 public:
  // Buffers leave this much, so that a kernel can still be launched when memory is full.
  static constexpr std::uint32_t kReserve = 512 << 10;

  explicit Device(DeviceOptions options);

  [[nodiscard]] const DeviceOptions& options() const { return options_; }
  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::uint32_t megahertz() const {
    return options_.config.number("board.clock_mhz");
  }
  [[nodiscard]] std::uint64_t nanoseconds(std::uint64_t cycles) const {
    return cycles * 1000 / megahertz();
  }
  [[nodiscard]] std::uint32_t buffer_bytes() const { return shape_.memory_bytes - kReserve; }
  [[nodiscard]] bool counts_cycles() const { return options_.backend != Backend::Model; }

  // Builds for this device, and for the tool that watches it.
  [[nodiscard]] compiler::Result compile(compiler::Request request) const;
  // Tells that tool of an error in the program.
  void note_misuse(const std::string& how);

  // Before any other use. Makes the file the device's memory, unless the back end has its own.
  bool keep_memory_in(const Descriptor& file);
  // Returns where the module's program window is in memory. A launch does this by itself.
  std::uint32_t load(Module& module);
  // The same, but among the buffers, where its variables have global addresses too.
  std::uint32_t expose(Module& module);

  // Throws OutOfDeviceMemory.
  Allocation allocate(std::uint64_t size);
  void read(std::uint32_t address, std::span<std::byte> into);
  void write(std::uint32_t address, std::span<const std::byte> from);
  // The two ranges must not overlap.
  void copy(std::uint32_t to, std::uint32_t from, std::size_t size);
  void fill(std::uint32_t address, std::size_t size, std::span<const std::byte> pattern);

  [[nodiscard]] Triple choose_group(const compiler::Kernel& kernel, const Triple& size) const;
  // Throws KernelTooLarge if this device can never run the launch.
  void check_fits(const Launch& launch);
  // Runs the launch, prints what it prints, and returns its cycles if the back end counts them.
  // After a LaunchFault the device is still usable.
  std::optional<std::uint64_t> run(Launch launch);

 private:
  Link& link();
  Link& link_for(const compiler::Kernel& kernel);
  Allocation load_images(Link& device, Arguments& arguments);
  [[nodiscard]] std::uint64_t stack_bytes(const compiler::Kernel& kernel);
  void set_windows(Link& device, const Launch& launch, const Allocation& arguments,
                   const Allocation& stacks);
  spec::Fault run_parts(Link& device, LaunchRecord& record);

  const DeviceOptions options_;
  const Shape shape_;
  Allocator allocator_;
  std::optional<StatisticsFile> statistics_;
  std::unique_ptr<Inspector> inspector_;

  std::mutex opening_;
  std::shared_ptr<sim::Memory> memory_;  // Null if the back end makes its own.
  std::unique_ptr<Link> link_;
  std::unique_ptr<Link> model_;                   // For the launches that `--detail` leaves out.
  std::map<std::string, std::int64_t> launches_;  // How many of each kernel.
  std::uint32_t thread_slots_ = 0;
  std::mutex launching_;
};

}  // namespace gyre::driver
