// What the host's registers say about a launch: its work-items, and the addresses they may use.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/model/instruction.h"
#include "sim/model/memory.h"
#include "sim/model/registers.h"

namespace gyre {
class Config;
}

namespace gyre::sim {

using Id = std::array<Word, 3>;

// Thrown when a thread faults.
struct Fault {
  spec::Fault cause{};
  Word pc{};
  Word address{};
  Id item{};
};

struct Shape {
  explicit Shape(const Config& config);

  unsigned cores;
  unsigned warps;
  unsigned lanes;
  Word local_bytes;
  Word texture_bytes;  // 0 without a texture unit.
};

enum class Window : std::uint8_t { Program, Global, Private, Local, Arguments };

// The only window in which an address can be valid.
constexpr Window window_of(Word address) {
  if (address < spec::kGlobalStart) return Window::Program;
  if (address < spec::kPrivateStart) return Window::Global;
  if (address < spec::kPrivateEnd) return Window::Private;
  return address < spec::kLocalEnd ? Window::Local : Window::Arguments;
}

// Each thread or group has its own private and local window. The others are in device memory.
constexpr bool is_in_memory(Window window) {
  return window != Window::Private && window != Window::Local;
}

struct Extent {
  Word start;
  Word size;
  Word writable_start;
  Word in_memory;  // Where `start` is in device memory, if it is.

  [[nodiscard]] constexpr bool allows(Word address, bool write) const {
    const Word first = write ? writable_start : start;
    return address - first < start + size - first;
  }
};

struct Launch {
  // Throws std::invalid_argument for registers that the machine cannot run.
  Launch(const Shape& machine, const Registers& registers, const Memory& memory);

  [[nodiscard]] const Extent& extent(Window window) const {
    return extents[static_cast<std::size_t>(window)];
  }
  [[nodiscard]] Word in_memory(Word address) const {
    const Extent& window = extent(window_of(address));
    return window.in_memory + address - window.start;
  }
  [[nodiscard]] spec::Fault check_access(Word address, unsigned size, bool write) const;

  // Groups and the items of a group are both counted through x first.
  [[nodiscard]] Id group_id(std::uint64_t index) const;
  [[nodiscard]] Id local_id(Word index) const;
  [[nodiscard]] Word global_id(unsigned axis, Word group, Word local) const {
    return first_item[axis] + (group - first_group[axis]) * group_size[axis] + local;
  }
  [[nodiscard]] Id global_id(const Id& group, Word index) const;

  Shape shape;
  Word entry;
  Id group_size;
  Id first_group;
  Id last_group;
  Id first_item;
  Word group_items = 1;
  std::uint64_t groups = 1;
  std::uint64_t limit;  // Of warp instructions.
  std::array<Extent, 5> extents{};
  Word texture_table;
  Word textures;
};

}  // namespace gyre::sim
