// A sweep as CSV: a row for each point and launch.
#include <fmt/format.h>

#include "spec/counters.h"
#include "spec/spec.h"
#include "support/markup.h"
#include "tools/sweep/results.h"

namespace gyre::sweep {
namespace {

constexpr std::array kAreaColumns{"lut4_equivalents", "flip_flops", "block_rams", "multipliers"};

std::string cell(const Json& from, const std::string& name) {
  if (!from.contains(name)) return "";
  const Json& value = from[name];
  if (value.is_array())
    return fmt::format("{}", fmt::join(value.get<std::vector<std::uint32_t>>(), "x"));
  return value.is_string() ? csv_field(value.get<std::string>()) : value.dump();
}

}  // namespace

std::string to_csv(const Results& results) {
  std::vector<std::string> statistics{"kernel", "global_size", "local_size"};
  statistics.insert(statistics.end(), spec::kCounterNames.begin(), spec::kCounterNames.end());
  statistics.insert(statistics.end(), {"host_seconds", "fault"});
  std::string text =
      fmt::format("{},status,launch,{}", fmt::join(results.keys, ","), fmt::join(statistics, ","));
  text += results.has_area ? fmt::format(",{},pareto\n", fmt::join(kAreaColumns, ",")) : "\n";

  for (const Result& point : results.points) {
    // A point without launches still has a row.
    for (std::size_t index = 0; index < std::max<std::size_t>(point.launches.size(), 1); ++index) {
      const bool launched = index < point.launches.size();
      std::vector<std::string> row;
      std::ranges::transform(point.values, std::back_inserter(row), csv_field);
      row.push_back(point.failure.empty() ? "ok" : csv_field("failed: " + point.failure));
      row.push_back(launched ? std::to_string(index + 1) : "");
      for (const std::string& name : statistics)
        row.push_back(launched ? cell(point.launches[index], name) : "");
      if (results.has_area) {
        for (const char* name : kAreaColumns) row.push_back(cell(point.area, name));
        row.emplace_back(point.on_front ? "true" : "false");
      }
      text += fmt::format("{}\n", fmt::join(row, ","));
    }
  }
  return text;
}

}  // namespace gyre::sweep
