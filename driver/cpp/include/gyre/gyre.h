// Gyre from plain C++17: link with -lgyre. Each call has finished when it returns, and throws a
// std::exception that names the cause if it fails.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#pragma GCC visibility push(default)
namespace gyre {

// Bytes of device memory, which its copies share.
class Memory {
 public:
  explicit Memory(std::size_t size);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::uint32_t address() const { return *address_; }
  void read(void* into, std::size_t size, std::size_t offset = 0) const;
  void write(const void* from, std::size_t size, std::size_t offset = 0) const;

 private:
  std::size_t size_;
  std::shared_ptr<const std::uint32_t> address_;
};

template <class T>
class Buffer : public Memory {
 public:
  static_assert(std::is_trivially_copyable_v<T>);

  explicit Buffer(const std::vector<T>& values) : Memory(values.size() * sizeof(T)) {
    write(values.data(), size());
  }
  // Of zeros.
  explicit Buffer(std::size_t count) : Buffer(std::vector<T>(count)) {}

  [[nodiscard]] std::vector<T> values() const {
    std::vector<T> all(size() / sizeof(T));
    read(all.data(), size());
    return all;
  }
};

// As an argument, this many bytes of local memory for each work-group.
struct Local {
  std::size_t size;
};

// One to three sizes.
struct Extent {
  Extent(std::uint32_t x) : sizes{x, 1, 1}, dimensions(1) {}
  Extent(std::uint32_t x, std::uint32_t y) : sizes{x, y, 1}, dimensions(2) {}
  Extent(std::uint32_t x, std::uint32_t y, std::uint32_t z) : sizes{x, y, z}, dimensions(3) {}

  std::array<std::uint32_t, 3> sizes;
  std::uint32_t dimensions;
};

struct Grid {
  Extent items;
  std::optional<Extent> group{};  // The driver chooses if this is left out.
};

// The kernels of a binary, from `gyre cc` or the GNU toolchain.
class Program {
 public:
  explicit Program(const std::filesystem::path& binary);

  // An argument is a Memory, a Local or a plain value. Returns the cycles, unless on the model.
  template <class... Values>
  std::optional<std::uint64_t> run(const std::string& kernel, const Grid& grid,
                                   const Values&... arguments) {
    return launch(kernel, grid, {describe(arguments)...});
  }

 private:
  struct Argument {
    const Memory* memory;
    const void* value;  // Null for local memory.
    std::size_t size;
  };

  template <class Value>
  static Argument describe(const Value& value) {
    if constexpr (std::is_base_of_v<Memory, Value>) {
      return {&value, nullptr, value.size()};
    } else if constexpr (std::is_same_v<Value, Local>) {
      return {nullptr, nullptr, value.size};
    } else {
      static_assert(std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value>,
                    "a kernel cannot reach the host's memory: pass a gyre::Buffer");
      return {nullptr, &value, sizeof value};
    }
  }

  std::optional<std::uint64_t> launch(const std::string& name, const Grid& grid,
                                      std::initializer_list<Argument> arguments);

  std::shared_ptr<void> module_;  // The driver's.
};

}  // namespace gyre
#pragma GCC visibility pop
