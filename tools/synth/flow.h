// From the RTL to a placed and routed ECP5, as `gyre synth` and `gyre bitstream` both go.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>

#include "sim/rtl/sources.h"
#include "support/files.h"

namespace gyre::synth {

using Json = nlohmann::ordered_json;

enum class Mapping : std::uint8_t {
  Memories,  // Only RAMs and multipliers.
  Units,     // Each unit by itself, which leaves some constants unused.
  Whole,
};

class Flow {
 public:
  // `cells` are modules of the sources that stand for the ECP5's own.
  Flow(const Config& config, const std::vector<sim::SourceFile>& sources, std::string top,
       std::vector<std::string> cells = {});

  void synthesise(Mapping mapping);
  // As Verilog, after a synthesis of the whole.
  void save_netlist(const std::filesystem::path& file) const;
  // Tries placements until one meets the clock, and returns whether one did. The report is of the
  // fastest.
  bool route(int first_seed, const std::vector<std::string>& options);

  [[nodiscard]] const std::filesystem::path& folder() const { return scratch_.path(); }
  void save(const std::filesystem::path& report) const;
  void print() const;

 private:
  struct Placement {
    int seed;
    double mhz;
    bool finished;
  };

  void check_fits() const;
  Placement place(int seed, bool repairs, const std::vector<std::string>& options);

  TemporaryFolder scratch_;
  std::vector<std::string> files_;
  std::string top_;
  std::vector<std::string> cells_;
  std::uint32_t clock_mhz_;
  Json figures_;
  Json details_;
};

}  // namespace gyre::synth
