// Where each instruction of a kernel binary comes from, by its line tables and symbols.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>

namespace gyre::compiler {

struct Place {
  std::string file;  // For code without lines, such as a built-in, the name of its function.
  int line = 0;      // 0 there.

  // As in "program.cl:12".
  [[nodiscard]] std::string text() const;
  auto operator<=>(const Place&) const = default;
};

class SourceMap {
 public:
  explicit SourceMap(std::span<const std::byte> binary);

  [[nodiscard]] const Place& at(std::uint32_t pc) const;

 private:
  std::map<std::uint32_t, Place> places_;  // Each holds up to the next.
};

}  // namespace gyre::compiler
