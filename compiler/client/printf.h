// The host's half of a kernel's `printf`: it turns the records that threads left into text.
//
// The buffer is made of little-endian words. The first counts the bytes used and the second is the
// capacity. Records follow, up to one whose size is 0:
//   its size in bytes, the address of the format, and per argument its size and its padded bytes.
// A string is its address in the program window. A floating-point element takes 4 or 8 bytes, and
// a vector of three takes the room of four.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace gyre::compiler {

// A launch starts with a zeroed buffer whose first word holds this.
inline constexpr std::uint32_t kPrintfHeaderSize = 8;

// `image` is Binary::image.
std::optional<std::string> string_at(std::uint32_t address, std::span<const std::byte> image);

// A directive that lacks a fitting argument is printed as it stands.
std::string format_printf(std::span<const std::byte> buffer, std::span<const std::byte> image);

}  // namespace gyre::compiler
