// Draws from the table of keys, so that a new parameter of the RTL is varied without a change here.
#include "tests/model/configurations.h"

#include <fmt/format.h>

#include "spec/keys.h"
#include "tests/model/dice.h"

namespace gyre::test {
namespace {

// Larger machines take too long to build and to run for many to be tried. The presets cover some.
bool is_small(const Config& config) {
  const sim::Word cores = config.number("cores");
  return cores * std::max(config.number("lanes"), 2U) <= 8 && cores * config.number("warps") <= 12;
}

Config::Value random_value(Dice& dice, const spec::Key& key) {
  if (!key.values.empty()) return dice.pick(key.values);
  if (key.or_zero && dice.one_in(2)) return 0;
  // Small caches are the ones that overflow.
  if (key.power_of_two) return key.min << dice.below(3);
  const std::int64_t steps = (key.max - key.min) / key.multiple_of;
  return key.min + key.multiple_of * dice.below(std::min<std::int64_t>(steps, 64) + 1);
}

Config draw(Dice& dice) {
  Config config;
  for (const spec::Key& key : spec::keys()) {
    const bool times_memory = key.name.starts_with("memory.") && key.name != "memory.size";
    if (key.parameter.empty() && !times_memory) continue;
    const auto setting = [&](const auto& value) { return fmt::format("{}={}", key.name, value); };
    config = config.with(std::visit(setting, random_value(dice, key)), "--shape");
  }
  return config;
}

}  // namespace

Config random_config(sim::Word seed, const std::vector<std::string>& overrides) {
  Dice dice(seed);
  Config config = draw(dice);
  while (!is_small(config)) config = draw(dice);
  for (const std::string& setting : overrides) config = config.with(setting, "--set");
  return config;
}

}  // namespace gyre::test
