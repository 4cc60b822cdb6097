// The smallest system around the GPU: its memory, and a host that reaches its registers.
#pragma once

#include <functional>

#include "sim/systemc/gpu.h"
#include "sim/systemc/ram.h"
#include "sim/systemc/transport.h"

namespace gyre::systemc {

// Runs `program` as the CPU's software, in a SystemC thread.
class Host : public sc_core::sc_module {
 public:
  Host(const sc_core::sc_module_name& name, Gpu& gpu, Ram& ram, std::function<void()> program)
      : sc_module(name), program_(std::move(program)) {
    constexpr std::size_t kStackBytes = 8 << 20;
    SC_HAS_PROCESS(Host);
    socket_.bind(gpu.registers);
    gpu.memory.bind(ram.socket);
    gpu.interrupt.bind(interrupt_);
    SC_THREAD(run);
    set_stack_size(kStackBytes);
  }

  std::uint32_t read(std::uint32_t offset) { return access(tlm::TLM_READ_COMMAND, offset, 0); }
  void write(std::uint32_t offset, std::uint32_t value) {
    access(tlm::TLM_WRITE_COMMAND, offset, value);
  }
  void await_interrupt() {
    while (!interrupt_.read()) wait(interrupt_.posedge_event());
  }

 private:
  void run() { program_(); }

  std::uint32_t access(tlm::tlm_command command, std::uint32_t offset, std::uint32_t word) {
    wait(transact(socket_, command, offset, std::as_writable_bytes(std::span(&word, 1))).delay);
    return word;
  }

  std::function<void()> program_;
  tlm_utils::simple_initiator_socket<Host> socket_{"socket"};
  sc_core::sc_signal<bool> interrupt_{"interrupt"};
};

}  // namespace gyre::systemc
