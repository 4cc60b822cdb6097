// Runs a launch: cuts its work-groups into batches and hands them to host threads.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "sim/model/batch.h"

namespace gyre::sim {

class Dispatcher {
 public:
  struct Outcome {
    Fault fault;
    Counts counts;
  };

  Dispatcher(Memory& memory, Simd simd, unsigned threads, Monitor* monitor);
  ~Dispatcher();
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  // Runs a small launch to its end at once, and leaves a larger one to other threads.
  void start(const Launch& launch);
  void abort() { aborted_ = true; }
  [[nodiscard]] bool busy() const { return running_ != 0; }
  // Waits for the launch to end. Throws if the host failed to run it.
  const Outcome& finish();

 private:
  struct OpenBatch {
    std::uint64_t index;
    std::unique_ptr<Batch> batch;
  };

  // What one host thread works on.
  struct alignas(64) Worker {
    std::vector<OpenBatch> open;
    std::vector<std::unique_ptr<Batch>> spare;
    Counts counts;
    std::optional<std::uint64_t> deadline;  // In warp instructions, once any batch has faulted.
  };

  bool work(Worker& worker, std::uint64_t budget);
  void open_batch_if_room(Worker& worker);
  bool take_turn(Worker& worker, const OpenBatch& open);
  void record(std::uint64_t index, const Fault& fault);
  void retire(Worker& worker);

  Memory& memory_;
  Simd simd_;
  Monitor* monitor_;
  ProgramCache programs_;
  std::vector<Worker> workers_;

  std::optional<Launch> launch_;
  std::span<const Step> program_;
  std::uint64_t batches_ = 0;
  std::atomic<std::uint64_t> next_batch_;
  std::atomic<std::uint64_t> faulted_batch_;  // The first, or `batches_` if there is none.
  std::atomic<bool> aborted_;
  std::atomic<unsigned> running_;

  std::mutex mutex_;  // Guards these two while threads run.
  Outcome outcome_;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace gyre::sim
