#include "compiler/client/printf.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstring>
#include <optional>
#include <string_view>

#include "spec/spec.h"

namespace gyre::compiler {
namespace {

using Bytes = std::span<const std::byte>;
constexpr std::size_t kWord = 4;

// Removes up to `count` bytes from the front.
Bytes take(Bytes& from, std::size_t count) {
  const Bytes taken = from.first(std::min(count, from.size()));
  from = from.subspan(taken.size());
  return taken;
}

std::uint64_t to_integer(Bytes bytes) {
  std::uint64_t value = 0;
  std::copy_n(bytes.begin(), std::min(bytes.size(), sizeof value),
              reinterpret_cast<std::byte*>(&value));
  return value;
}

// Removes the leading characters that are in `set`.
std::string_view take_any(std::string_view& from, std::string_view set) {
  const std::string_view taken = from.substr(0, from.find_first_not_of(set));
  from.remove_prefix(taken.size());
  return taken;
}

template <typename Value>
std::string c_format(const std::string& format, Value value) {
  std::string text(std::max(std::snprintf(nullptr, 0, format.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
  return text;
}

struct Directive {
  std::string style;  // The percent sign, flags, width and precision.
  std::size_t elements = 1;
  std::string_view length;
  char conversion{};
};

constexpr std::string_view kDigits = "0123456789";

// A width or precision. A star stands for the record's next argument.
std::string take_number(std::string_view& format, Bytes& record) {
  if (take_any(format, "*").empty()) return std::string(take_any(format, kDigits).substr(0, 4));
  const std::size_t size = to_integer(take(record, kWord));
  return std::to_string(std::clamp(static_cast<int>(to_integer(take(record, size))), -9999, 9999));
}

// `format` starts after the percent sign.
Directive take_directive(std::string_view& format, Bytes& record) {
  Directive directive{"%", 1, {}, '\0'};
  directive.style += take_any(format, "-+ #0");
  directive.style += take_number(format, record);
  if (!take_any(format, ".").empty()) {
    const std::string precision = take_number(format, record);
    if (!precision.starts_with('-')) directive.style += "." + precision;
  }
  if (!take_any(format, "v").empty()) {
    directive.elements = std::stoul("0" + std::string(take_any(format, kDigits).substr(0, 2)));
  }
  directive.length = take_any(format, "hlz");
  if (!format.empty()) {
    directive.conversion = format.front();
    format.remove_prefix(1);
  }
  return directive;
}

std::optional<std::string> format_element(const Directive& directive, Bytes bytes, Bytes image) {
  const char conversion = directive.conversion;
  const auto is_one_of = [&](std::string_view set) { return set.find(conversion) != set.npos; };
  const std::uint64_t bits = to_integer(bytes);
  if (is_one_of("aAeEfFgG")) {
    const double value = bytes.size() == sizeof(double)
                             ? std::bit_cast<double>(bits)
                             : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return c_format(directive.style + conversion, value);
  }
  if (is_one_of("diouxX")) {
    const std::size_t size = directive.length == "hh"  ? 1
                             : directive.length == "h" ? 2
                                                       : bytes.size();
    const auto unused = 64 - 8 * size;
    const std::string format = directive.style + "ll" + conversion;
    return is_one_of("di") ? c_format(format, static_cast<long long>(bits << unused) >> unused)
                           : c_format(format, bits << unused >> unused);
  }
  if (conversion == 'c') return c_format(directive.style + 'c', static_cast<int>(bits));
  if (conversion == 'p') return c_format(directive.style + 'p', reinterpret_cast<void*>(bits));
  if (conversion != 's') return std::nullopt;
  return c_format(directive.style + 's', string_at(bits, image).value_or("(null)").c_str());
}

std::optional<std::string> format_argument(const Directive& directive, Bytes& record, Bytes image) {
  const std::size_t size = to_integer(take(record, kWord));
  Bytes argument = take(record, size);
  take(record, -size % kWord);
  const std::size_t element_size = argument.size() / std::bit_ceil(directive.elements);
  if (element_size == 0 || element_size > sizeof(std::uint64_t)) return std::nullopt;
  std::string text;
  for (std::size_t index = 0; index < directive.elements; ++index) {
    const auto element = format_element(directive, take(argument, element_size), image);
    if (!element) return std::nullopt;
    text += (index == 0 ? "" : ",") + *element;
  }
  return text;
}

std::string format_record(Bytes record, Bytes image) {
  const std::string whole = string_at(to_integer(take(record, kWord)), image).value_or("");
  std::string text;
  for (std::string_view format = whole; !format.empty();) {
    const std::string_view start = format;
    format.remove_prefix(1);
    if (start.front() != '%') {
      text += start.front();
    } else if (const Directive directive = take_directive(format, record);
               directive.conversion == '%') {
      text += '%';
    } else {
      text += format_argument(directive, record, image)
                  .value_or(std::string(start.substr(0, start.size() - format.size())));
    }
  }
  return text;
}

}  // namespace

std::optional<std::string> string_at(std::uint32_t address, Bytes image) {
  if (address < spec::kProgramStart) return std::nullopt;
  take(image, address - spec::kProgramStart);
  return std::string(reinterpret_cast<const char*>(image.data()),
                     std::ranges::find(image, std::byte{}) - image.begin());
}

std::string format_printf(Bytes buffer, Bytes image) {
  take(buffer, kPrintfHeaderSize);
  std::string text;
  while (true) {
    const std::size_t size = to_integer(take(buffer, kWord));
    if (size <= kWord) return text;
    text += format_record(take(buffer, size - kWord), image);
  }
}

}  // namespace gyre::compiler
