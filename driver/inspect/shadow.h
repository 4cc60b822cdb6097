// What the sanitizer remembers of each word of memory: who wrote it last, and who has read it
// since.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace gyre::driver {

struct Touch {
  static constexpr unsigned kIndexBits = 10;  // A work-group holds at most 1,024 items.

  std::uint32_t thread;  // The work-group's number in order of start, then the index within it.
  std::uint32_t time;    // 0 for never.
  std::uint32_t pc : 31;
  std::uint32_t atomic : 1;

  [[nodiscard]] std::uint32_t group() const { return thread >> kIndexBits; }
  [[nodiscard]] std::uint32_t index() const { return thread % (1U << kIndexBits); }
};

struct Cell {
  // The latest, and one by another thread that it did not race with: both were atomic, or the same.
  std::array<Touch, 2> writes;
  std::uint32_t written;  // The value.
  // Of the first reader and the latest other one, at least one is not the next writer.
  std::array<Touch, 2> reads;
};

// A page has a cell for each word until something accesses less, and then one for each byte.
class ShadowMemory {
 public:
  // Calls `visit(cell, offset, bytes)` for each cell of an aligned access.
  [[gnu::always_inline]] void for_cells(std::uint32_t address, unsigned size, auto visit) {
    const std::uint32_t number = address / kPageBytes;
    if (number >= pages_.size()) pages_.resize(number + 1);
    std::vector<Cell>& page = pages_[number];
    if (page.size() != kPageBytes && (page.empty() || size < 4)) refine(page, size);
    const std::uint32_t at = address % kPageBytes;
    if (page.size() != kPageBytes) return visit(page[at / 4], 0U, 4U);
    for (unsigned offset = 0; offset < size; ++offset) visit(page[at + offset], offset, 1U);
  }

  void clear() { pages_.clear(); }

 private:
  static constexpr std::uint32_t kPageBytes = 2048;

  [[gnu::noinline]] static void refine(std::vector<Cell>& page, unsigned size) {
    std::vector<Cell> finer(size < 4 ? kPageBytes : kPageBytes / 4);
    for (std::size_t byte = 0; byte < 4 * page.size(); ++byte) {
      finer[byte] = page[byte / 4];
      finer[byte].written = finer[byte].written >> byte % 4 * 8 & 0xff;
    }
    page = std::move(finer);
  }

  std::vector<std::vector<Cell>> pages_;
};

}  // namespace gyre::driver
