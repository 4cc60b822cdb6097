// Batches are the same on every host, and the fault of the first batch that has one is reported.
#include "sim/model/dispatcher.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "sim/model/monitor.h"

namespace gyre::sim {
namespace {

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();
// Warp instructions that take about as long as starting a thread does.
constexpr std::uint64_t kSmallLaunch = 20'000;
// After a fault, earlier batches run on in case they fault too. They may be waiting for the batch
// that stopped, so they get only this many warp instructions.
constexpr std::uint64_t kGraceAfterFault = 1 << 22;

}  // namespace

Dispatcher::Dispatcher(Memory& memory, Simd simd, unsigned threads, Monitor* monitor)
    : memory_(memory),
      simd_(simd),
      monitor_(monitor),
      programs_(simd),
      workers_(std::max(threads, 1U)) {}

Dispatcher::~Dispatcher() {
  abort();
  threads_.clear();
}

void Dispatcher::start(const Launch& launch) {
  finish();
  launch_ = launch;
  const Extent& code = launch.extent(Window::Program);
  program_ = programs_.decode(memory_.bytes(code.in_memory, code.writable_start - code.start));
  batches_ = (launch.groups - 1) / Batch::groups_per_batch(launch) + 1;
  next_batch_ = 0;
  faulted_batch_ = batches_;
  aborted_ = false;
  outcome_ = {};

  if (work(workers_[0], monitor_ != nullptr ? kUnlimited : kSmallLaunch)) return;

  // One thread counts toward a limit alone, and so always stops at the same instruction.
  const std::size_t threads =
      launch.limit == kUnlimited ? std::min<std::uint64_t>(workers_.size(), batches_) : 1;
  for (Worker& worker : std::span(workers_).first(threads)) {
    ++running_;
    try {
      threads_.emplace_back([this, &worker] {
        work(worker, kUnlimited);
        --running_;
      });
    } catch (const std::system_error&) {
      --running_;
      if (threads_.empty()) work(worker, kUnlimited);
      break;
    }
  }
}

const Dispatcher::Outcome& Dispatcher::finish() {
  threads_.clear();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  return outcome_;
}

// Gives whether the work ran out before the budget did.
bool Dispatcher::work(Worker& worker, std::uint64_t budget) {
  const DefaultFloatEnvironment environment;
  try {
    while (true) {
      open_batch_if_room(worker);
      if (worker.open.empty()) break;
      if (worker.counts.warp_instructions > budget) return false;
      for (auto open = worker.open.begin(); open != worker.open.end();) {
        if (take_turn(worker, *open)) {
          ++open;
        } else {
          worker.spare.push_back(std::move(open->batch));
          open = worker.open.erase(open);
        }
      }
    }
  } catch (...) {
    abort();
    const std::scoped_lock lock(mutex_);
    failure_ = std::current_exception();
  }
  retire(worker);
  return true;
}

// Threads may wait for any group that the hardware would have room to start beside them.
void Dispatcher::open_batch_if_room(Worker& worker) {
  if (next_batch_ >= batches_ || faulted_batch_ != batches_) return;
  unsigned live_warps = 0;
  for (const OpenBatch& open : worker.open) live_warps += open.batch->live_warps();
  if (live_warps >= launch_->shape.cores * launch_->shape.warps) return;

  const std::uint64_t index = next_batch_++;
  if (index >= batches_) return;
  if (worker.spare.empty()) worker.spare.push_back(std::make_unique<Batch>(simd_, monitor_));
  worker.spare.back()->start(*launch_, program_, memory_,
                             index * Batch::groups_per_batch(*launch_));
  worker.open.push_back({index, std::move(worker.spare.back())});
  worker.spare.pop_back();
}

// Gives whether the batch needs another turn.
bool Dispatcher::take_turn(Worker& worker, const OpenBatch& open) {
  if (const std::uint64_t faulted = faulted_batch_; faulted != batches_) {
    const std::uint64_t now = worker.counts.warp_instructions;
    if (!worker.deadline) worker.deadline = now + kGraceAfterFault;
    if (open.index > faulted || now > *worker.deadline || now >= launch_->limit) return false;
  }
  try {
    if (aborted_) open.batch->fault(spec::Fault::Aborted);
    open.batch->run(worker.counts);
    return !open.batch->finished();
  } catch (const Fault& fault) {
    if (monitor_ != nullptr) monitor_->faulted(*open.batch, fault);
    record(open.index, fault);
    return false;
  }
}

void Dispatcher::record(std::uint64_t index, const Fault& fault) {
  const std::scoped_lock lock(mutex_);
  // A batch that reaches the limit while it waits for a faulted one is not the cause.
  const bool follows = faulted_batch_ != batches_ && fault.cause == spec::Fault::CycleLimit;
  if (index > faulted_batch_ || follows) return;
  faulted_batch_ = index;
  outcome_.fault = fault;
}

void Dispatcher::retire(Worker& worker) {
  worker.open.clear();
  worker.spare.resize(std::min<std::size_t>(worker.spare.size(), 1));
  for (const auto& batch : worker.spare) batch->shrink();
  worker.deadline.reset();

  const Counts counts = std::exchange(worker.counts, {});
  const std::scoped_lock lock(mutex_);
  outcome_.counts.warp_instructions += counts.warp_instructions;
  outcome_.counts.thread_instructions += counts.thread_instructions;
}

}  // namespace gyre::sim
