// The sanitizer's checks that an access stays inside what it may reach.
#pragma once

#include <optional>
#include <string>

#include "compiler/client/hints.h"
#include "driver/core/launch.h"

namespace gyre::driver {

struct Trespass {
  std::string_view kind;
  std::string_view object;  // Such as "a local array". Empty for none.
  std::string_view name{};
  std::int64_t offset{};
  std::uint32_t size{};

  [[nodiscard]] std::string text(unsigned bytes) const;
};

class BoundsChecker {
 public:
  explicit BoundsChecker(const Allocator& allocator) : allocator_(allocator) {}

  void start(const Launch& launch);

  static std::optional<Trespass> in_array(compiler::HintedAccess access, std::uint32_t offset,
                                          std::uint32_t size);
  std::optional<Trespass> through_argument(compiler::HintedAccess access, std::uint32_t base,
                                           std::uint32_t address);
  // For a global address whose origin is unknown.
  std::optional<Trespass> in_any_buffer(std::uint32_t address, unsigned bytes, bool writes);

 private:
  const Block* block_at(std::uint32_t address);

  const Allocator& allocator_;
  std::vector<Bounds> arguments_;
  std::array<Block, 8> recent_{};
  std::size_t oldest_ = 0;
};

}  // namespace gyre::driver
