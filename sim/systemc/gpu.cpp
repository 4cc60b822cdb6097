#include "sim/systemc/gpu.h"

#include <cmath>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>

#include "sim/rtl/clocked_gpu.h"
#include "sim/rtl/simulator_cache.h"
#include "sim/systemc/transport.h"
#include "spec/tops.h"

namespace gyre::systemc {

using sc_core::sc_time;
using spec::Register;

// What the AXI top puts around the GPU.
class Gpu::Block final : public sim::MemoryTarget {
 public:
  Block(const Config& config, tlm_utils::simple_initiator_socket<Gpu>& socket)
      : period(1000.0 / config.number("board.clock_mhz"), sc_core::SC_NS),
        socket_(socket),
        gpu_(std::unique_ptr<sim::Circuit>(sim::load_gpu(config)(nullptr, nullptr, 0)), config,
             *this) {}

  std::uint32_t get(std::uint32_t offset) {
    if (is_gpus(offset)) return gpu_.read(static_cast<Register>(offset / 4));
    return own_.contains(offset) ? own_[offset] : 0;
  }

  void set(std::uint32_t offset, std::uint32_t value) {
    if (is_gpus(offset)) {
      launched_ |= static_cast<Register>(offset / 4) == Register::Start;
      gpu_.write(static_cast<Register>(offset / 4), value);
    } else if (own_.contains(offset)) {
      own_[offset] = offset == spec::kSocEvents ? own_[offset] & ~value : value;
      own_[spec::kSocBaseLow] &= -spec::kGranule;
    }
  }

  // Returns false if there is nothing to do.
  bool tick() {
    if (std::exchange(aborts_, false)) gpu_.write(Register::Abort, 1);
    const bool busy = gpu_.busy();
    if (busy) gpu_.tick();
    if (!gpu_.busy() && std::exchange(launched_, false))
      own_[spec::kSocEvents] |= spec::kSocEventEnded;
    return busy;
  }

  bool interrupts() { return (own_[spec::kSocEvents] & own_[spec::kSocInterruptMask]) != 0; }

  [[nodiscard]] bool ready(sim::Cycle /*now*/) const override { return true; }

  sim::Cycle read(sim::Cycle now, std::uint32_t address, std::span<std::byte> line) override {
    return now + transfer(tlm::TLM_READ_COMMAND, address, line, nullptr);
  }

  sim::Cycle write(sim::Cycle now, const sim::MemoryRequest& request, unsigned bytes) override {
    sim::LineData data = request.data;
    std::array<unsigned char, sizeof data> enables{};
    for (unsigned at = 0; at < bytes; ++at)
      enables.at(at) = request.writes_byte(at) ? TLM_BYTE_ENABLED : TLM_BYTE_DISABLED;
    return now + transfer(tlm::TLM_WRITE_COMMAND, request.address, std::span(data).first(bytes),
                          enables.data());
  }

  const sc_time period;

 private:
  static bool is_gpus(std::uint32_t offset) { return offset / 4 < spec::kRegisterNames.size(); }

  sim::Cycle transfer(tlm::tlm_command command, std::uint32_t address, std::span<std::byte> data,
                      unsigned char* enables) {
    const std::uint64_t base =
        std::uint64_t{own_[spec::kSocBaseHigh]} << 32 | own_[spec::kSocBaseLow];
    const auto [delay, failed] =
        transact(socket_, command, base + (address - spec::kGlobalStart), data, enables);
    if (failed) {
      own_[spec::kSocEvents] |= spec::kSocEventBusError;
      aborts_ = true;
    }
    return static_cast<sim::Cycle>(std::llround(delay / period));
  }

  tlm_utils::simple_initiator_socket<Gpu>& socket_;
  std::map<std::uint32_t, std::uint32_t> own_{{spec::kSocBaseLow, 0},
                                              {spec::kSocBaseHigh, 0},
                                              {spec::kSocEvents, 0},
                                              {spec::kSocInterruptMask, 0}};
  bool launched_ = false;
  bool aborts_ = false;
  sim::ClockedGpu gpu_;
};

Gpu::Gpu(const sc_core::sc_module_name& name, const Config& config)
    : sc_module(name), block_(std::make_unique<Block>(config, memory)) {
  constexpr std::size_t kStackBytes = 8 << 20;
  SC_HAS_PROCESS(Gpu);
  registers.register_b_transport(this, &Gpu::transport);
  SC_THREAD(run);
  set_stack_size(kStackBytes);
}

Gpu::Gpu(const sc_core::sc_module_name& name, const std::string& preset_or_file,
         const std::vector<std::string>& overrides)
    : Gpu(name, Config::load(preset_or_file, overrides)) {}

Gpu::~Gpu() = default;

void Gpu::transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
  std::uint32_t word = 0;
  if (payload.get_address() >= spec::kSocPortBytes || payload.get_address() % sizeof word != 0) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    return;
  }
  if (payload.get_data_length() != sizeof word || payload.get_byte_enable_ptr() != nullptr) {
    payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    return;
  }
  // Memory may wait in the middle of a cycle.
  const std::lock_guard lock(clocking_);
  if (payload.is_write()) {
    std::memcpy(&word, payload.get_data_ptr(), sizeof word);
    block_->set(payload.get_address(), word);
  } else if (payload.is_read()) {
    word = block_->get(payload.get_address());
    std::memcpy(payload.get_data_ptr(), &word, sizeof word);
  }
  delay += 2 * block_->period;
  accessed_.notify();
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

void Gpu::run() {
  while (true) {
    clocking_.lock();
    const bool busy = block_->tick();
    clocking_.unlock();
    interrupt.write(block_->interrupts());
    busy ? wait(block_->period) : wait(accessed_);
  }
}

}  // namespace gyre::systemc
