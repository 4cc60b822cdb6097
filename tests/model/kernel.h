// Launches assembled code on any back end, straight through the link.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/model/launch.h"
#include "sim/model/registers.h"
#include "spec/counters.h"
#include "spec/link.h"

namespace gyre::test {

using sim::Id;
using sim::Word;

inline constexpr Word kData = spec::kGlobalStart;

// Memory holds the data, a gap, the arguments, the program window and the stacks, in that order.
struct Placement {
  Word data = kData;
  Word gap = 0;
  Word code = spec::kProgramStart;  // Within the program window.
};

struct Kernel {
  std::vector<Word> code{};
  std::vector<Word> data{};  // The global window ends with it.
  std::vector<Word> arguments{};
  Id group_size{1, 1, 1};
  Id groups{1, 1, 1};
  Id first_group{};
  Id first_item{};
  Word private_size = spec::kGranule;
  Word local_size = spec::kGranule;
  std::uint64_t limit = 0;
  Word texture_table = 0;
  Word textures = 0;
  Placement place{};
  Word entry = 0;  // In bytes from the first word of the code.

  // One writable granule of the program window follows the code, here.
  [[nodiscard]] Word variables() const;
  [[nodiscard]] sim::Registers registers() const;
  // What must be in device memory, by address.
  [[nodiscard]] std::map<Word, std::vector<Word>> image() const;
};

using Counters = std::array<Word, spec::kCounterNames.size()>;

struct Result {
  spec::Fault fault{};
  Word pc{};
  Word address{};
  Id item{};
  std::vector<Word> data{};
  Counters counters{};

  Word operator[](spec::Counter counter) const {
    return counters.at(static_cast<std::size_t>(counter));
  }
  [[nodiscard]] std::string describe_fault() const;
};

void start(Link& device, const Kernel& kernel);
Result finish(Link& device, const Kernel& kernel);
Result run(Link& device, const Kernel& kernel);

}  // namespace gyre::test
