#include "compiler/client/gnu_binary.h"

#include <cstring>

#include "spec/spec.h"

namespace gyre::compiler {
namespace {

constexpr std::string_view kRecordSection = ".gyre.kernels";

// The kernel's name and its letters follow, each ending in a zero.
struct Record {
  std::uint32_t version;
  std::uint32_t local_size;
  std::uint32_t private_size;
};

std::string_view take_front(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw InvalidBinary("the record of a kernel is cut short");
  const std::string_view front = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return front;
}

std::string take_string(std::string_view& bytes) {
  std::string text(take_front(bytes, bytes.find('\0')));
  take_front(bytes, 1);
  return text;
}

Argument argument_for(char letter, std::uint32_t index) {
  static const std::map<char, std::pair<ArgumentKind, const char*>> kLetters{
      {'i', {ArgumentKind::Value, "int"}},
      {'f', {ArgumentKind::Value, "float"}},
      {'p', {ArgumentKind::Global, "void*"}},
      {'l', {ArgumentKind::Local, "void*"}}};
  constexpr std::uint32_t kSize = sizeof(std::uint32_t);
  if (!kLetters.contains(letter) ||
      index >= (spec::kLaunchInfoStart - spec::kArgumentsStart) / kSize) {
    throw InvalidBinary("the record of a kernel has a damaged list of parameters");
  }
  Argument argument;
  std::tie(argument.kind, argument.type_name) = kLetters.at(letter);
  argument.offset = index * kSize;
  argument.size = kSize;
  argument.pointee_alignment = alignof(std::max_align_t);
  argument.name = "argument" + std::to_string(index);
  return argument;
}

Kernel take_kernel(std::string_view& bytes) {
  Record record{};
  std::memcpy(&record, take_front(bytes, sizeof record).data(), sizeof record);
  if (record.version != spec::kKernelRecordVersion) {
    throw InvalidBinary("the kernel binary was built with the header of another release");
  }
  Kernel kernel;
  kernel.name = take_string(bytes);
  kernel.symbol = kernel.name + ".entry";
  for (const char letter : take_string(bytes)) {
    kernel.arguments.push_back(argument_for(letter, kernel.arguments.size()));
  }
  kernel.local_size = record.local_size;
  kernel.private_size = record.private_size;
  kernel.has_barrier = kernel.sees_groups = true;  // Nothing says otherwise.
  return kernel;
}

}  // namespace

bool is_gnu_binary(const ElfFile& elf) { return elf.has_section(kRecordSection); }

Manifest read_gnu_manifest(ElfFile& elf) {
  const Elf32_Ehdr& header = *elf32_getehdr(elf.handle());
  if (header.e_type != ET_EXEC) throw InvalidBinary("the kernel binary has not been linked");
  if ((header.e_flags & EF_RISCV_RVC) != 0 ||
      (header.e_flags & EF_RISCV_FLOAT_ABI) != EF_RISCV_FLOAT_ABI_SINGLE) {
    throw InvalidBinary("the kernel binary must be built with -march=rv32imaf -mabi=ilp32f");
  }
  const std::span<std::byte> section = elf.section(kRecordSection);
  std::string_view bytes(reinterpret_cast<const char*>(section.data()), section.size());
  Manifest manifest{BinaryKind::Executable, {}, 0, {}};
  while (!bytes.empty()) manifest.kernels.push_back(take_kernel(bytes));
  return manifest;
}

}  // namespace gyre::compiler
