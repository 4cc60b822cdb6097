#include "tools/sweep/sweep.h"

#include <fmt/format.h>

#include <ranges>
#include <set>

#include "support/files.h"
#include "tools/sweep/results.h"
#include "tools/sweep/runners.h"

namespace gyre::sweep {
namespace {

// As many as a job array of Slurm usually holds.
constexpr std::size_t kMostPoints = 1000;

struct Point {
  std::vector<std::string> values;
  DeviceOptions device;
};

std::vector<Point> cross(const std::vector<Point>& points, const std::string& key,
                         std::string_view list) {
  if (points.size() * (std::ranges::count(list, ',') + 1) > kMostPoints) {
    throw ConfigError(
        fmt::format("--vary gives more than {} points: split the sweep", kMostPoints));
  }
  std::vector<Point> product;
  for (const Point& point : points) {
    const std::size_t first = product.size();
    for (const auto letters : std::views::split(list, ',')) {
      Point next = point;
      const std::string setting = key + '=' + std::string(letters.begin(), letters.end());
      next.device.config = point.device.config.with(setting, "--vary");
      if (auto& cuda = next.device.cuda_config) cuda = cuda->with(setting, "--vary");
      next.values.push_back(std::visit([](const auto& value) { return fmt::to_string(value); },
                                       next.device.config.values().at(key)));
      if (std::ranges::count(std::span(product).subspan(first), next.values, &Point::values) != 0) {
        throw ConfigError(fmt::format("--vary has {} twice", setting));
      }
      product.push_back(std::move(next));
    }
  }
  return product;
}

std::vector<Point> list_points(const DeviceOptions& base, const Options& options,
                               std::vector<std::string>& keys) {
  std::vector<Point> points{{{}, base}};
  for (const std::string& varied : options.varied) {
    const std::size_t equals = varied.find('=');
    if (equals == std::string::npos || equals + 1 == varied.size() || varied.find(' ') < equals) {
      throw ConfigError(fmt::format("--vary {}: write it as KEY=A,B,...", varied));
    }
    const std::string key = varied.substr(0, equals);
    if (std::ranges::count(keys, key) != 0)
      throw ConfigError(fmt::format("--vary has {} twice", key));
    points = cross(points, keys.emplace_back(key), std::string_view(varied).substr(equals + 1));
  }
  return points;
}

Json launches_of(const Job& job) {
  return job.result().value_or(Json::object()).value("launches", Json::array());
}

class Sweep {
 public:
  Sweep(const DeviceOptions& base, const std::vector<std::string>& program, const Options& options)
      : options_(options),
        points_(list_points(base, options, keys_)),
        folder_(options.table.string() + ".points") {
    for (const Point& point : points_) {
      runs_.push_back(Job::for_program(folder_, point.device, program));
      std::vector<std::string> settings;
      settings.reserve(keys_.size());
      for (std::size_t key = 0; key < keys_.size(); ++key)
        settings.push_back(keys_[key] + '=' + point.values[key]);
      names_[runs_.back()] = fmt::to_string(fmt::join(settings, " "));
    }
  }

  Results run() {
    const FileLock lock(folder_ / "lock", [] {
      fmt::print(stderr, "gyre: waiting for another sweep with this table\n");
    });
    confirm_earlier_results();
    complete(runs_);
    // A CUDA program has a machine of its own, which only its statistics tell.
    for (std::size_t index = 0; options_.area && index < points_.size(); ++index) {
      areas_.push_back(Job::for_area(folder_, machine_of(index)));
      names_.try_emplace(areas_.back(), "area of " + names_.at(runs_[index]));
    }
    complete(areas_);
    return results();
  }

 private:
  [[nodiscard]] const Config& machine_of(std::size_t index) const {
    const DeviceOptions& device = points_[index].device;
    const bool cuda = runs_[index].result().value_or(Json::object()).value("api", "") == "cuda";
    return cuda && device.cuda_config ? *device.cuda_config : device.config;
  }

