// The profile as JSON, and the page that holds that beside the script which draws it.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/files.h"
#include "support/paths.h"
#include "tools/profile/diagnosis.h"
#include "tools/profile/reports.h"

namespace gyre::profile {
namespace {

using Json = nlohmann::ordered_json;

// More would make the page slow to open. The trace files have no limit.
constexpr std::size_t kTimelineEvents = 100'000;

Json place_json(const compiler::Place& place) {
  return {{"file", place.file}, {"line", place.line}};
}

Json instruction_json(std::uint32_t pc, const Instruction& one) {
  const recording::Cost& cost = one.cost;
  Json row = place_json(one.place);
  row.update({{"pc", pc},
              {"text", one.text},
              {"issued", cost.issued},
              {"lanes", cost.lanes},
              {"stalls", cost.stalls},
              {"accesses", cost.accesses},
              {"least_accesses", cost.least_accesses}});
  return row;
}

Json kernel_json(const Run& run, const Kernel& kernel) {
  Json json{{"name", kernel.name},
            {"launches", kernel.launches},
            {"global_size", kernel.totals.range},
            {"local_size", kernel.totals.group},
            {"local_bytes", kernel.totals.local_bytes},
            {"flops", kernel.flops()},
            {"resident_warps",
             1.0 * kernel.totals.resident_warps / kernel.cycles() / run.config.number("cores")},
            {"instructions", Json::array()}};
  for (std::size_t counter = 0; counter < spec::kCounterNames.size(); ++counter) {
    json["counters"][std::string(spec::kCounterNames[counter])] = kernel.totals.counters[counter];
  }
  for (const auto& [name, slots] : kernel.slots()) json["slots"][std::string(name)] = slots;
  for (const Cause& cause : diagnose(run, kernel)) {
    Json& entry = json["causes"].emplace_back(
        Json{{"name", cause.name}, {"share", cause.share}, {"advice", cause.advice}});
    if (cause.place) entry.update(place_json(*cause.place));
  }
  for (const auto& [pc, one] : kernel.instructions)
    json["instructions"].push_back(instruction_json(pc, one));
  return json;
}

// Up to the cycle in which it would have too many events.
Json timeline_json(const Run& run) {
  Json issues = Json::array();
  Json stalls = Json::array();
  for (std::size_t index = 0; const recording::Launch& launch : run.launches) {
    const std::size_t kernel = run.kernel_of[index++];
    auto stall = launch.stalls.begin();
    for (auto issue = launch.issues.begin();
         issue != launch.issues.end() || stall != launch.stalls.end();) {
      if (issues.size() + stalls.size() == kTimelineEvents) break;
      if (issue == launch.issues.end() ||
          (stall != launch.stalls.end() && stall->cycle < issue->cycle)) {
        stalls.push_back({stall->cycle, stall->core, stall->warp, stall->cycles, stall->reason});
        ++stall;
      } else {
        issues.push_back({issue->cycle, issue->core, issue->warp, issue->latency, issue->lanes,
                          issue->pc, kernel});
        ++issue;
      }
    }
  }
  const bool cut = issues.size() + stalls.size() == kTimelineEvents;
  return {{"issues", std::move(issues)}, {"stalls", std::move(stalls)}, {"cut", cut}};
}

}  // namespace

std::string data(const Run& run) {
  Json json{{"bandwidth", run.bandwidth()}, {"waits", kWaitNames}};
  for (const auto& [key, value] : run.config.values()) {
    std::visit([&json, &key](const auto& plain) { json["config"][key] = plain; }, value);
  }
  for (const Kernel& kernel : run.kernels) json["kernels"].push_back(kernel_json(run, kernel));
  for (std::size_t index = 0; const recording::Launch& launch : run.launches) {
    json["launches"].push_back({{"kernel", run.kernel_of[index++]},
                                {"first_cycle", launch.totals.first_cycle},
                                {"cycles", launch.totals.counters[0]},
                                {"faulted", launch.totals.faulted}});
  }
  json["sources"] = run.sources;
  json["timeline"] = timeline_json(run);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string page(const Run& run) {
  // A script ends at "</script", even inside a string.
  std::string json;
  for (const char letter : data(run)) letter == '<' ? json += "\\u003c" : json += letter;
  const auto part = [](const char* name) {
    return read_file(install_root() / "share/gyre/page" / name);
  };
  return fmt::format(
      fmt::runtime(part("page.html")), fmt::arg("style", part("page.css")), fmt::arg("data", json),
      fmt::arg("script", part("elements.js") + part("kernel.js") + part("listing.js") +
                             part("timeline.js") + part("main.js")));
}

}  // namespace gyre::profile
