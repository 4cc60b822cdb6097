#include "driver/inspect/recording.h"

#include <fstream>

#include "support/files.h"

namespace gyre::recording {
namespace {

constexpr const char* kJournal = "journal";

// Calls `bytes(start, size)` for each part in order. It may change a list's size before that list.
void transfer(auto& launch, auto bytes) {
  const auto list = [&](auto& items) {
    std::size_t count = items.size();
    bytes(&count, sizeof count);
    if constexpr (requires { items.resize(count); }) items.resize(count);
    bytes(items.data(), count * sizeof items[0]);
  };
  list(launch.kernel);
  list(launch.binary);
  bytes(&launch.totals, sizeof launch.totals);
  list(launch.costs);
  list(launch.issues);
  list(launch.stalls);
  list(launch.requests);
}

}  // namespace

void append(const std::filesystem::path& folder, const Launch& launch) {
  std::string record;
  transfer(launch, [&](const void* from, std::size_t size) {
    record.append(static_cast<const char*>(from), size);
  });
  append_file(folder / kJournal, record);
}

std::vector<Launch> read(const std::filesystem::path& folder) {
  std::ifstream journal(folder / kJournal, std::ios::binary);
  std::vector<Launch> launches;
  while (true) {
    Launch launch{};
    transfer(launch,
             [&](void* into, std::size_t size) { journal.read(static_cast<char*>(into), size); });
    if (!journal) return launches;
    launches.push_back(std::move(launch));
  }
}

}  // namespace gyre::recording
