// Since no result depends on how lanes are scheduled, a thread that GDB steps can run alone.
#include "driver/inspect/debugger.h"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "driver/inspect/folder.h"
#include "support/hash.h"

namespace gyre::driver {

// The threads of a batch, by slice and lane.
class Debugger::Threads final : public sim::Stopped {
 public:
  Threads(sim::Batch& batch, const Known& known) : batch_(batch), known_(known) {}

  [[nodiscard]] sim::Slice& slice(std::size_t index) const {
    return batch_.slices()[index / sim::kRowLanes];
  }
  static unsigned lane(std::size_t index) { return index % sim::kRowLanes; }
  [[nodiscard]] sim::Word place(std::size_t index) const {
    return batch_.place_of(slice(index), lane(index));
  }

  [[nodiscard]] std::size_t size() const override {
    return batch_.slices().size() * sim::kRowLanes;
  }

  [[nodiscard]] std::optional<sim::ThreadState> thread(std::size_t index) const override {
    if (place(index) >= sim::place::kExited) return std::nullopt;
    const sim::Word in_group = slice(index).first_index + lane(index);
    return sim::ThreadState{
        batch_.launch().global_id(slice(index).group, in_group), batch_.launch().local_id(in_group),
        slice(index).group,
        known_.leaving.contains(index) ? 0 : place(index) & sim::place::kPcMask};
  }

  sim::Word& reg(std::size_t index, unsigned number) override {
    return slice(index).registers.at(number)[lane(index)];
  }

  std::byte* byte(std::size_t index, sim::Word address) override {
    if (batch_.launch().check_access(address, 1, false) != spec::Fault::None) return nullptr;
    return batch_.locate(slice(index), lane(index), address);
  }

 private:
  sim::Batch& batch_;
  const Known& known_;
};

void Debugger::attach(sim::Attachments& to) {
  to.monitor = this;
  to.post_mortem = this;
}

void Debugger::launch_starts(const Launch& launch) {
  const std::vector<std::byte>& file = launch.module->binary().file;
  library_ = folder_ / (Hash().add(file).hex().substr(0, 8) + ".elf");
  if (!exists(library_)) write_file(library_, file);
}

bool Debugger::connect() {
  if (std::exchange(has_listened_, true)) return session_.has_value();
  const Descriptor listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0),
                            "the debugger's socket");
  // It gets its name once it listens, and a link fails if another process has taken that.
  const std::filesystem::path own = folder_ / std::to_string(getpid());
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  own.string().copy(address.sun_path, sizeof address.sun_path - 1);
  if (bind(listener.number(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.number(), 1) != 0) {
    throw_errno("cannot listen for GDB at " + own.string());
  }
  if (link(own.c_str(), (folder_ / kDebuggerSocket).c_str()) != 0) return false;
  session_.emplace(TEMP_FAILURE_RETRY(accept4(listener.number(), nullptr, nullptr, SOCK_CLOEXEC)));
  on_exit(
      [](int status, void* self) {
        if (auto& session = static_cast<Debugger*>(self)->session_) session->report_exit(status);
      },
      this);
  return true;
}

void Debugger::stop(const Stop& stop) {
  session_->library = library_;
  if (const auto resumption = session_->stop(stop)) {
    resumption_ = *resumption;
    return;
  }
  if (session_->killed) std::_Exit(EXIT_FAILURE);
  session_.reset();
}

void Debugger::stop(sim::Batch& batch, std::size_t thread, std::string reply) {
  const Known& known = batches_.at(&batch);
  Threads threads(batch, known);
  stop({threads, known.first_id, thread, std::move(reply)});
  resumed_in_ = &batch;
  has_moved_ = false;
  if (resumption_.thread) resumed_at_ = threads.place(*resumption_.thread) & sim::place::kPcMask;
}

void Debugger::batch_started(sim::Batch& batch) {
  batches_[&batch] = {next_id_, {}};
  next_id_ += batch.slices().size() * sim::kRowLanes;
  if (resumed_in_ == &batch) resumption_ = {};
}

void Debugger::before(sim::Batch& batch) {
  if (!connect()) return;
  // Each stop changes what is wanted.
  for (bool stopped = true; stopped && session_;) {
    stopped = (resumption_.thread && resumed_in_ == &batch && advance_chosen(batch)) ||
              stop_if_due(batch);
  }
}

