// A sweep as SVG: a line over the last key for each combination of the others, and with area a
// second panel, of cycles over area.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/markup.h"
#include "tools/sweep/results.h"

namespace gyre::sweep {
namespace {

constexpr double kLeft = 90, kRight = 620, kTop = 20, kBottom = 320, kPanel = 380, kWidth = 900;
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                              "#e69f00", "#56b4e9", "#333333"};
constexpr std::array kDashes{"none", "7 3", "2 3"};

std::string label(double x, double y, std::string_view text, const char* anchor = "middle") {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                     escape_markup(text));
}

std::string line(const std::string& points, std::string_view colour,
                 std::string_view dashes = "none") {
  return fmt::format(
      "<polyline points='{}' fill='none' stroke='{}' stroke-width='1.5' stroke-dasharray='{}'/>\n",
      points, colour, dashes);
}

std::string at(double x, double y) { return fmt::format("{:.1f},{:.1f} ", x, y); }

// From 0 to a round number.
struct Axis {
  explicit Axis(double most) {
    step = std::pow(10, std::floor(std::log10(std::max(most, 2.0) / 2)));
    if (most / step > 8) step *= most / step > 15 ? 5 : 2;
    steps = std::max(1, static_cast<int>(std::ceil(most / step)));
  }
  [[nodiscard]] double place(double value, double from, double to) const {
    return from + (to - from) * value / (step * steps);
  }

  double step;
  int steps;
};

class Plot {
 public:
  explicit Plot(const Results& results)
      : results_(results), cost_(std::ranges::max(results.points, {}, &Result::cost).cost) {
    const auto others = [](const Result& point) {
      return std::vector(point.values.begin(), point.values.end() - 1);
    };
    columns_ = std::ranges::count(results.points, others(results.points[0]), others);
  }

  [[nodiscard]] std::size_t series() const { return results_.points.size() / columns_; }

  [[nodiscard]] std::string over_last_key() const {
    const auto x = [&](std::size_t index) {
      return kLeft + (kRight - kLeft) * (index % columns_ + 0.5) / columns_;
    };
    std::string svg = frame(results_.keys.back());
    std::vector<std::string> lines(series());
    for (std::size_t index = 0; const Result& point : results_.points) {
      if (index < columns_) svg += label(x(index), kBottom + 18, point.values.back());
      if (point.failure.empty()) {
        lines[index / columns_] += at(x(index), y(point));
        svg += dot(index, x(index));
      }
      ++index;
    }
    for (std::size_t one = 0; one < series(); ++one) {
      const char* colour = kColours[one % kColours.size()];
      const char* dashes = kDashes[one / kColours.size() % kDashes.size()];
      const double key = kTop + 18.0 * one;
      svg += line(lines[one], colour, dashes);
      if (results_.keys.size() == 1) continue;
      svg += line(at(kRight + 12, key) + at(kRight + 36, key), colour, dashes) +
             label(kRight + 42, key + 4, settings(results_.points[one * columns_], 1), "start");
    }
    return svg;
  }

  [[nodiscard]] std::string over_area() const {
    const auto luts = [](const Result& point) { return point.area.value("lut4_equivalents", 0.0); };
    const Axis area(luts(std::ranges::max(results_.points, {}, luts)));
    std::string svg = frame("LUT4 equivalents; the line is the Pareto front");
    for (int tick = 0; tick <= area.steps; ++tick) {
      svg += label(area.place(tick * area.step, kLeft, kRight), kBottom + 18,
                   fmt::format("{:.0f}", tick * area.step));
    }
    std::map<double, const Result*> front;
    for (std::size_t index = 0; const Result& point : results_.points) {
      const double x = area.place(luts(point), kLeft, kRight);
      if (point.failure.empty()) svg += dot(index, x);
      if (point.on_front) front[x] = &point;
      ++index;
    }
    std::string points;
    for (double key = kTop; const auto& [x, point] : front) {
      points += at(x, y(*point));
      svg += label(kRight + 12, key += 18, settings(*point, 0), "start");
    }
    return svg + label(kRight + 12, kTop, "On the front, from the left:", "start") +
           line(points, "#888");
  }

 private:
  [[nodiscard]] double y(const Result& point) const {
    return cost_.place(point.cost, kBottom, kTop);
  }

  [[nodiscard]] std::string settings(const Result& point, std::size_t left_out) const {
    std::vector<std::string> all;
    for (std::size_t key = 0; key + left_out < results_.keys.size(); ++key) {
      all.push_back(results_.keys[key] + '=' + point.values[key]);
    }
    return fmt::to_string(fmt::join(all, ", "));
  }

  [[nodiscard]] std::string dot(std::size_t index, double x) const {
    const Result& point = results_.points[index];
    return fmt::format(
        "<circle cx='{:.1f}' cy='{:.1f}' r='4' fill='{}'><title>{}: {:.0f}</title></circle>\n", x,
        y(point), kColours[index / columns_ % kColours.size()], escape_markup(settings(point, 0)),
        point.cost);
  }

  [[nodiscard]] std::string frame(std::string_view across) const {
    std::string svg =
        label((kLeft + kRight) / 2, kBottom + 40, across) + "<g transform='rotate(-90)'>" +
        label(-(kTop + kBottom) / 2, 16, results_.has_cycles ? "cycles" : "warp instructions") +
        "</g>\n";
    for (int tick = 0; tick <= cost_.steps; ++tick) {
      const double height = cost_.place(tick * cost_.step, kBottom, kTop);
      svg += line(at(kLeft, height) + at(kRight, height), "#e4e7ec") +
             label(kLeft - 6, height + 4, fmt::format("{:.0f}", tick * cost_.step), "end");
    }
    return svg;
  }

  const Results& results_;
  Axis cost_;
  std::size_t columns_;
};

}  // namespace

std::string to_svg(const Results& results) {
  const Plot plot(results);
  const double first = std::max(kPanel, kTop + 18.0 * plot.series());
  const std::string second =
      results.has_area
          ? fmt::format("<g transform='translate(0 {})'>{}</g>\n", first, plot.over_area())
          : "";
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' font-family='sans-serif' "
      "font-size='12'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{}{}</svg>\n",
      kWidth + 60.0 * results.keys.size(), first + (results.has_area ? kPanel : 0),
      plot.over_last_key(), second);
}

}  // namespace gyre::sweep
