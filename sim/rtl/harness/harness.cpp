// Wraps the Verilated model as a Circuit, and forwards its probes. Compiled with each simulator.
#include <cstring>

#include "Vgyre.h"
#include "sim/rtl/harness/circuit.h"
#include "sim/rtl/harness/context.h"
#include "svdpi.h"
#ifdef GYRE_WAVES
#include "verilated_fst_c.h"
#endif
#ifdef GYRE_COVERAGE
#include <random>

#include "verilated_cov.h"
#endif

namespace {

using gyre::sim::Inputs;
using gyre::sim::LaneWords;
using gyre::sim::Outputs;
using gyre::sim::Probe;
using gyre::sim::TraceSink;

// Of the circuit that this thread is clocking.
thread_local TraceSink* current_sink = nullptr;
thread_local Probe* current_probe = nullptr;

#ifdef GYRE_WAVES
// A file is whole once it is closed, which this one is at exit. Its time counts half cycles.
std::unique_ptr<VerilatedFstC> waves;

void dump(Vgyre& top, const Probe& probe) {
  if (probe.waves() == nullptr) return;
  static const Vgyre* const traced = [&] {
    waves = std::make_unique<VerilatedFstC>();
    top.trace(waves.get(), INT_MAX);
    waves->open(probe.waves());
    std::atexit([] { waves.reset(); });  // Before the simulator's own statics go.
    return &top;
  }();
  static std::uint64_t next = 0;
  const std::uint64_t time = 2 * probe.now() + (top.clk_i != 0 ? 0 : 1);
  if (&top != traced || time < next) return;
  waves->dump(time);
  next = time + 1;
}
#else
void dump(Vgyre& /*top*/, const Probe& /*probe*/) {}
#endif

#ifdef GYRE_COVERAGE
void forget_coverage(Context& context) { context.coveragep()->zero(); }

void save_coverage(Context& context) {
  const std::string name = '/' + std::to_string(std::random_device()()) + ".dat";
  context.coveragep()->forcePerInstance(true);
  context.coveragep()->write((std::getenv("GYRE_COVERAGE") + name).c_str());
}
#else
void forget_coverage(Context& /*context*/) {}
void save_coverage(Context& /*context*/) {}
#endif

class VerilatedCircuit final : public gyre::sim::Circuit {
 public:
  VerilatedCircuit(TraceSink* sink, Probe* probe, std::uint32_t seed)
      : sink_(sink), probe_(probe), context_(seed) {
    context_.traceEverOn(true);
  }
  ~VerilatedCircuit() override {
    Verilated::threadContextp(&context_);
    save_coverage(context_);
  }

  [[nodiscard]] unsigned row_bytes() const override { return sizeof top_.mem_data_o; }

  void tick(const Inputs& inputs, Outputs& outputs) override {
    Verilated::threadContextp(&context_);
    // What the random state does before the reset has taken hold is not checked, traced or counted.
    if (inputs.reset != resetting_) {
      context_.assertOn(!inputs.reset);
      forget_coverage(context_);
    }
    resetting_ = inputs.reset;
    current_sink = sink_;
    current_probe = probe_;
    drive(inputs);
    top_.clk_i = 0;
    top_.eval();
    if (probe_ != nullptr) dump(top_, *probe_);
    top_.clk_i = 1;
    top_.eval();
    if (probe_ != nullptr) dump(top_, *probe_);
    context_.timeInc(1);
    sample(outputs);
  }

 private:
  void drive(const Inputs& inputs) {
    top_.rst_i = inputs.reset;
    top_.reg_write_i = inputs.register_write;
    top_.reg_index_i = inputs.register_index;
    top_.reg_data_i = inputs.register_data;
    top_.mem_ready_i = inputs.memory.ready;
    top_.mem_written_i = inputs.memory.written;
    top_.mem_reply_valid_i = inputs.memory.valid;
    top_.mem_reply_id_i = inputs.memory.id;
    std::memcpy(static_cast<void*>(&top_.mem_reply_data_i), inputs.memory.data.data(), row_bytes());
  }

  void sample(Outputs& outputs) const {
    outputs.busy = top_.busy_o;
    outputs.register_data = top_.reg_data_o;
    outputs.memory.valid = top_.mem_valid_o;
    outputs.memory.write = top_.mem_write_o;
    outputs.memory.id = top_.mem_id_o;
    outputs.memory.address = top_.mem_address_o;
    std::memcpy(outputs.memory.strobe.data(), &top_.mem_strobe_o, sizeof top_.mem_strobe_o);
    std::memcpy(outputs.memory.data.data(), &top_.mem_data_o, row_bytes());
  }

  TraceSink* sink_;
  Probe* probe_;
  bool resetting_ = false;
  Context context_;
  Vgyre top_{&context_, ""};
};

bool tracing() { return current_sink != nullptr && Verilated::threadContextp()->assertOn(); }

bool profiling() { return current_probe != nullptr && Verilated::threadContextp()->assertOn(); }

std::uint32_t bits(int number) { return number; }
gyre::sim::WarpSlot slot(int core, int warp) { return {bits(core), bits(warp)}; }
LaneWords words(const svBitVecVal* vector) { return {vector, GYRE_LANES}; }

}  // namespace

gyre::sim::Circuit* gyre_new_circuit(TraceSink* sink, Probe* probe, std::uint32_t seed) {
  return new VerilatedCircuit(sink, probe, seed);
}

// The probes.
extern "C" {

svBit gyre_tracing() { return current_sink != nullptr; }

void gyre_warp_started(int core, int warp, int group_x, int group_y, int group_z, int warp_id,
                       int lanes) {
  if (!tracing()) return;
  current_sink->warp_started(slot(core, warp), {bits(group_x), bits(group_y), bits(group_z)},
                             warp_id, lanes);
}

void gyre_executed(int core, int warp, int pc, int instruction, int lanes, const svBitVecVal* a,
                   const svBitVecVal* b, const svBitVecVal* c) {
  if (!tracing()) return;
  current_sink->executed(slot(core, warp), pc, instruction, lanes, {words(a), words(b), words(c)});
}

void gyre_written_back(int core, int warp, int rd, int lanes, const svBitVecVal* values) {
  if (tracing()) current_sink->written_back(slot(core, warp), rd, lanes, words(values));
}

void gyre_ordered(int core, int address) {
  if (tracing()) current_sink->ordered(core, address);
}

void gyre_performed(int core, int address, int byte_mask, svBit atomic, int value) {
  if (tracing()) current_sink->performed(core, address, byte_mask, atomic != 0, value);
}

svBit gyre_profiling() { return current_probe != nullptr; }

void gyre_issued(int core, int warp, int pc, int lanes, int rd) {
  if (profiling()) current_probe->issued(slot(core, warp), pc, lanes, rd);
}

void gyre_completed(int core, int warp, int rd, int lanes) {
  if (profiling()) current_probe->written_back(slot(core, warp), rd, lanes);
}

void gyre_accessed(int core, int warp, int pc, int address, int lanes) {
  if (profiling()) current_probe->accessed(slot(core, warp), pc, address, lanes);
}

void gyre_cycle_ended(int core, int resident, int pairing, int unit, int dependency, int control,
                      int fetch, int miss, int barrier, svBit queue_full, int queue_pc) {
  if (!profiling()) return;
  current_probe->cycle_ended(core, {bits(resident),
                                    {bits(pairing), bits(unit), bits(dependency), bits(control),
                                     bits(fetch), bits(miss), bits(barrier)},
                                    queue_full != 0,
                                    bits(queue_pc)});
}

}  // extern "C"
