#include "driver/core/registers.h"

#include <fmt/core.h>

#include "compiler/client/source_map.h"

namespace gyre::driver {
namespace {

using spec::Fault;
using spec::Register;

// The registers for y and z follow the one for x.
void write_triple(Link& link, Register x, const Triple& values) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    link.write_register(static_cast<Register>(static_cast<std::size_t>(x) + axis), values[axis]);
  }
}

bool has_address(Fault fault) {
  return fault == Fault::BadJump || fault == Fault::MisalignedAccess || fault == Fault::BadLoad ||
         fault == Fault::BadStore || fault == Fault::StackOverflow;
}

}  // namespace

Fault run_part(Link& link, const Part& part, std::uint64_t cycle_limit) {
  write_triple(link, Register::GroupSizeX, part.group_size);
  write_triple(link, Register::FirstGroupX, part.first_group);
  write_triple(link, Register::LastGroupX, part.last_group);
  write_triple(link, Register::FirstItemX, part.first_item);
  link.write_register(Register::CycleLimitLow, cycle_limit);
  link.write_register(Register::CycleLimitHigh, cycle_limit >> 32);
  link.write_register(Register::Start, 1);
  link.wait();
  return static_cast<Fault>(link.read_register(Register::FaultCause));
}

std::uint64_t read_counter(Link& link, spec::Counter counter) {
  link.write_register(Register::CounterSelect, static_cast<std::uint32_t>(counter));
  const std::uint64_t high = link.read_register(Register::CounterHigh);
  return high << 32 | link.read_register(Register::CounterLow);
}

std::string describe_fault(Link& link, Fault fault, const Launch& launch) {
  const std::uint32_t pc = link.read_register(Register::FaultPc);
  const std::string address =
      has_address(fault)
          ? fmt::format(", address {:#010x}", link.read_register(Register::FaultAddress))
          : "";
  return fmt::format("{}: {} in kernel '{}' at PC {:#010x}{}, work-item ({}, {}, {})",
                     compiler::SourceMap(launch.module->binary().file).at(pc).text(),
                     spec::kFaultDescriptions.at(static_cast<std::size_t>(fault)),
                     launch.kernel->name, pc, address, link.read_register(Register::FaultItemX),
                     link.read_register(Register::FaultItemY),
                     link.read_register(Register::FaultItemZ));
}

}  // namespace gyre::driver
