#include "tools/synth/flow.h"

#include <fmt/format.h>

#include <regex>
#include <sstream>

#include "support/process.h"
#include "tools/synth/mapping.h"
#include "tools/synth/toolchain.h"

namespace gyre::synth {
namespace {

// Placements differ by some per cent, so one that misses the target narrowly is tried again.
constexpr int kPlacements = 4;
constexpr int kRepairs = 6;
constexpr double kNarrowMiss = 0.9;
// What an LFE5U-85F has of each figure.
constexpr auto kPartHolds = std::to_array<std::pair<const char*, int>>({{"lut4_equivalents", 83640},
                                                                        {"flip_flops", 83640},
                                                                        {"block_rams", 208},
                                                                        {"multipliers", 156}});

Json area(const Json& cells) {
  const auto count = [&](const char* type) { return cells.value(type, 0); };
  return {{"lut4_equivalents", count("LUT4") + 2 * count("CCU2C") + 6 * count("TRELLIS_DPR16X4")},
          {"flip_flops", count("TRELLIS_FF")},
          {"block_rams", count("DP16KD")},
          {"multipliers", count("MULT18X18D")}};
}

void add_area(Json& total, const Json& module) {
  const Json own = area(module.at("num_cells_by_type"));
  for (const auto& [figure, count] : own.items())
    total[figure] = total.value(figure, 0) + count.get<int>();
}

// Each instance counts for itself and for all that hold it. Those in an array count as one.
Json area_by_unit(const Json& modules) {
  Json units = Json::object();
  for (const auto& [name, module] : modules.items()) {
    std::string path = std::regex_replace(name, std::regex(R"(^.*\$[^.]*|^\\.*|\[\d+\])"), "");
    for (; !path.empty(); path.resize(path.rfind('.')))
      add_area(units.emplace(path.substr(1), Json::object()).first.value(), module);
  }
  return units;
}

// Which kind of RAM each array became. Yosys says so only in its log.
Json memories(const std::string& log) {
  constexpr std::string_view kMapped = "mapping memory ";
  Json kinds = Json::object();
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(kMapped)) continue;
    const std::string name = line.substr(kMapped.size(), line.find(" via ") - kMapped.size());
    kinds[name.substr(name.find('.') + 1)] = line.ends_with("16KD_") ? "block" : "distributed";
  }
  return kinds;
}

// The nets along the slowest path between registers, each with its time of arrival.
Json critical_path(const Json& timing) {
  Json nets = Json::array();
  for (const Json& path : timing.at("critical_paths")) {
    if (path.at("from") != path.at("to") || path.at("from") == "<async>") continue;
    double arrival = 0;
    for (const Json& step : path.at("path")) {
      arrival += step.at("delay").get<double>();
      if (!step.contains("net")) continue;
      nets.push_back({{"net", step.at("net")}, {"ns", std::round(arrival * 100) / 100}});
    }
  }
  return nets;
}

}  // namespace

Flow::Flow(const Config& config, const std::vector<sim::SourceFile>& sources, std::string top,
           std::vector<std::string> cells)
    : files_(sim::write_sources(sources, folder())),
      top_(std::move(top)),
      cells_(std::move(cells)),
      clock_mhz_(config.number("board.clock_mhz")),
      details_{{"hardware", sim::hardware_hash()}} {
  for (const auto& [key, value] : config.values()) {
    std::visit([this, &key](const auto& plain) { details_["config"][key] = plain; }, value);
  }
}

void Flow::synthesise(Mapping mapping) {
  const bool by_unit = mapping == Mapping::Units;
  // Without wide multiplexers, all logic is in the cells that the report counts.
  const std::string synth =
      fmt::format("synth_ecp5 -top {} -nowidelut {}", top_, by_unit ? "-noflatten" : "");
  std::string boxes;
  for (const std::string& cell : cells_) boxes += " --blackboxed-module " + cell;
  std::string script =
      fmt::format("read_slang -j 1 --ignore-assertions{} --top {} {} {}\n{} -run :map_ffram\n",
                  boxes, top_, by_unit ? "--keep-hierarchy" : "", fmt::join(files_, " "), synth);
  if (mapping != Mapping::Memories) script += map_logic(synth, !by_unit, folder());
  script += "tee -o cells.json stat -json\n";
  if (mapping == Mapping::Whole) script += "blackbox =A:whitebox\nwrite_json netlist.json\n";
  fmt::print(
      stderr, "gyre: {}\n",
      mapping == Mapping::Memories ? "mapping memories" : "synthesising, which takes minutes");
  run_yosys(script, folder());

  const Json cells = Json::parse(read_file(folder() / "cells.json"));
  // Every instance is a module of its own. Yosys's total is wrong unless the design is flat.
  figures_ = Json::object();
  for (const Json& module : cells["modules"]) add_area(figures_, module);
  if (mapping == Mapping::Memories) {
    figures_.erase("lut4_equivalents");
    figures_.erase("flip_flops");
  }
  if (by_unit) details_["units"] = area_by_unit(cells["modules"]);
  details_["memories"] = memories(read_file(folder() / "yosys.log"));
  details_["tools"][kYosys.package] = kYosys.version;
}

