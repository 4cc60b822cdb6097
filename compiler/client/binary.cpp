#include "compiler/client/binary.h"

#include <algorithm>
#include <cstring>

#include "compiler/client/elf_file.h"
#include "compiler/client/gnu_binary.h"
#include "compiler/client/manifest.h"
#include "spec/spec.h"

namespace gyre::compiler {
namespace {

std::uint32_t whole_granules(std::uint32_t address) {
  return (address + spec::kGranule - 1) / spec::kGranule * spec::kGranule;
}

void load(ElfFile& elf, const Elf32_Phdr& segment, Binary& binary) {
  const std::uint64_t end = std::uint64_t{segment.p_vaddr} + segment.p_memsz;
  if (segment.p_vaddr < spec::kProgramStart || end > spec::kGlobalStart ||
      segment.p_filesz > segment.p_memsz) {
    throw InvalidBinary("the kernel binary lies outside the program window");
  }
  binary.program_end = std::max(binary.program_end, whole_granules(end));
  if ((segment.p_flags & PF_W) == 0) {
    binary.read_only_end = std::max(binary.read_only_end, whole_granules(end));
  }
  const std::size_t start = segment.p_vaddr - spec::kProgramStart;
  binary.image.resize(std::max(binary.image.size(), start + segment.p_filesz));
  std::ranges::copy(elf.bytes(segment.p_offset, segment.p_filesz), binary.image.data() + start);
}

// A driver writes each argument where the manifest says: a value, or a word that stands for it.
void check_arguments(const Kernel& kernel) {
  for (const Argument& argument : kernel.arguments) {
    const std::uint64_t least = argument.kind == ArgumentKind::Value ? 0 : sizeof(std::uint32_t);
    if (argument.offset + std::max<std::uint64_t>(argument.size, least) > spec::kArgumentsSize) {
      throw InvalidBinary("an argument of " + kernel.name + " lies outside the argument window");
    }
  }
}

}  // namespace

std::uint32_t Binary::word_at(std::uint32_t address) const {
  std::uint32_t word = 0;
  const std::size_t offset = address - spec::kProgramStart;
  if (offset + sizeof word <= image.size()) std::memcpy(&word, &image[offset], sizeof word);
  return word;
}

Binary read_binary(std::span<const std::byte> file) {
  ElfFile elf(file);
  Manifest manifest = is_gnu_binary(elf) ? read_gnu_manifest(elf) : read_manifest(file);
  Binary binary{.kind = manifest.kind,
                .kernels = std::move(manifest.kernels),
                .image = {},
                .read_only_end = spec::kProgramStart,
                .program_end = spec::kProgramStart,
                .variables_size = manifest.variables_size,
                .file = {file.begin(), file.end()},
                .symbols = {}};
  if (binary.kind != BinaryKind::Executable) return binary;

  for (const Elf32_Phdr& segment : elf.segments()) {
    if (segment.p_type == PT_LOAD && segment.p_memsz != 0) load(elf, segment, binary);
  }
  binary.symbols = elf.global_symbols();
  for (Kernel& kernel : binary.kernels) {
    check_arguments(kernel);
    if (kernel.symbol.empty()) kernel.symbol = kernel.name;
    const auto symbol = binary.symbols.find(kernel.symbol);
    if (symbol == binary.symbols.end()) throw InvalidBinary("no code for kernel " + kernel.name);
    kernel.entry = symbol->second;
  }
  return binary;
}

}  // namespace gyre::compiler
