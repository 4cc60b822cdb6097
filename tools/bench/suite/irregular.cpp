// Hosts for irregular.cl.
#include <algorithm>
#include <array>
#include <numeric>
#include <queue>

#include "tools/bench/suite/workload.h"

namespace gyre::bench {
namespace {

using std::size_t;

// A square matrix's or a graph's shape, in compressed sparse rows.
struct Pattern {
  std::vector<int> starts{0};
  std::vector<int> columns;
};

// Rows of 1 to 15 entries in random places.
Pattern random_pattern(Trial& trial, size_t rows) {
  Pattern pattern;
  for (size_t row = 0; row < rows; ++row) {
    auto columns = trial.integers<int>(1 + trial.below(15), rows);
    std::ranges::sort(columns);
    pattern.columns.insert(pattern.columns.end(), columns.begin(), columns.end());
    pattern.starts.push_back(cl_int(pattern.columns.size()));
  }
  return pattern;
}

Demand spmv(Trial& trial) {
  const size_t n = trial.size(1024, 16384);
  const auto [starts, columns] = random_pattern(trial, n);
  const auto values = trial.floats(columns.size());
  const auto x = trial.floats(n);
  const auto y = trial.zeros(n);
  trial.launch(
      "spmv", {{n}},
      {trial.upload(starts), trial.upload(columns), trial.upload(values), trial.upload(x), y});

  std::vector<double> expected(n);
  for (size_t row = 0; row < n; ++row) {
    for (int i = starts[row]; i < starts[row + 1]; ++i) expected[row] += values[i] * x[columns[i]];
  }
  trial.expect_close(y, expected);
  return {.flops = 2 * values.size(), .words = (2 * values.size()) + (3 * n)};
}

Demand bfs(Trial& trial) {
  const size_t n = trial.size(1024, 16384);
  const Pattern graph = random_pattern(trial, n);
  std::vector<int> expected(n, -1);
  expected[0] = 0;
  const auto starts = trial.upload(graph.starts);
  const auto edges = trial.upload(graph.columns);
  auto levels = trial.upload(expected);
  auto next_levels = trial.upload(expected);
  const auto deepest = trial.zeros<int>(1);
  for (int level = 0; level == trial.download(deepest)[0]; ++level) {
    trial.launch("bfs", {{n}}, {level, starts, edges, levels, next_levels, deepest});
    std::swap(levels, next_levels);
  }

  for (std::queue<int> frontier({0}); !frontier.empty(); frontier.pop()) {
    const int node = frontier.front();
    for (int i = graph.starts[node]; i < graph.starts[node + 1]; ++i) {
      const int next = graph.columns[i];
      if (expected[next] >= 0) continue;
      expected[next] = expected[node] + 1;
      frontier.push(next);
    }
  }
  trial.expect_equal(levels, expected);
  return {.words = edges.count + (3 * n)};
}

Demand histogram(Trial& trial) {
  constexpr size_t kItems = 256;
  const size_t n = trial.size(16384, 262144);
  // The sum of two dice: like an image's, the middle bins are the busy ones.
  auto bytes = trial.integers<cl_uchar>(n, 128);
  for (cl_uchar& byte : bytes) byte += trial.below(129);
  const auto bins = trial.zeros<cl_uint>(256);
  trial.launch("histogram", {{trial.size(kItems, 16 * kItems)}, {trial.group()}},
               {cl_int(n), trial.upload(bytes), bins});

  std::vector<cl_uint> expected(bins.count);
  for (const cl_uchar byte : bytes) ++expected[byte];
  trial.expect_equal(bins, expected);
  return {.words = (n / 4) + bins.count};
}

Demand scan(Trial& trial) {
  const size_t n = trial.size(4096, 65536);
  const size_t group = trial.group();
  if (group == 1) throw std::runtime_error("scan needs work-groups of at least four items");
  auto expected = trial.integers<cl_uint>(n, 1000);
  // Each level holds the totals of the groups of the one before.
  std::vector levels{trial.upload(expected)};
  while (levels.back().count > 1) {
    const auto values = levels.back();
    levels.push_back(trial.zeros<cl_uint>((values.count + group - 1) / group));
    trial.launch("scan_groups", {{levels.back().count * group}, {group}},
                 {cl_int(values.count), values, levels.back()});
  }
  for (size_t i = levels.size() - 2; i > 0; --i) {
    trial.launch("scan_carry", {{levels[i - 1].count}}, {levels[i - 1], levels[i]});
  }

  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  trial.expect_equal(levels[0], expected);
  return {.words = 2 * n};
}

Demand sort(Trial& trial) {
  const size_t n = trial.size(512, 8192);
  auto expected = trial.integers<cl_uint>(n, ~0U);
  const auto keys = trial.upload(expected);
  for (int run = 2; run <= cl_int(n); run *= 2) {
    for (int stride = run / 2; stride > 0; stride /= 2) {
      trial.launch("sort", {{n / 2}}, {run, stride, keys});
    }
  }

  std::ranges::sort(expected);
  trial.expect_equal(keys, expected);
  return {.words = 2 * n};
}

Demand kmeans(Trial& trial) {
  const size_t n = trial.size(512, 4096);
  const size_t features = trial.size(8, 16);
  const size_t clusters = trial.size(8, 16);
  const auto points = trial.floats(features * n);
  const auto centres = trial.floats(clusters * features);
  const auto nearest = trial.zeros<int>(n);
  trial.launch(
      "kmeans", {{n}},
      {cl_int(features), cl_int(clusters), trial.upload(points), trial.upload(centres), nearest});

  const std::vector<int> results = trial.download(nearest);
  for (size_t point = 0; point < n; ++point) {
    std::vector<double> distances(clusters);
    for (size_t i = 0; i < centres.size(); ++i) {
      const double offset = points[(i % features * n) + point] - centres[i];
      distances[i / features] += offset * offset;
    }
    // Rounding may break a near tie either way.
    const size_t chosen = results[point];
    trial.expect(chosen < clusters && distances[chosen] <= std::ranges::min(distances) + 1e-5);
  }
  return {.flops = 3 * n * centres.size(), .words = points.size() + centres.size() + n};
}

Demand crc32(Trial& trial) {
  const size_t n = trial.size(512, 4096);
  const size_t length = trial.size(16, 32);
  const auto messages = trial.integers<cl_uchar>(n * length, 256);
  const auto sums = trial.zeros<cl_uint>(n);
  trial.launch("crc32", {{n}}, {cl_int(length), trial.upload(messages), sums});

  std::array<cl_uint, 256> table{};
  std::iota(table.begin(), table.end(), 0);
  for (cl_uint& entry : table) {
    for (int bit = 0; bit < 8; ++bit) entry = (entry / 2) ^ (entry % 2 * 0xEDB88320U);
  }
  std::vector<cl_uint> expected(n);
  for (size_t i = 0; i < messages.size(); ++i) {
    cl_uint& sum = expected[i / length];
    sum = ~(table[(~sum ^ messages[i]) % 256] ^ (~sum / 256));
  }
  trial.expect_equal(sums, expected);
  return {.words = (messages.size() / 4) + n};
}

}  // namespace

Family irregular_family() {
  return {"irregular.cl",
          {{"spmv", spmv},
           {"bfs", bfs},
           {"histogram", histogram},
           {"scan", scan},
           {"sort", sort},
           {"kmeans", kmeans},
           {"crc32", crc32}}};
}

}  // namespace gyre::bench
