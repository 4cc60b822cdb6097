// The window's events, for other programs to read.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/model/launch.h"
#include "support/markup.h"
#include "tools/profile/reports.h"

namespace gyre::profile {
namespace {

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Calls `visit(number, launch, kernel)`, counting from 1.
void for_each_launch(const Run& run, auto visit) {
  for (std::size_t index = 0; index < run.launches.size(); ++index) {
    visit(index + 1, run.launches[index], run.kernels[run.kernel_of[index]]);
  }
}

}  // namespace

// In the Trace Event format, with a cycle as a microsecond. Cores are processes, and warps threads.
std::string perfetto_trace(const Run& run) {
  std::string text =
      R"({"traceEvents":[{"ph":"M","pid":0,"name":"process_name","args":{"name":"launches"}})";
  const auto out = std::back_inserter(text);
  for (unsigned core = 0; core < run.config.number("cores"); ++core) {
    constexpr auto kName =
        R"(,{{"ph":"M","pid":{},"tid":{},"name":"{}_name","args":{{"name":"{} {}"}}}})";
    fmt::format_to(out, kName, core + 1, 0, "process", "core", core);
    for (unsigned warp = 0; warp < run.config.number("warps"); ++warp) {
      fmt::format_to(out, kName, core + 1, 100 * (core + 1) + warp, "thread", "warp", warp);
    }
  }
  const auto slice = [&](unsigned process, unsigned warp, std::uint64_t cycle, std::uint64_t cycles,
                         const std::string& name, const std::string& details) {
    fmt::format_to(out,
                   ",\n"
                   R"({{"ph":"X","pid":{},"tid":{},"ts":{},"dur":{},"name":{},"args":{{{}}}}})",
                   process, 100 * process + warp, cycle, cycles, json_string(name), details);
  };
  for_each_launch(run, [&](std::size_t, const recording::Launch& launch, const Kernel& kernel) {
    slice(0, 0, launch.totals.first_cycle, launch.totals.counters[0], kernel.name, "");
    for (const recording::Issue& issue : launch.issues) {
      const Instruction& one = kernel.instructions.at(issue.pc);
      slice(issue.core + 1, issue.warp, issue.cycle, 1, one.text,
            fmt::format(R"("pc":"{:#x}","lanes":"{:#x}","latency":{},"source":{})", issue.pc,
                        issue.lanes, issue.latency, json_string(one.place.text())));
    }
    for (const recording::Stall& stall : launch.stalls) {
      slice(stall.core + 1, stall.warp, stall.cycle, stall.cycles,
            fmt::format("waits: {}", kWaitNames.at(static_cast<std::size_t>(stall.reason))), "");
    }
  });
  return text + "]}\n";
}

std::string instruction_table(const Run& run) {
  std::string text = "cycle,launch,kernel,core,warp,pc,lanes,latency,instruction,source\n";
  for_each_launch(
      run, [&](std::size_t number, const recording::Launch& launch, const Kernel& kernel) {
        const std::string name = csv_field(kernel.name);
        for (const recording::Issue& issue : launch.issues) {
          const Instruction& one = kernel.instructions.at(issue.pc);
          fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{:#x},{:#x},{},{},{}\n",
                         issue.cycle, number, name, issue.core, issue.warp, issue.pc, issue.lanes,
                         issue.latency, csv_field(one.text), csv_field(one.place.text()));
        }
      });
  return text;
}

std::string request_table(const Run& run) {
  std::string text = "cycle,launch,level,kind,address,bytes,latency,core,warp,pc,lanes\n";
  const auto out = std::back_inserter(text);
  for_each_launch(run, [&](std::size_t number, const recording::Launch& launch, const Kernel&) {
    for (const recording::Request& one : launch.requests) {
      const bool local = sim::window_of(one.address) == sim::Window::Local;
      fmt::format_to(out, "{},{},{},{},{:#x},{},", one.cycle, number,
                     one.pc == 0 ? "memory"
                     : local     ? "local"
                                 : "dcache",
                     one.write ? "write" : "read", one.address, one.bytes);
      one.pc == 0
          ? fmt::format_to(out, "{},,,,\n", one.latency)
          : fmt::format_to(out, ",{},{},{:#x},{:#x}\n", one.core, one.warp, one.pc, one.lanes);
    }
  });
  return text;
}

}  // namespace gyre::profile
