// Whole files, locks and temporary folders. Each call throws an error that names the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/descriptor.h"

namespace gyre {

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = std::string::npos);
std::vector<std::byte> read_bytes(const std::filesystem::path& path);

// Atomic: a reader sees the old content or the new, even if the writer is killed.
void write_file(const std::filesystem::path& path, std::string_view content);
void write_file(const std::filesystem::path& path, std::span<const std::byte> content);

// Adds to a file, or creates it. What several processes add is never mixed.
void append_file(const std::filesystem::path& path, std::string_view content);

// The same as `write_file` with a checksum at the end, for caches. A missing or damaged file reads
// as nothing.
void write_sealed(const std::filesystem::path& path, std::string content);
std::optional<std::string> read_sealed(const std::filesystem::path& path);

// Excludes other threads and processes until it is destroyed or its process ends.
class FileLock {
 public:
  // Creates the file if need be, and waits for the lock. `on_wait` is called if it is taken.
  explicit FileLock(const std::filesystem::path& path, void (*on_wait)() = nullptr);

 private:
  Descriptor file_;
};

// A new private folder, removed with all that it holds.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Marks a cache's file as just used. Returns false if it is not there.
bool touch(const std::filesystem::path& path);

// Removes the least recently touched files directly in `folder`, until the rest fit in `max_bytes`.
// Empty files, such as locks, stay.
void trim_cache(const std::filesystem::path& folder, std::uintmax_t max_bytes);

}  // namespace gyre
