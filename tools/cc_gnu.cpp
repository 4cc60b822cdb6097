// `gyre cc` for kernels in C, C++ and assembly: the stock GCC, with our header and link script.
#include <algorithm>

#include "compiler/client/gnu_binary.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "tools/cc.h"

namespace gyre::tools {

std::vector<std::byte> build_gnu_kernels(const CompileOptions& options) {
  const TemporaryFolder folder;
  const std::string binary = folder.path() / "kernels.elf";
  const std::filesystem::path include = install_root() / "include";
  std::vector<std::string> command = split_words(
      "riscv64-unknown-elf-gcc -march=rv32imaf -mabi=ilp32f -ffreestanding -nostdlib -g "
      "-fno-math-errno -fno-exceptions");
  std::ranges::move(common_flags(options), std::back_inserter(command));
  command.insert(command.end(), {"-I", include, "-T", include / "gyre/kernel.ld", "-o", binary});
  for (const auto& file : options.files) command.push_back(std::filesystem::absolute(file));
  std::ranges::copy(options.link_flags, std::back_inserter(command));
  command.emplace_back("-lgcc");
  run_compiler(command);
  std::vector<std::byte> bytes = read_bytes(binary);
  if (!compiler::is_gnu_binary(compiler::ElfFile(bytes))) {
    throw std::runtime_error(
        "these files have no kernel: name one with GYRE_KERNEL, from <gyre/kernel.h>");
  }
  return bytes;
}

}  // namespace gyre::tools
