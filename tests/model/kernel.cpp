#include "tests/model/kernel.h"

#include <fmt/format.h>

namespace gyre::test {
namespace {

using spec::Register;

Word padded_bytes(const std::vector<Word>& words) {
  return (4 * words.size() + spec::kGranule - 1) / spec::kGranule * spec::kGranule;
}

Register along(Register x, unsigned axis) {
  return static_cast<Register>(static_cast<unsigned>(x) + axis);
}

}  // namespace

Word Kernel::variables() const { return place.code + padded_bytes(code); }

sim::Registers Kernel::registers() const {
  sim::Registers values;
  const Word data_end = place.data + padded_bytes(data);
  values[Register::GlobalEnd] = data_end;
  values[Register::ArgumentsBase] = data_end + place.gap;
  values[Register::Entry] = place.code + entry;
  values[Register::ProgramOffset] =
      data_end + place.gap + spec::kArgumentsSize - spec::kProgramStart;
  values[Register::ReadOnlyEnd] = variables();
  values[Register::ProgramEnd] = variables() + spec::kGranule;
  values[Register::PrivateBase] = values[Register::ProgramEnd] + values[Register::ProgramOffset];
  values[Register::PrivateSize] = private_size;
  values[Register::LocalSize] = local_size;
  values[Register::TextureTable] = texture_table;
  values[Register::Textures] = textures;
  values[Register::Cooperative] = 1;
  values[Register::CycleLimitLow] = limit;
  values[Register::CycleLimitHigh] = limit >> 32;
  for (unsigned axis = 0; axis < 3; ++axis) {
    values[along(Register::GroupSizeX, axis)] = group_size[axis];
    values[along(Register::FirstGroupX, axis)] = first_group[axis];
    values[along(Register::LastGroupX, axis)] = first_group[axis] + groups[axis] - 1;
    values[along(Register::FirstItemX, axis)] = first_item[axis];
  }
  return values;
}

std::map<Word, std::vector<Word>> Kernel::image() const {
  const auto padded = [](std::vector<Word> words, Word bytes) {
    words.resize(bytes / 4);
    return words;
  };
  const sim::Registers values = registers();
  std::map<Word, std::vector<Word>> parts{
      {values[Register::ArgumentsBase], padded(arguments, spec::kArgumentsSize)},
      {values[Register::ProgramOffset] + place.code,
       padded(code, padded_bytes(code) + spec::kGranule)}};
  if (!data.empty()) parts[place.data] = padded(data, padded_bytes(data));
  return parts;
}

std::string Result::describe_fault() const {
  if (fault == spec::Fault::None) return "no fault";
  return fmt::format("{} at {:#x}, address {:#x}, work-item ({})",
                     spec::kFaultNames.at(static_cast<std::size_t>(fault)), pc, address,
                     fmt::join(item, ", "));
}

void start(Link& device, const Kernel& kernel) {
  for (const auto& [address, words] : kernel.image()) {
    device.write_memory(address, std::as_bytes(std::span(words)));
  }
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
  device.read_memory(kernel.place.data, std::as_writable_bytes(std::span(result.data)));
  for (Word counter = 0; counter < result.counters.size(); ++counter) {
    device.write_register(Register::CounterSelect, counter);
    result.counters[counter] = device.read_register(Register::CounterLow);
  }
  return result;
}

Result run(Link& device, const Kernel& kernel) {
  start(device, kernel);
  return finish(device, kernel);
}

}  // namespace gyre::test
