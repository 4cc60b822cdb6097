// A 32-bit RISC-V ELF file in memory, read with libelf. Whatever is amiss throws InvalidBinary.
#pragma once

#include <libelf.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gyre::compiler {

class ElfFile {
 public:
  struct Symbol {
    std::string name;
    std::uint32_t address;
    std::uint32_t size;
  };

  explicit ElfFile(std::span<const std::byte> file);

  [[nodiscard]] std::span<std::byte> bytes() { return bytes_; }
  [[nodiscard]] std::span<std::byte> bytes(std::size_t offset, std::size_t size);
  [[nodiscard]] bool has_section(std::string_view name) const {
    return find_section(name) != nullptr;
  }
  [[nodiscard]] std::span<std::byte> section(std::string_view name);
  [[nodiscard]] std::span<const Elf32_Phdr> segments() const;
  [[nodiscard]] std::map<std::string, std::uint32_t> global_symbols() const;
  [[nodiscard]] std::vector<Symbol> functions() const;
  [[nodiscard]] Elf* handle() const { return elf_.get(); }

 private:
  // Null if there is none.
  [[nodiscard]] Elf_Scn* find_section(std::string_view name) const;
  template <typename Filter>
  [[nodiscard]] std::vector<Symbol> symbols(Filter wanted) const;

  std::vector<std::byte> bytes_;
  std::unique_ptr<Elf, decltype(&elf_end)> elf_{nullptr, elf_end};
};

}  // namespace gyre::compiler
