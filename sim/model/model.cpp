// The model as the driver sees it: memory and the host's registers.
#include "sim/model/model.h"

#include "sim/model/dispatcher.h"
#include "sim/model/launch.h"
#include "sim/model/memory.h"
#include "sim/model/registers.h"
#include "spec/counters.h"
#include "support/process.h"

namespace gyre::sim {
namespace {

using spec::Register;

class Model : public Link {
 public:
  Model(const Config& config, Simd simd, unsigned threads, const Attachments& attached)
      : shape_(config),
        storage_(shared_or_new(attached.memory, config.number("memory.size"))),
        dispatcher_(memory_, simd, threads, attached.monitor) {
    registers_[Register::Magic] = spec::kMagic;
    registers_[Register::Version] = spec::kInterfaceVersion;
    registers_[Register::Cores] = shape_.cores;
    registers_[Register::Warps] = shape_.warps;
    registers_[Register::Lanes] = shape_.lanes;
    registers_[Register::LocalBytes] = shape_.local_bytes;
    registers_[Register::IcacheBytes] = config.number("icache.size");
    registers_[Register::DcacheBytes] = config.number("dcache.size");
    registers_[Register::L2Bytes] = config.number("l2.size");
    registers_[Register::LineBytes] = config.number("line_size");
    registers_[Register::TextureBytes] = shape_.texture_bytes;
    registers_[Register::ThreadSlots] = 0;  // Stacks are on the host.
  }

  [[nodiscard]] std::uint32_t memory_size() const override { return memory_.size(); }

  void read_memory(std::uint32_t address, std::span<std::byte> into) override {
    memory_.read(address, into);
  }

  void write_memory(std::uint32_t address, std::span<const std::byte> from) override {
    memory_.write(address, from);
  }

  std::uint32_t read_register(Register name) override {
    if (name == Register::Busy) return truth(dispatcher_.busy());
    const auto [fault, counts] = dispatcher_.busy() ? Dispatcher::Outcome{} : dispatcher_.finish();
    switch (name) {
      case Register::FaultCause:
        return static_cast<Word>(fault.cause);
      case Register::FaultPc:
        return fault.pc;
      case Register::FaultAddress:
        return fault.address;
      case Register::FaultItemX:
        return fault.item[0];
      case Register::FaultItemY:
        return fault.item[1];
      case Register::FaultItemZ:
        return fault.item[2];
      case Register::CounterLow:
        return selected_counter(counts);
      case Register::CounterHigh:
        return selected_counter(counts) >> 32;
      default:
        return registers_[name];
    }
  }

  void write_register(Register name, std::uint32_t value) override {
    if (name == Register::Start) {
      dispatcher_.start(Launch(shape_, registers_, memory_));
    } else if (name == Register::Abort) {
      dispatcher_.abort();
    } else if (name > Register::Busy) {
      registers_[name] = value;
    }
  }

  void wait() override { dispatcher_.finish(); }

 private:
  [[nodiscard]] std::uint64_t selected_counter(const Counts& counts) const {
    const auto is_selected = [&](spec::Counter counter) {
      return registers_[Register::CounterSelect] == static_cast<Word>(counter);
    };
    if (is_selected(spec::Counter::WarpInstructions)) return counts.warp_instructions;
    return is_selected(spec::Counter::ThreadInstructions) ? counts.thread_instructions : 0;
  }

  Shape shape_;
  Registers registers_;
  std::shared_ptr<Memory> storage_;
  Memory& memory_ = *storage_;
  Dispatcher dispatcher_;
};

}  // namespace

std::unique_ptr<Link> make_model(const Config& config, Simd simd, unsigned threads,
                                 const Attachments& attached) {
  return std::make_unique<Model>(config, simd, threads, attached);
}

std::unique_ptr<Link> make_model(const Config& config, const Attachments& attached) {
  return make_model(config, best_simd(), usable_cores(), attached);
}

}  // namespace gyre::sim