// Gives the thread that GDB has named its turn, unless it needs others. Returns whether it stopped.
bool Debugger::advance_chosen(sim::Batch& batch) {
  Known& known = batches_.at(&batch);
  const Threads threads(batch, known);
  const std::size_t chosen = *resumption_.thread;
  const sim::Word place = threads.place(chosen);
  if (place >= sim::place::kVoting && place < sim::place::kExited) return false;

  const sim::Word pc = place & sim::place::kPcMask;
  const sim::Step* step = batch.step_at(pc);
  has_moved_ |= pc != resumed_at_;
  if (step == nullptr && place < sim::place::kExited) return false;  // It will fault.
  if (known.leaving.contains(chosen) || step == nullptr) {
    if (std::exchange(resumption_, {}).others) return false;
    session_->print("This work-item has ended. `continue` goes on with the others.\n");
    stop(batch, chosen, "T00");
  } else if (resumption_.steps && has_moved_) {
    stop(batch, chosen, "T05");
  } else if (!resumption_.steps && session_->breakpoints.contains(pc)) {
    stop(batch, chosen, "T05swbreak:;");
  } else if (step->op == spec::Op::GyExit) {
    // GDB expects to find the thread after a step, and the batch may be gone by then.
    known.leaving.insert(chosen);
    if (!resumption_.steps) return true;
    stop(batch, chosen, "T05");
  } else {
    const bool needs_lanes =
        (sim::encoding(step->op).unit == spec::Unit::Warp && step->op != spec::Op::GyBarrier) ||
        (sim::encoding(step->op).unit == spec::Unit::Csr && step->csr() == spec::Csr::ActiveMask);
    // A thread that rests may be waiting for another's store.
    if (!needs_lanes && (resumption_.steps || place < sim::place::kResting)) {
      batch.single_out(threads.slice(chosen), Threads::lane(chosen));
      has_moved_ = true;
    }
    return false;
  }
  return true;
}

bool Debugger::stop_if_due(sim::Batch& batch) {
  constexpr unsigned kInstructionsPerPoll = 4096;
  const bool is_new = session_->library != library_;
  const bool interrupted =
      ++instructions_ % kInstructionsPerPoll == 0 && session_->is_interrupted();
  const bool at_breakpoint = resumption_.others && session_->breakpoints.contains(batch.pc());
  if (!is_new && !interrupted && !at_breakpoint) return false;

  const Known& known = batches_.at(&batch);
  const Threads threads(batch, known);
  for (std::size_t index = 0; index < threads.size(); ++index) {
    if ((threads.slice(index).active_lanes >> Threads::lane(index) & 1) == 0) continue;
    if (known.leaving.contains(index)) continue;
    if (is_new || interrupted) {
      stop(batch, index, interrupted ? "T02" : session_->library.empty() ? "T05" : "T05library:;");
      return true;
    }
    // A thread that is being stepped off a breakpoint does not meet it again.
    const sim::Id item = threads.thread(index)->global_id;
    if (session_->focus.value_or(item) != item ||
        (resumed_in_ == &batch && resumption_.thread == index)) {
      continue;
    }
    stop(batch, index, "T05swbreak:;");
    return true;
  }
  return false;
}

void Debugger::stop_at_fault(sim::Stopped& threads, std::uint64_t first_id,
                             const sim::Fault& fault) {
  std::size_t culprit = 0;
  for (std::size_t index = 0; index < threads.size(); ++index) {
    const auto thread = threads.thread(index);
    if (thread && (thread->global_id == fault.item || !threads.thread(culprit))) culprit = index;
  }
  // GDB has not yet heard of a launch on the RTL.
  if (!session_->library.empty() && session_->library != library_) {
    stop({threads, first_id, culprit, "T05library:;"});
  }
  if (!session_) return;
  session_->print(fmt::format("Work-item ({}) has a fault: {}.\n", fmt::join(fault.item, ", "),
                              spec::kFaultDescriptions.at(static_cast<std::size_t>(fault.cause))));
  stop({threads, first_id, culprit, "T0b"});
  resumption_ = {};
}

void Debugger::faulted(sim::Batch& batch, const sim::Fault& fault) {
  if (!session_) return;
  const Known& known = batches_.at(&batch);
  Threads threads(batch, known);
  stop_at_fault(threads, known.first_id, fault);
}

void Debugger::examine(sim::Stopped& threads, const sim::Fault& fault) {
  if (connect()) stop_at_fault(threads, std::exchange(next_id_, next_id_ + threads.size()), fault);
}

}  // namespace gyre::driver
