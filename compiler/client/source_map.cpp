#include "compiler/client/source_map.h"

#include <elfutils/libdw.h>

#include <filesystem>

#include "compiler/client/elf_file.h"

namespace gyre::compiler {
namespace {

void add_lines(Dwarf_Die& unit, std::map<std::uint32_t, Place>& places) {
  Dwarf_Lines* lines = nullptr;
  std::size_t count = 0;
  if (dwarf_getsrclines(&unit, &lines, &count) != 0) return;
  for (std::size_t index = 0; index < count; ++index) {
    Dwarf_Line* row = dwarf_onesrcline(lines, index);
    Dwarf_Addr address = 0;
    int line = 0;
    bool ends = false;
    dwarf_lineaddr(row, &address);
    dwarf_lineno(row, &line);
    dwarf_lineendsequence(row, &ends);
    const char* file = dwarf_linesrc(row, nullptr, nullptr);
    // What the compiler made up has line 0, and counts for the line before it.
    if (!ends && line != 0 && file != nullptr) places[address] = {file, line};
  }
}

}  // namespace

std::string Place::text() const {
  if (line == 0) return file;
  return std::filesystem::path(file).filename().string() + ":" + std::to_string(line);
}

SourceMap::SourceMap(std::span<const std::byte> binary) : places_{{0, {"unknown code"}}} {
  const ElfFile elf(binary);
  for (const auto& [name, start, size] : elf.functions()) {
    places_[start] = {name};
    places_.try_emplace(start + size, places_[0]);
  }
  const std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf(
      dwarf_begin_elf(elf.handle(), DWARF_C_READ, nullptr), dwarf_end);
  Dwarf_CU* unit = nullptr;
  Dwarf_Die root;
  while (dwarf_get_units(dwarf.get(), unit, &unit, nullptr, nullptr, &root, nullptr) == 0) {
    add_lines(root, places_);
  }
}

const Place& SourceMap::at(std::uint32_t pc) const {
  return std::prev(places_.upper_bound(pc))->second;
}

}  // namespace gyre::compiler
