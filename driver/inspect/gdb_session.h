// Answers GDB while the threads stand still. Work-items are its threads, and the running kernel's
// binary is its one shared library, so that breakpoints outlast a change of program.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "driver/inspect/remote.h"
#include "sim/model/stopped.h"

namespace gyre::driver {

// How GDB has asked the threads to go on.
struct Resumption {
  std::optional<std::size_t> thread{};  // One that it has named,
  bool steps = false;                   // for one instruction.
  bool others = true;                   // The others may stop too.
};

struct Stop {
  sim::Stopped& threads;
  std::uint64_t first_id;  // GDB's number for thread 0.
  std::size_t thread;
  std::string reply;  // Such as "T05".
};

class GdbSession {
 public:
  explicit GdbSession(int socket) : remote_(socket) {}

  // Reports a stop, and serves GDB until it resumes. Nothing if it has detached or gone.
  std::optional<Resumption> stop(const Stop& stop);
  void print(const std::string& text);
  void report_exit(int status);
  bool is_interrupted() { return remote_.is_interrupted(); }

  std::filesystem::path library;
  std::set<sim::Word> breakpoints;
  std::optional<sim::Id> focus;  // Only this work-item stops at breakpoints.
  bool killed = false;

 private:
  void part(std::string_view last_packet);
  std::string answer(std::string_view packet);
  std::string answer_query(std::string_view query);
  std::string answer_monitor(const std::string& command);
  std::string access_memory(char kind, std::string_view rest);
  std::string access_register(char kind, std::string_view rest);
  [[nodiscard]] Resumption read_resumption(std::string_view actions) const;
  [[nodiscard]] std::optional<std::size_t> live_thread(std::uint64_t id) const;
  [[nodiscard]] std::string register_text(std::uint64_t number) const;
  [[nodiscard]] std::string thread_list() const;
  [[nodiscard]] std::string stop_reply() const;

  Remote remote_;
  bool resumed_ = false;  // GDB waits for a stop.
  const Stop* stop_ = nullptr;
  std::size_t selected_ = 0;
};

}  // namespace gyre::driver
