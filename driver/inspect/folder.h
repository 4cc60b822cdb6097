// The folder in which a tool's command and its inspector meet, and the kernels' sources.
#pragma once

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "support/files.h"

namespace gyre::driver {

// It has a line for each of the sanitizer's findings, in every process, and exists after a launch.
inline constexpr const char* kFindingsFile = "findings";
// The first process that launches a kernel listens for GDB there.
inline constexpr const char* kDebuggerSocket = "socket";

// The driver has put sources that came as strings in the tool's folder. Empty if there is none.
inline std::vector<std::string> source_lines(const std::filesystem::path& folder,
                                             const std::string& file) {
  const std::filesystem::path path =
      exists(folder / file) ? folder / file : std::filesystem::path(file);
  std::vector<std::string> lines;
  if (!is_regular_file(path)) return lines;
  std::istringstream text(read_file(path));
  for (std::string line; std::getline(text, line);) {
    lines.push_back(line.substr(0, line.find_last_not_of("\r \t") + 1));
  }
  return lines;
}

// One of them, without its indentation.
inline std::string source_line(const std::vector<std::string>& lines, int number) {
  if (number < 1 || number > std::ssize(lines) || lines[number - 1].empty()) return "";
  return lines[number - 1].substr(lines[number - 1].find_first_not_of(" \t"));
}

}  // namespace gyre::driver
