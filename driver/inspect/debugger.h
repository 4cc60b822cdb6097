// `gyre debug`: stops and steps the model's threads for GDB, and shows it the RTL's at a fault.
#pragma once

#include <unordered_map>

#include "driver/core/inspector.h"
#include "driver/inspect/gdb_session.h"
#include "sim/model/monitor.h"

namespace gyre::driver {

class Debugger final : public Inspector, public sim::Monitor, public sim::PostMortem {
 public:
  explicit Debugger(const DeviceOptions& options) : folder_(options.folder) {}

  void attach(sim::Attachments& to) override;
  void launch_starts(const Launch& launch) override;
  void launch_ended(const LaunchRecord& /*record*/, const std::string& /*fault*/) override {}

  void batch_started(sim::Batch& batch) override;
  void before(sim::Batch& batch) override;
  void faulted(sim::Batch& batch, const sim::Fault& fault) override;
  void examine(sim::Stopped& threads, const sim::Fault& fault) override;

 private:
  class Threads;

  // What GDB knows of a batch.
  struct Known {
    std::uint64_t first_id;
    std::set<std::size_t>
        leaving;  // Threads that it has stepped through their exit, ahead of time.
  };

  bool connect();
  void stop(const Stop& stop);
  void stop(sim::Batch& batch, std::size_t thread, std::string reply);
  void stop_at_fault(sim::Stopped& threads, std::uint64_t first_id, const sim::Fault& fault);
  bool advance_chosen(sim::Batch& batch);
  bool stop_if_due(sim::Batch& batch);

  std::filesystem::path folder_;
  std::optional<GdbSession> session_;
  bool has_listened_ = false;
  std::filesystem::path library_;
  std::unordered_map<const sim::Batch*, Known> batches_;
  std::uint64_t next_id_ = 1;
  std::uint32_t instructions_ = 0;

  Resumption resumption_;
  const sim::Batch* resumed_in_ = nullptr;
  sim::Word resumed_at_ = 0;  // The chosen thread's PC,
  bool has_moved_ = false;    // and whether it has executed an instruction since.
};

}  // namespace gyre::driver
