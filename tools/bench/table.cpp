// Turns counters into shares of the machine's peaks, and compares cycles with Vortex's.
#include "tools/bench/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "spec/counters.h"
#include "spec/spec.h"

namespace gyre::bench {
namespace {

using Row = std::vector<std::string>;

// The cost of a launch alone, which no mean includes.
constexpr std::string_view kEmpty = "empty";

// Vortex 2.2's cycles on its RTL, tuned. docs/performance.md says how they were measured.
std::map<std::string, double> vortex_cycles(const Config& config) {
  constexpr std::array kPresets{"small", "wide", "quad"};
  const std::map<std::string, std::array<double, kPresets.size()>> tuned{
      {"vecadd", {191'375, 35'045, 22'644}},
      {"saxpy", {191'374, 17'735, 15'630}},
      {"sgemm", {712'734, 154'109, 172'346}},
      {"tiled", {1'232'454, 391'193, 196'681}},
      {"conv", {128'626, 32'303, 21'370}},
      {"transpose", {231'370, 36'655, 24'453}},
      {"mandelbrot", {753'705, 126'561, 158'250}},
      {"reduce", {896'316, 107'101, 122'700}},
      {"empty", {604, 607, 2'417}}};
  std::map<std::string, double> cycles;
  for (std::size_t column = 0; column < kPresets.size(); ++column) {
    if (config != Config::load(kPresets[column])) continue;
    for (const auto& [workload, row] : tuned) cycles[workload] = row[column];
  }
  return cycles;
}

class GeometricMean {
 public:
  void add(double value) {
    logarithms_ += std::log(value);
    ++count_;
  }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] double value() const { return std::exp(logarithms_ / count_); }

 private:
  double logarithms_ = 0;
  int count_ = 0;
};

std::string whole(double count) { return fmt::format("{:.0f}", count); }
// A cell is blank where there is nothing to divide by, or a share is none.
std::string decimal(double ratio) {
  return std::isfinite(ratio) ? fmt::format("{:.2f}", ratio) : "";
}
std::string percent(double share) { return share > 0 ? fmt::format("{:.1f}%", 100 * share) : ""; }

std::string label(const Measurement& measurement) {
  return measurement.workload + (measurement.right ? "" : " (WRONG RESULTS)");
}

std::string active_lanes(const Counters& counters, const Config& config) {
  return percent(counters.at("thread_instructions") / counters.at("warp_instructions") /
                 config.number("lanes"));
}

// The first row is the heading. All columns but the first are numbers.
std::string markdown(std::vector<Row> rows) {
  std::vector<std::size_t> widths(rows[0].size());
  for (Row& row : rows) {
    row.resize(widths.size());
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  Row rule{std::string(widths[0], '-')};
  for (std::size_t i = 1; i < widths.size(); ++i)
    rule.push_back(std::string(widths[i] - 1, '-') + ':');
  rows.insert(rows.begin() + 1, rule);

  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("| {:<{}} |", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i)
      text += fmt::format(" {:>{}} |", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string cycle_table(const std::vector<Measurement>& measurements, const Config& config,
                        bool small_size) {
  const double cores = config.number("cores");
  const double peak_flops = 2 * cores * config.number("lanes");
  const auto vortex = small_size ? vortex_cycles(config) : std::map<std::string, double>();
  std::vector<Row> rows{{"Workload", "Cycles", "Issue rate", "Lanes", "Arithmetic", "Bandwidth"}};
  GeometricMean mean_cycles;
  GeometricMean mean_ratio;
  for (const Measurement& measurement : measurements) {
    const Counters& counters = measurement.counters;
    const double cycles = counters.at("cycles");
    const bool in_means = measurement.workload != kEmpty;
    if (in_means) mean_cycles.add(cycles);
    rows.push_back({label(measurement), whole(cycles),
                    decimal(counters.at("warp_instructions") / cores / cycles),
                    active_lanes(counters, config),
                    percent(measurement.flops / peak_flops / cycles),
                    percent(measurement.bytes / config.number("memory.bytes_per_cycle") / cycles)});
    if (const auto theirs = vortex.find(measurement.workload); theirs != vortex.end()) {
      if (in_means) mean_ratio.add(cycles / theirs->second);
      rows.back().push_back(percent(cycles / theirs->second));
    }
  }
  if (!vortex.empty()) rows[0].emplace_back("Of Vortex");
  if (!mean_cycles.empty()) {
    rows.push_back({"Geometric mean", whole(mean_cycles.value()), "", "", "", "",
                    mean_ratio.empty() ? "" : percent(mean_ratio.value())});
  }
  return markdown(rows);
}

std::string stall_table(const std::vector<Measurement>& measurements, const Config& config) {
  constexpr std::string_view kPrefix = "stall_";
  std::vector<std::string> uses{"warp_instructions"};
  std::vector<Row> rows{{"Workload", "issued"}};
  for (const std::string_view name : spec::kCounterNames) {
    if (!name.starts_with(kPrefix)) continue;
    uses.emplace_back(name);
    rows[0].emplace_back(name.substr(kPrefix.size()));
  }
  for (const Measurement& measurement : measurements) {
    const Counters& counters = measurement.counters;
    const double slots =
        counters.at("cycles") * config.number("cores") * config.number("issue_width");
    rows.push_back({label(measurement)});
    for (const std::string& use : uses) rows.back().push_back(percent(counters.at(use) / slots));
  }
  return markdown(rows);
}

std::string memory_table(const std::vector<Measurement>& measurements) {
  std::vector<Row> rows{
      {"Workload", "Code misses", "D-cache hits", "Prefetches", "L2 hits", "Conflicts", "Traffic"}};
  for (const Measurement& measurement : measurements) {
    const auto count = [&](const std::string& name) { return measurement.counters.at(name); };
    const auto hit_rate = [&](const std::string& cache) {
      return percent(count(cache + "_hits") / (count(cache + "_hits") + count(cache + "_misses")));
    };
    rows.push_back(
        {label(measurement), whole(count("icache_misses")), hit_rate("dcache"),
         whole(count("dcache_prefetches")), hit_rate("l2"),
         decimal(count("bank_conflicts") / count("local_accesses")),
         decimal((count("memory_read_bytes") + count("memory_write_bytes")) / measurement.bytes)});
  }
  return markdown(rows);
}

std::string instruction_table(const std::vector<Measurement>& measurements, const Config& config) {
  std::vector<Row> rows{{"Workload", "Warp instructions", "Lanes", "Host milliseconds"}};
  for (const Measurement& measurement : measurements) {
    const Counters& counters = measurement.counters;
    rows.push_back({label(measurement), whole(counters.at("warp_instructions")),
                    active_lanes(counters, config), decimal(1000 * counters.at("host_seconds"))});
  }
  return markdown(rows);
}

}  // namespace gyre::bench
