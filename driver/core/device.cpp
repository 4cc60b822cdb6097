#include "driver/core/device.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "driver/core/backend.h"
#include "driver/core/errors.h"
#include "driver/core/printf_buffer.h"
#include "driver/core/registers.h"
#include "driver/core/rounding.h"
#include "sim/model/memory.h"
#include "spec/counters.h"
#include "support/files.h"
#include "support/hash.h"

namespace gyre::driver {
namespace {

using spec::Counter;
using spec::Fault;
using spec::Register;

// Copies and fills pass through a host buffer small enough to stay in the host's cache.
constexpr std::size_t kChunkBytes = 64 << 10;

LaunchRecord blank_record(const Launch& launch, bool counts_cycles) {
  LaunchRecord record{launch.kernel->name, launch.module->hash(), launch.range, {}, 0, {}};
  if (counts_cycles) {
    for (std::size_t counter = 0; counter < spec::kCounterNames.size(); ++counter) {
      record.counters.emplace_back(static_cast<Counter>(counter), 0);
    }
  } else {
    record.counters = {{Counter::WarpInstructions, 0}, {Counter::ThreadInstructions, 0}};
  }
  return record;
}

}  // namespace

Device::Device(DeviceOptions options)
    : options_(std::move(options)),
      shape_(Shape::of(options_.config)),
      allocator_(shape_.memory_bytes),
      inspector_(make_inspector(options_, allocator_)) {
  if (!options_.stats.empty()) statistics_.emplace(options_);
}

Link& Device::link() {
  const std::lock_guard lock(opening_);
  if (!link_) {
    sim::Attachments attached;
    if (options_.backend <= Backend::Rtl)
      memory_ = sim::shared_or_new(memory_, shape_.memory_bytes);
    attached.memory = memory_;
    if (inspector_) inspector_->attach(attached);
    if (!options_.details.empty()) model_ = open_backend({.config = options_.config}, attached);
    auto link = open_backend(options_, attached);
    check_identity(*link, options_.config);
    thread_slots_ = link->read_register(Register::ThreadSlots);
    link_ = std::move(link);
  }
  return *link_;
}

Link& Device::link_for(const compiler::Kernel& kernel) {
  Link& usual = link();
  if (!model_) return usual;
  const std::int64_t number = ++launches_[kernel.name];
  // A template's name stands for all its instances.
  const bool chosen = std::ranges::any_of(options_.details, [&](const Detail& detail) {
    return (kernel.name == detail.kernel || kernel.name.starts_with(detail.kernel + '<')) &&
           detail.launches.holds(number);
  });
  return chosen ? usual : *model_;
}

compiler::Result Device::compile(compiler::Request request) const {
  using compiler::Purpose;
  request.unroll = options_.config.flag("compiler.unroll");
  request.images = options_.config.flag("texture.enabled");
  request.purpose = options_.tool == Tool::Check   ? Purpose::Check
                    : options_.tool == Tool::Debug ? Purpose::Debug
                                                   : Purpose::Run;
  // Tools read sources from files, and this one may never have been in a file.
  if (inspector_ && !request.source.text.empty()) {
    request.source_folder = Hash().add(request.source.text).hex().substr(0, 8);
    const std::filesystem::path file =
        options_.folder / request.source_folder / request.source.name;
    create_directories(file.parent_path());
    write_file(file, request.source.text);
  }
  return compiler::compile(request);
}

void Device::note_misuse(const std::string& how) {
  const std::lock_guard lock(launching_);
  if (inspector_) inspector_->misused(how);
}

bool Device::keep_memory_in(const Descriptor& file) {
  if (options_.backend != Backend::Model && options_.backend != Backend::Rtl) return false;
  memory_ = std::make_shared<sim::Memory>(shape_.memory_bytes, file.number());
  return true;
}

Allocation Device::allocate(std::uint64_t size) {
  return allocator_.allocate(Region::Global, size, kReserve);
}

void Device::read(std::uint32_t address, std::span<std::byte> into) {
  link().read_memory(address, into);
}

void Device::write(std::uint32_t address, std::span<const std::byte> from) {
  link().write_memory(address, from);
}

void Device::copy(std::uint32_t to, std::uint32_t from, std::size_t size) {
  link();
  if (memory_) return write(to, memory_->bytes(from, size));
  std::vector<std::byte> chunk(std::min(size, kChunkBytes));
  for (std::size_t done = 0; done < size; done += chunk.size()) {
    const std::span part(chunk.data(), std::min(chunk.size(), size - done));
    read(from + done, part);
    write(to + done, part);
  }
}

void Device::fill(std::uint32_t address, std::size_t size, std::span<const std::byte> pattern) {
  std::vector<std::byte> chunk;
  while (chunk.size() < std::min(size, kChunkBytes)) {
    chunk.insert(chunk.end(), pattern.begin(), pattern.end());
  }
  for (std::size_t done = 0; done < size; done += chunk.size()) {
    write(address + done, {chunk.data(), std::min(chunk.size(), size - done)});
  }
}

Triple Device::choose_group(const compiler::Kernel& kernel, const Triple& size) const {
  return driver::choose_group(size, shape_,
                              {.ragged = !kernel.sees_groups,
                               .tiles = options_.config.flag("driver.shape_groups"),
                               .locality = kernel.locality});
}

void Device::check_fits(const Launch& launch) {
  const compiler::Kernel& kernel = *launch.kernel;
  if (launch.arguments.local_bytes() > shape_.local_bytes) {
    throw KernelTooLarge(fmt::format("kernel '{}' needs {} bytes of local memory; local.size is {}",
                                     kernel.name, launch.arguments.local_bytes(),
                                     shape_.local_bytes));
  }
  if (kernel.private_size > spec::kPrivateEnd - spec::kPrivateStart ||
      stack_bytes(kernel) >= shape_.memory_bytes) {
    throw KernelTooLarge(
        fmt::format("kernel '{}' needs {} bytes of private memory a work-item, which do not fit",
                    kernel.name, kernel.private_size));
  }
}

std::optional<std::uint64_t> Device::run(Launch launch) {
  const std::lock_guard lock(launching_);
  Link& device = link_for(*launch.kernel);
  LaunchRecord record = blank_record(launch, counts_cycles() && &device != model_.get());
  const auto log = [&](std::string_view failure) {
    record.failure = failure;
    if (statistics_) statistics_->append(record);
  };

  Fault fault{};
  try {
    load(*launch.module);
    const Allocation arguments = allocator_.allocate(Region::Driver, spec::kArgumentsSize);
    const Allocation stacks = allocator_.allocate(Region::Driver, stack_bytes(*launch.kernel));
    std::optional<PrintfBuffer> output;
    if (launch.kernel->prints) launch.arguments.set_printf_buffer(output.emplace(*this).address());
    const Allocation images = load_images(device, launch.arguments);
    launch.arguments.set_range(launch.range);
    write(arguments.address(), launch.arguments.window());
    set_windows(device, launch, arguments, stacks);
    if (inspector_) inspector_->launch_starts(launch);
    fault = run_parts(device, record);
    if (output) output->print(launch.module->binary());
  } catch (const std::exception&) {
    log("device_error");
    throw;
  }

  log(fault == Fault::None ? "" : spec::kFaultNames.at(static_cast<std::size_t>(fault)));
  const std::string message = fault == Fault::None ? "" : describe_fault(device, fault, launch);
  if (inspector_) inspector_->launch_ended(record, message);
  if (fault != Fault::None) throw LaunchFault(fault, message);
  return record.count(Counter::Cycles);
}

std::uint32_t Device::expose(Module& module) {
  if (const std::uint32_t address = load(module); address >= allocator_.global_end()) {
    Allocation buffer = allocate(module.memory_.size());
    copy(buffer.address(), address, buffer.size());
    module.memory_ = std::move(buffer);
  }
  return module.memory_.address();
}

std::uint32_t Device::load(Module& module) {
  if (module.memory_.size() != 0) return module.memory_.address();
  const compiler::Binary& binary = module.binary();
  Allocation memory = allocator_.allocate(Region::Driver, binary.program_end - spec::kProgramStart);
  write(memory.address(), binary.image);
  fill(memory.address() + binary.image.size(), memory.size() - binary.image.size(),
       std::array{std::byte{0}});
  module.memory_ = std::move(memory);
  return module.memory_.address();
}

Allocation Device::load_images(Link& device, Arguments& arguments) {
  const auto descriptors = std::as_bytes(arguments.images());
  Allocation table =
      descriptors.empty() ? Allocation() : allocator_.allocate(Region::Global, descriptors.size());
  if (!descriptors.empty()) write(table.address(), descriptors);
  arguments.set_texture_table(table.address());
  device.write_register(Register::TextureTable, table.address());
  device.write_register(Register::Textures, arguments.images().size());
  return table;
}

std::uint64_t Device::stack_bytes(const compiler::Kernel& kernel) {
  link();  // Learns the number of slots.
  return round_up(kernel.private_size, spec::kGranule) * thread_slots_;
}

void Device::set_windows(Link& device, const Launch& launch, const Allocation& arguments,
                         const Allocation& stacks) {
  const compiler::Kernel& kernel = *launch.kernel;
  const Module& module = *launch.module;
  const std::uint64_t local_bytes = launch.arguments.local_bytes();
  const std::initializer_list<std::pair<Register, std::uint32_t>> values{
      {Register::Entry, kernel.entry},
      {Register::ProgramOffset, module.memory_.address() - spec::kProgramStart},
      {Register::ReadOnlyEnd, module.binary().read_only_end},
      {Register::ProgramEnd, module.binary().program_end},
      {Register::GlobalEnd, allocator_.global_end()},
      {Register::ArgumentsBase, arguments.address()},
      {Register::PrivateBase, stacks.address()},
      {Register::PrivateSize, round_up(kernel.private_size, spec::kGranule)},
      {Register::LocalSize, round_up(local_bytes, spec::kGranule)},
      {Register::Cooperative, kernel.has_barrier || local_bytes != 0},
  };
  for (const auto& [name, value] : values) device.write_register(name, value);
}

// The parts count as one launch: their counters add up, and they share the limit.
Fault Device::run_parts(Link& device, LaunchRecord& record) {
  const Counter limited =
      record.count(Counter::Cycles) ? Counter::Cycles : Counter::WarpInstructions;
  for (const Part& part : uniform_parts(record.range)) {
    const std::uint64_t limit = options_.max_cycles;
    const std::uint64_t left = limit == 0 ? 0 : limit - std::min(*record.count(limited), limit - 1);
    const auto start = std::chrono::steady_clock::now();
    const Fault fault = run_part(device, part, left);
    record.host_seconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    for (auto& [counter, count] : record.counters) count += read_counter(device, counter);
    if (fault != Fault::None) return fault;
  }
  return Fault::None;
}

}  // namespace gyre::driver
