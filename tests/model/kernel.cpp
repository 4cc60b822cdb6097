// Device memory holds the data, the arguments, the program and the stacks, in that order.
#include "tests/model/kernel.h"

#include <fmt/format.h>

#include <algorithm>

#include "spec/counters.h"

namespace gyre::test {
namespace {

using spec::Register;

Word padded_bytes(const std::vector<Word>& words) {
  return (4 * words.size() + spec::kGranule - 1) / spec::kGranule * spec::kGranule;
}

Register along(Register x, unsigned axis) {
  return static_cast<Register>(static_cast<unsigned>(x) + axis);
}

Word read_counter(Link& device, spec::Counter counter) {
  device.write_register(Register::CounterSelect, static_cast<Word>(counter));
  return device.read_register(Register::CounterLow);
}

}  // namespace

Word Kernel::variables() const { return spec::kProgramStart + padded_bytes(code); }

sim::Registers Kernel::registers() const {
  sim::Registers values;
  const Word data_end = kData + padded_bytes(data);
  values[Register::GlobalEnd] = data_end;
  values[Register::ArgumentsBase] = data_end;
  values[Register::Entry] = spec::kProgramStart;
  values[Register::ProgramOffset] = data_end + spec::kArgumentsSize - spec::kProgramStart;
  values[Register::ReadOnlyEnd] = variables();
  values[Register::ProgramEnd] = variables() + spec::kGranule;
  values[Register::PrivateBase] = values[Register::ProgramEnd] + values[Register::ProgramOffset];
  values[Register::PrivateSize] = private_size;
  values[Register::LocalSize] = local_size;
  values[Register::TextureTable] = texture_table;
  values[Register::Textures] = textures;
  values[Register::Cooperative] = 1;
  values[Register::CycleLimitLow] = limit;
  for (unsigned axis = 0; axis < 3; ++axis) {
    values[along(Register::GroupSizeX, axis)] = group_size[axis];
    values[along(Register::FirstGroupX, axis)] = first_group[axis];
    values[along(Register::LastGroupX, axis)] = first_group[axis] + groups[axis] - 1;
    values[along(Register::FirstItemX, axis)] = first_item[axis];
  }
  return values;
}

std::vector<Word> Kernel::image() const {
  std::vector<Word> words;
  const auto append = [&](const std::vector<Word>& part, Word bytes) {
    words.resize(words.size() + bytes / 4);
    std::ranges::copy(part, words.end() - bytes / 4);
  };
  append(data, padded_bytes(data));
  append(arguments, spec::kArgumentsSize);
  append(code, padded_bytes(code) + spec::kGranule);
  return words;
}

std::string Result::describe_fault() const {
  if (fault == spec::Fault::None) return "no fault";
  return fmt::format("{} at {:#x}, address {:#x}, work-item ({})",
                     spec::kFaultNames.at(static_cast<std::size_t>(fault)), pc, address,
                     fmt::join(item, ", "));
}

void start(Link& device, const Kernel& kernel) {
  const std::vector<Word> image = kernel.image();
  device.write_memory(spec::kGlobalStart, std::as_bytes(std::span(image)));
  const sim::Registers values = kernel.registers();
  for (unsigned i = 0; along(Register::Entry, i) < Register::FaultCause; ++i) {
    device.write_register(along(Register::Entry, i), values[along(Register::Entry, i)]);
  }
  device.write_register(Register::Start, 1);
}

Result finish(Link& device, const Kernel& kernel) {
  device.wait();
  Result result;
  result.fault = static_cast<spec::Fault>(device.read_register(Register::FaultCause));
  result.pc = device.read_register(Register::FaultPc);
  result.address = device.read_register(Register::FaultAddress);
  for (unsigned axis = 0; axis < 3; ++axis) {
    result.item[axis] = device.read_register(along(Register::FaultItemX, axis));
  }
  result.data.resize(kernel.data.size());
  device.read_memory(kData, std::as_writable_bytes(std::span(result.data)));
  result.cycles = read_counter(device, spec::Counter::Cycles);
  result.warp_instructions = read_counter(device, spec::Counter::WarpInstructions);
  result.thread_instructions = read_counter(device, spec::Counter::ThreadInstructions);
  return result;
}

Result run(Link& device, const Kernel& kernel) {
  start(device, kernel);
  return finish(device, kernel);
}

}  // namespace gyre::test
