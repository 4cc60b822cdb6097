// A kernel binary: a RISC-V ELF file, and what a driver must know to launch its kernels.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace gyre::compiler {

// A pointer takes four bytes. For `Local`, the driver places the array after the kernel's own local
// memory and passes its address in the local window.
// An image is a handle, and a sampler its CLK_ bits.
enum class ArgumentKind : std::uint8_t {
  Value,
  Global,
  Constant,
  Local,
  ReadImage,
  WriteImage,
  Sampler
};

struct Argument {
  ArgumentKind kind{};
  std::uint32_t offset{};  // In the argument window.
  std::uint32_t size{};
  std::uint32_t pointee_alignment{};
  std::string name;
  std::string type_name;
  std::string type_qualifiers;  // Any of "const", "restrict" and "volatile", between spaces.
  std::string image_type;       // Such as "image2d_t", whatever the source calls it.
  std::vector<std::uint32_t> pointer_offsets{};  // Of the 64-bit pointers in a structure.
};

// Relative costs of a warp's shape in the first two dimensions of the range.
struct Locality {
  float row_cost{};        // Of each row that it spans,
  float column_cost{};     // and of each column.
  bool rows_share_data{};  // Work-items above each other touch the same addresses.
};

// What a kernel's stack gains if its calls can recurse.
inline constexpr std::uint32_t kRecursionStack = 4096;

struct Kernel {
  std::string name;  // As the source spells it, without parameters. Overloads share one.
  std::string symbol;
  std::uint32_t entry{};
  std::vector<Argument> arguments;
  std::uint32_t local_size{};    // Its own arrays, at the start of the local window.
  std::uint32_t private_size{};  // Stack, callees included.
  bool has_barrier{};
  bool sees_groups{};     // False if no result can depend on how the range is cut into groups.
  bool uniform_groups{};  // The group size has to divide the range.
  bool prints{};
  bool needs_32_lanes{};
  std::optional<std::array<std::uint32_t, 3>> required_group_size;
  std::string attributes;
  Locality locality;
};

enum class BinaryKind : std::uint8_t { Object, Library, Executable };

struct Binary {
  BinaryKind kind{};
  std::vector<Kernel> kernels;
  // The program window from spec::kProgramStart on; zeros follow up to `program_end`.
  std::vector<std::byte> image;
  std::uint32_t read_only_end{};  // Both are multiples of spec::kGranule.
  std::uint32_t program_end{};
  std::uint32_t variables_size{};                // Of the program-scope variables in global memory.
  std::vector<std::byte> file;                   // All of it, for its debug information.
  std::map<std::string, std::uint32_t> symbols;  // The addresses of the global ones.

  // Zero outside the image.
  [[nodiscard]] std::uint32_t word_at(std::uint32_t address) const;
};

struct InvalidBinary : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws InvalidBinary for a file that is damaged or from a newer release.
Binary read_binary(std::span<const std::byte> file);

}  // namespace gyre::compiler
