// What a driver must know of a SPIR-V module before it is compiled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gyre::compiler {

class SpirvModule {
 public:
  // Throws InvalidBinary unless it starts as SPIR-V does, in either byte order.
  explicit SpirvModule(std::string_view bytes);

  // Why this is not a whole module of kernels, or empty. It belongs in the log of a build.
  [[nodiscard]] const std::string& flaw() const { return flaw_; }

  // Of the specialisation constant with that id, if there is one. A Boolean takes one byte.
  [[nodiscard]] std::optional<std::size_t> constant_size(std::uint32_t id) const;
  void specialise(std::uint32_t id, std::span<const std::byte> value);

  [[nodiscard]] std::string bytes() const;

 private:
  struct Scalar {
    std::size_t size;
    bool is_signed;
  };
  struct Constant {
    std::size_t start;  // Of its instruction, in words.
    Scalar type;
  };

  std::string scan();

  std::vector<std::uint32_t> words_;
  std::multimap<std::uint32_t, Constant> constants_;
  std::string tail_;  // Less than a word.
  std::string flaw_;
};

}  // namespace gyre::compiler
