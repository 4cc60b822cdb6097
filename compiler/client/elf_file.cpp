#include "compiler/client/elf_file.h"

#include <gelf.h>

#include "compiler/client/binary.h"

namespace gyre::compiler {
namespace {

template <typename Value>
Value* checked(Value* result) {
  if (result == nullptr) throw InvalidBinary("not a Gyre kernel binary, or a damaged one");
  return result;
}

}  // namespace

ElfFile::ElfFile(std::span<const std::byte> file) : bytes_(file.begin(), file.end()) {
  [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
  elf_.reset(checked(elf_memory(reinterpret_cast<char*>(bytes_.data()), bytes_.size())));
  const Elf32_Ehdr& header = *checked(elf32_getehdr(elf_.get()));
  if (header.e_machine != EM_RISCV) throw InvalidBinary("the binary is for another machine");
  // libelf hands out pointers into these tables as they lie.
  if ((header.e_phoff | header.e_shoff) % alignof(Elf32_Word) != 0) {
    throw InvalidBinary("the kernel binary is damaged: its tables are misaligned");
  }
}

std::span<std::byte> ElfFile::bytes(std::size_t offset, std::size_t size) {
  if (offset + size > bytes_.size()) throw InvalidBinary("the kernel binary is cut short");
  return bytes().subspan(offset, size);
}

Elf_Scn* ElfFile::find_section(std::string_view name) const {
  const std::size_t names = elf32_getehdr(elf_.get())->e_shstrndx;
  Elf_Scn* section = nullptr;
  while ((section = elf_nextscn(elf_.get(), section)) != nullptr) {
    if (checked(elf_strptr(elf_.get(), names, checked(elf32_getshdr(section))->sh_name)) == name)
      break;
  }
  return section;
}

std::span<std::byte> ElfFile::section(std::string_view name) {
  const Elf32_Shdr* header = elf32_getshdr(checked(find_section(name)));
  return bytes(header->sh_offset, header->sh_size);
}

std::span<const Elf32_Phdr> ElfFile::segments() const {
  return {checked(elf32_getphdr(elf_.get())), elf32_getehdr(elf_.get())->e_phnum};
}

template <typename Filter>
std::vector<ElfFile::Symbol> ElfFile::symbols(Filter wanted) const {
  Elf_Scn* table = checked(find_section(".symtab"));
  const std::size_t names = elf32_getshdr(table)->sh_link;
  Elf_Data* data = checked(elf_getdata(table, nullptr));
  std::vector<Symbol> found;
  GElf_Sym symbol;
  for (int index = 0; gelf_getsym(data, index, &symbol) != nullptr; ++index) {
    if (!wanted(symbol.st_info)) continue;
    found.emplace_back(checked(elf_strptr(elf_.get(), names, symbol.st_name)), symbol.st_value,
                       symbol.st_size);
  }
  return found;
}

std::map<std::string, std::uint32_t> ElfFile::global_symbols() const {
  std::map<std::string, std::uint32_t> addresses;
  for (const Symbol& symbol : symbols([](int info) { return GELF_ST_BIND(info) != STB_LOCAL; })) {
    addresses[symbol.name] = symbol.address;
  }
  return addresses;
}

std::vector<ElfFile::Symbol> ElfFile::functions() const {
  return symbols([](int info) { return GELF_ST_TYPE(info) == STT_FUNC; });
}

}  // namespace gyre::compiler
