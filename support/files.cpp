// Whole files, locks and temporary folders.
#include "support/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <functional>
#include <random>
#include <tuple>

#include "support/hash.h"

namespace gyre {

namespace fs = std::filesystem;

namespace {

int open_file(const fs::path& path, int flags) {
  return open(path.c_str(), flags | O_CLOEXEC, 0666);
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  return Descriptor(open_file(path, O_RDONLY), path).read_all(max_bytes);
}

std::vector<std::byte> read_bytes(const fs::path& path) {
  const std::string content = read_file(path);
  const auto bytes = std::as_bytes(std::span(content));
  return {bytes.begin(), bytes.end()};
}

void write_file(const fs::path& path, std::string_view content) {
  // A rename would replace a link, a pipe or /dev/null, and not write to it.
  const fs::file_status status = fs::symlink_status(path);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    Descriptor(open_file(path, O_WRONLY | O_CREAT | O_TRUNC), path).write_all(content);
    return;
  }
  const fs::path partial = fmt::format("{}.{:08x}.partial", path.string(), std::random_device()());
  const Descriptor file(open_file(partial, O_WRONLY | O_CREAT | O_EXCL), path);
  try {
    file.write_all(content);
    fs::rename(partial, path);
  } catch (...) {
    unlink(partial.c_str());
    throw;
  }
}

void write_file(const fs::path& path, std::span<const std::byte> content) {
  write_file(path, std::string_view(reinterpret_cast<const char*>(content.data()), content.size()));
}

void append_file(const std::filesystem::path& path, std::string_view content) {
  const FileLock lock(path);
  Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), path.string()).write_all(content);
}

void write_sealed(const fs::path& path, std::string content) {
  content += Hash().add(content).hex();
  write_file(path, content);
}

std::optional<std::string> read_sealed(const fs::path& path) try {
  const std::string sealed = read_file(path);
  std::string content = sealed.substr(0, sealed.size() - Hash::kDigits);
  if (!sealed.ends_with(Hash().add(content).hex())) return std::nullopt;
  return content;
} catch (const std::system_error&) {
  return std::nullopt;
}

FileLock::FileLock(const fs::path& path, void (*on_wait)())
    : file_(open_file(path, O_RDWR | O_CREAT), path) {
  if (flock(file_.number(), LOCK_EX | LOCK_NB) == 0) return;
  if (on_wait != nullptr) on_wait();
  if (TEMP_FAILURE_RETRY(flock(file_.number(), LOCK_EX)) != 0) {
    throw_errno("cannot lock " + path.string());
  }
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::string name = parent / "gyre-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_errno("cannot create a folder in " + parent.string());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

bool touch(const fs::path& path) { return utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0; }

void trim_cache(const fs::path& folder, std::uintmax_t max_bytes) {
  // Another process may remove any file at any moment.
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::uintmax_t size = entry.file_size(gone);
    if (!gone && size > 0) files.emplace_back(entry.last_write_time(gone), size, entry.path());
  }
  std::ranges::sort(files, std::greater());
  std::uintmax_t total = 0;
  for (const auto& [time, size, path] : files) {
    total += size;
    if (total > max_bytes) fs::remove(path, gone);
  }
}

}  // namespace gyre
