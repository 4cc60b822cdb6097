#include "driver/inspect/findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/inspect/folder.h"

namespace gyre::driver {

void Findings::start(const Launch& launch) {
  if (launch_ == nullptr) append_file(folder_ / kFindingsFile, "");
  launch_ = &launch;
  started_ = std::chrono::steady_clock::now();
  by_lines_.clear();
  by_pcs_.clear();
}

Findings::Sources& Findings::sources() {
  const Module& module = *launch_->module;
  return sources_.try_emplace(module.hash(), module).first->second;
}

const compiler::Place& Findings::place(std::uint32_t pc) { return sources().map.at(pc); }

std::string Findings::quote(const compiler::Place& where) {
  const auto [file, is_new] = sources().lines.try_emplace(where.file);
  if (is_new) file->second = source_lines(folder_, where.file);
  return source_line(file->second, where.line);
}

Findings::Finding& Findings::find(std::string_view kind, std::uint32_t pc, std::uint32_t other_pc) {
  const auto [low, high] = std::minmax(place(pc), place(other_pc));
  const std::string key =
      fmt::format("{}:{}:{}:{}: {}", low.file, low.line, high.file, high.line, kind);
  return by_lines_.try_emplace(key, Finding{place(pc), kind}).first->second;
}

void Findings::finish(const std::string& fault) {
  std::multimap<compiler::Place, const decltype(by_lines_)::value_type*> in_order;
  for (const auto& entry : by_lines_) in_order.emplace(entry.second.place, &entry);
  bool explained = false;
  for (const auto& [where, entry] : in_order) {
    const auto& [key, finding] = *entry;
    const std::size_t others = std::ranges::count(finding.threads, true) - 1;
    std::string message = fmt::format("{}: {} in kernel '{}': {}", where.text(), finding.kind,
                                      launch_->kernel->name, finding.text);
    if (others != 0) {
      message += fmt::format("; likewise {} more work-item{}", others, others == 1 ? "" : "s");
    }
    const std::string line = quote(where);
    if (!line.empty()) message.append("\n    ").append(line);
    report(key, message);
    explained |= fault.starts_with(where.text() + ':');
  }
  // The API prints a fault itself, so it is only counted.
  if (!fault.empty() && !explained) report(fault.substr(0, fault.find(" at PC")), "");
}

void Findings::report_if_late() {
  if (std::chrono::steady_clock::now() - started_ < std::chrono::seconds(2)) return;
  finish("");
  started_ = std::chrono::steady_clock::now();
}

void Findings::report(const std::string& key, const std::string& message) {
  if (!reported_.insert(key).second) return;
  if (!message.empty()) fmt::print(stderr, "{}\n", message);
  append_file(folder_ / kFindingsFile, key + '\n');
}

}  // namespace gyre::driver
