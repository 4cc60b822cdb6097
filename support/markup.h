// Keeps users' text from being read as anything else.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace gyre {

// For XML, SVG and HTML.
inline std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    const bool special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    escaped += special ? fmt::format("&#{};", int{letter}) : std::string{letter};
  }
  return escaped;
}

// A spreadsheet would run a field that starts like a formula, so that gets an apostrophe.
inline std::string csv_field(std::string_view text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field.find_first_of("\",\r\n") == std::string::npos ? field : '"' + field + '"';
}

}  // namespace gyre
