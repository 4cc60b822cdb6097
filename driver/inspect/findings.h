// Gathers the sanitizer's findings, and reports each kind once for each source line.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/client/source_map.h"
#include "driver/core/launch.h"

namespace gyre::driver {

class Findings {
 public:
  explicit Findings(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void start(const Launch& launch);
  // `thread` tells work-items apart. `describe` is called only for the first of a kind there.
  // `other_pc` is the second access of a race.
  void add(std::string_view kind, std::uint32_t pc, std::uint32_t other_pc, std::uint32_t thread,
           auto describe) {
    Finding*& finding = by_pcs_[{kind, pc, other_pc}];
    if (finding == nullptr) finding = &find(kind, pc, other_pc);
    if (finding->text.empty()) finding->text = describe();
    if (thread >= finding->threads.size()) finding->threads.resize(2 * std::size_t{thread} + 1);
    finding->threads[thread] = true;
  }
  [[nodiscard]] const compiler::Place& place(std::uint32_t pc);
  // Prints what this launch has added, and its fault unless a finding explains that.
  void finish(const std::string& fault);
  // Prints them already if the launch takes long, since it may never end.
  void report_if_late();
  void report(const std::string& key, const std::string& message);

 private:
  struct Finding {
    compiler::Place place;
    std::string_view kind;
    std::string text{};
    std::vector<bool> threads{};
  };

  // Of a program that has had a finding.
  struct Sources {
    explicit Sources(const Module& module) : map(module.binary().file) {}

    compiler::SourceMap map;
    std::map<std::string, std::vector<std::string>> lines;  // By file.
  };

  Sources& sources();
  std::string quote(const compiler::Place& where);
  Finding& find(std::string_view kind, std::uint32_t pc, std::uint32_t other_pc);

  std::filesystem::path folder_;
  const Launch* launch_ = nullptr;
  std::chrono::steady_clock::time_point started_;
  std::map<std::string, Sources> sources_;  // By the hash of the program.
  std::map<std::string, Finding> by_lines_;
  std::map<std::tuple<std::string_view, std::uint32_t, std::uint32_t>, Finding*> by_pcs_;
  std::set<std::string> reported_;
};

}  // namespace gyre::driver