  // The program may read kernels or data that its command line does not name. Runs are
  // deterministic, so one point that comes out otherwise shows that something has changed.
  void confirm_earlier_results() {
    const std::vector<Job> kept = runs_[0].kin();
    const auto done = std::ranges::find_if(kept, &Job::succeeded);
    if (done == kept.end()) return;
    const auto outcome = [](const Job& job) {
      Json launches = launches_of(job);
      for (Json& launch : launches) launch.erase("host_seconds");
      return launches;
    };
    fmt::print(stderr,
               "gyre: {} of {} points are done; one runs again, to see that they still hold\n",
               std::ranges::count_if(runs_, &Job::succeeded), runs_.size());
    const Job trial = done->twin();
    execute({trial}, [](const Job&) {});
    if (trial.succeeded() && outcome(trial) == outcome(*done)) return;
    fmt::print(stderr, "gyre: the program or its input has changed, so the sweep starts afresh\n");
    // That point goes last, so that a kill in between changes nothing.
    for (const Job& job : kept | std::views::reverse) job.forget();
  }

  void complete(const std::vector<Job>& jobs) {
    std::vector<Job> left;
    for (std::set<Job> seen; const Job& job : jobs) {
      if (!job.succeeded() && seen.insert(job).second) left.push_back(job);
    }
    std::size_t done = 0;
    execute(left, [&](const Job& job) {
      const std::string failure = failure_of(job);
      fmt::print(stderr, "gyre: [{}/{}] {}{}\n", ++done, left.size(), names_.at(job),
                 failure.empty()
                     ? ""
                     : fmt::format(": failed with {}; see {}", failure, job.log().string()));
    });
  }

  void execute(const std::vector<Job>& jobs, const OnEnd& ended) const {
    for (const Job& job : jobs) job.forget();
    options_.slurm ? run_on_slurm(jobs, ended) : run_locally(jobs, options_.jobs, ended);
  }

  static std::string failure_of(const Job& job) {
    const std::optional<Json> result = job.result();
    return result ? result->value("failure", "") : "no result";
  }

  [[nodiscard]] Results results() const {
    Results all{keys_, {}, points_[0].device.backend != Backend::Model, options_.area};
    for (std::size_t index = 0; index < points_.size(); ++index) {
      Result point{points_[index].values, launches_of(runs_[index]), failure_of(runs_[index]),
                   Json::object()};
      for (const Json& launch : point.launches) {
        point.cost += launch.value(all.has_cycles ? "cycles" : "warp_instructions", 0.0);
        if (point.failure.empty() && launch.contains("fault")) point.failure = launch["fault"];
      }
      if (options_.area) {
        point.area = areas_[index].result().value_or(Json::object());
        if (point.failure.empty() && !areas_[index].succeeded()) point.failure = "synthesis";
      }
      all.points.push_back(std::move(point));
    }
    const auto measures = [](const Result& point) {
      return std::pair(point.cost, point.area.value("lut4_equivalents", 0));
    };
    for (Result& point : all.points) {
      const auto own = measures(point);
      point.on_front =
          point.failure.empty() && std::ranges::none_of(all.points, [&](const Result& rival) {
            const auto other = measures(rival);
            return rival.failure.empty() && other < own && other.second <= own.second;
          });
    }
    return all;
  }

  const Options& options_;
  std::vector<std::string> keys_;
  std::vector<Point> points_;
  std::filesystem::path folder_;
  std::vector<Job> runs_;   // For each point,
  std::vector<Job> areas_;  // and likewise.
  std::map<Job, std::string> names_;
};

}  // namespace

int run(const DeviceOptions& base, const std::vector<std::string>& program,
        const Options& options) {
  const std::filesystem::path plot = std::filesystem::path(options.table).replace_extension(".svg");
  if (plot == options.table) throw ConfigError("-o takes the table, such as sweep.csv");
  const Results results = Sweep(base, program, options).run();
  write_file(options.table, to_csv(results));
  write_file(plot, to_svg(results));
  const auto failed =
      std::ranges::count_if(results.points, [](auto& point) { return !point.failure.empty(); });
  fmt::print(
      stderr, "gyre: wrote {} and {}{}\n", options.table.string(), plot.string(),
      failed == 0 ? "" : fmt::format("; {} of {} points failed", failed, results.points.size()));
  return failed == 0 ? 0 : 1;
}

}  // namespace gyre::sweep