void Flow::save_netlist(const std::filesystem::path& file) const {
  run_yosys(
      "read_json netlist.json\nsplitnets\nopt_clean -purge\nwrite_verilog -noattr netlist.v\n",
      folder());
  write_file(file, read_file(folder() / "netlist.v"));
}

void Flow::check_fits() const {
  for (const auto& [name, limit] : kPartHolds) {
    if (const int needed = figures_.at(name); needed > limit) {
      throw std::runtime_error(
          fmt::format("this configuration does not fit an LFE5U-85F: {} is {}, and it has {}", name,
                      needed, limit));
    }
  }
}

// With `repairs`, the router goes on until the clock is met, or until that seems hopeless.
Flow::Placement Flow::place(int seed, bool repairs, const std::vector<std::string>& options) {
  fmt::print(stderr, "gyre: placing and routing with seed {}, which takes longer still\n", seed);
  std::vector<std::string> arguments = split_words(
      fmt::format("--85k --package CABGA381 --speed 6 --freq {} --timing-allow-fail --seed {} "
                  "--placer static --json netlist.json --report timing.json {}",
                  clock_mhz_, seed, repairs ? "--tmg-ripup" : ""));
  arguments.insert(arguments.end(), options.begin(), options.end());
  int rounds = 0;
  const auto watch = [&](std::string_view line) {
    if (line.starts_with("Info: Routing..")) fmt::print(stderr, "gyre:   placed\n");
    const std::size_t slack = line.find("WNS=");
    if (slack == std::string_view::npos) return;
    const double mhz =
        1000 / (1000.0 / clock_mhz_ - std::stod(std::string(line.substr(slack + 4))));
    fmt::print(stderr, "gyre:   routed, at {:.2f} MHz so far\n", mhz);
    if (mhz >= clock_mhz_) return;
    if (++rounds == kRepairs || mhz < kNarrowMiss * clock_mhz_) throw Placement{seed, mhz, false};
  };
  try {
    run_tool(kNextpnr, arguments, folder(), watch);
  } catch (const Placement& given_up) {
    return given_up;
  }
  const Json timing = Json::parse(read_file(folder() / "timing.json"));
  double mhz = INFINITY;
  for (const Json& clock : timing.at("fmax")) mhz = std::min<double>(mhz, clock.at("achieved"));
  fmt::print(stderr, "gyre: it reached {:.2f} MHz\n", mhz);
  figures_["fmax_mhz"] = std::floor(mhz * 100) / 100;
  details_["seed"] = seed;
  details_["critical_path"] = critical_path(timing);
  details_["tools"][kNextpnr.package] = kNextpnr.version;
  return {seed, mhz, true};
}

bool Flow::route(int first_seed, const std::vector<std::string>& options) {
  check_fits();
  Placement best{};
  for (int seed = first_seed; seed < first_seed + kPlacements; ++seed) {
    const Placement tried = place(seed, /*repairs=*/true, options);
    if (tried.finished && tried.mhz >= clock_mhz_) return true;
    if (tried.mhz > best.mhz) best = tried;
    if (best.mhz < kNarrowMiss * clock_mhz_) break;
  }
  // A router that was stopped has written no report.
  return place(best.seed, /*repairs=*/false, options).mhz >= clock_mhz_;
}

void Flow::save(const std::filesystem::path& report) const {
  Json all = figures_;
  all.update(details_);
  write_file(report, all.dump(2) + "\n");
}

void Flow::print() const {
  for (const auto& [name, value] : figures_.items())
    fmt::print("{:<17}{:>8}\n", name, value.dump());
}

}  // namespace gyre::synth
