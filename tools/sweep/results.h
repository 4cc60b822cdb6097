// What a sweep has found, as a table and as a plot.
#pragma once

#include <string>
#include <vector>

#include "tools/sweep/point.h"

namespace gyre::sweep {

struct Result {
  std::vector<std::string> values;  // Of the varied keys.
  Json launches;
  std::string failure;    // Empty if there was none.
  Json area;              // Empty unless it was measured.
  double cost = 0;        // Cycles, or on the model warp instructions, over all launches.
  bool on_front = false;  // No other point is as small and as fast, and better in one.
};

struct Results {
  std::vector<std::string> keys;
  std::vector<Result> points;  // The last key changes fastest.
  bool has_cycles;
  bool has_area;
};

std::string to_csv(const Results& results);
std::string to_svg(const Results& results);

}  // namespace gyre::sweep
