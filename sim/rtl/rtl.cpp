// The cycle-accurate back end: clocks the Verilated GPU and its memory on behalf of the link.
#include "sim/rtl/rtl.h"

#include <utility>

#include "sim/lockstep/lockstep.h"
#include "sim/rtl/clocked_gpu.h"
#include "sim/rtl/simulated_memory.h"
#include "sim/rtl/simulator_cache.h"

namespace gyre::sim {
namespace {

using spec::Register;

class Rtl final : public Link {
 public:
  Rtl(const Config& config, bool lockstep, const Attachments& attached)
      : config_(config),
        attached_(attached),
        factory_(load_gpu(config, attached.waves)),
        storage_(shared_or_new(attached.memory, config.number("memory.size"))),
        lockstep_(lockstep ? make_lockstep(config) : nullptr) {
    power_on();
  }

  [[nodiscard]] std::uint32_t memory_size() const override { return memory_.size(); }

  void read_memory(std::uint32_t address, std::span<std::byte> into) override {
    memory_.read(address, into);
  }

  void write_memory(std::uint32_t address, std::span<const std::byte> from) override {
    memory_.write(address, from);
  }

  std::uint32_t read_register(Register name) override {
    return recovering([&] { return gpu_->read(name); });
  }

  void write_register(Register name, std::uint32_t value) override {
    written_[name] = value;
    recovering([&] {
      if (name == Register::Start && lockstep_) {
        lockstep_->launch_started(written_, memory_);
        checking_ = true;
      }
      gpu_->write(name, value);
    });
  }

  void wait() override {
    recovering([&] {
      while (gpu_->busy()) gpu_->tick();
      if (std::exchange(checking_, false)) {
        const Fault fault = read_fault();
        const bool faulted = fault.cause != spec::Fault::None;
        if (faulted && attached_.post_mortem != nullptr) {
          attached_.post_mortem->examine(lockstep_->threads(), fault);
        }
        lockstep_->launch_ended(faulted);
      }
    });
  }

 private:
  Fault read_fault() {
    using enum Register;
    return {static_cast<spec::Fault>(gpu_->read(FaultCause)),
            gpu_->read(FaultPc),
            gpu_->read(FaultAddress),
            {gpu_->read(FaultItemX), gpu_->read(FaultItemY), gpu_->read(FaultItemZ)}};
  }

  void power_on() {
    target_ = std::make_unique<SimulatedMemory>(config_, memory_, lockstep_.get(), attached_.probe);
    const std::uint32_t seed = attached_.disturbance;
    gpu_ = std::make_unique<ClockedGpu>(
        std::unique_ptr<Circuit>(factory_(lockstep_.get(), attached_.probe, seed)), config_,
        *target_, seed);
  }

  // An exception leaves the circuit halfway through a cycle, so a new one takes its place.
  template <typename Work>
  std::invoke_result_t<Work> recovering(const Work& work) {
    try {
      return work();
    } catch (...) {
      checking_ = false;
      power_on();
      for (std::size_t index = 0; index < spec::kRegisterNames.size(); ++index) {
        const auto name = static_cast<Register>(index);
        if (name != Register::Start && name != Register::Abort) gpu_->write(name, written_[name]);
      }
      throw;
    }
  }

  Config config_;
  Attachments attached_;
  CircuitFactory factory_;
  std::shared_ptr<Memory> storage_;
  Memory& memory_ = *storage_;
  Registers written_;
  std::unique_ptr<Lockstep> lockstep_;
  bool checking_ = false;  // Lockstep has seen a launch start, and not its end.
  std::unique_ptr<SimulatedMemory> target_;
  std::unique_ptr<ClockedGpu> gpu_;
};

}  // namespace

std::unique_ptr<Link> make_rtl(const Config& config, bool lockstep, const Attachments& attached) {
  return std::make_unique<Rtl>(config, lockstep, attached);
}

}  // namespace gyre::sim
