// A damaged kernel binary is refused, or else the driver can use it without harm.
#include <catch2/catch.hpp>

#include "compiler/client/compile.h"
#include "compiler/client/elf_file.h"
#include "compiler/client/manifest.h"
#include "compiler/client/source_map.h"
#include "driver/core/arguments.h"
#include "support/files.h"
#include "tests/fuzz/damage.h"

namespace gyre::test {
namespace {

using Bytes = std::vector<std::byte>;

Bytes compiled() {
  compiler::Request request;
  request.source = {"fuzz.cl", R"(
      global int total = 7;
      kernel void first(global int* out, local int* shared, long4 wide, char narrow) {
        shared[0] = wide.w + narrow + total++;
        *out = shared[get_local_id(0)];
      }
      kernel void second(global float* out, constant float* in) { *out = *in; })"};
  request.options = "-cl-std=CL3.0";
  const compiler::Result result = compiler::compile(request);
  INFO(result.log);
  REQUIRE(result.status == compiler::Status::Success);
  return result.binary;
}

// What a driver does with a binary up to the launch. The sanitizers watch.
void use(const compiler::Binary& binary) {
  const compiler::SourceMap map(binary.file);
  for (const compiler::Kernel& kernel : binary.kernels) {
    REQUIRE(map.at(kernel.entry).text().size() <= 2 * binary.file.size());
    driver::Arguments arguments(kernel);
    for (const compiler::Argument& argument : kernel.arguments) {
      REQUIRE(std::uint64_t{argument.offset} + argument.size <= spec::kArgumentsSize);
      if (argument.kind == compiler::ArgumentKind::Value) {
        arguments.set_value(argument, Bytes(argument.size));
      } else {
        arguments.set_local(argument, 1);
      }
    }
  }
  REQUIRE(binary.image.size() <= binary.program_end - spec::kProgramStart);
}

// Gives how many were accepted.
sim::Word fuzz_binaries(const Bytes& sound, sim::Word trials,
                        const std::function<void(Bytes&, Dice&)>& spoil) {
  use(compiler::read_binary(sound));
  sim::Word accepted = 0;
  for (sim::Word seed = 1; seed <= trials; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Bytes file = sound;
    try {
      spoil(file, dice);
      if (file == sound) continue;
      use(compiler::read_binary(file));
      ++accepted;
    } catch (const compiler::InvalidBinary&) {
      continue;
    }
  }
  return accepted;
}

// Most of a file may be padding. The tables are at its two ends.
void spoil_anywhere(Bytes& file, Dice& dice) {
  const std::span<std::byte> all(file);
  damage(dice.pick({all, all.first(256), all.last(1024)}), dice);
  if (dice.one_in(20)) file.resize(dice.below(file.size()));
}

// With the checksum made right again, damage reaches the readers behind it.
void spoil_and_seal(Bytes& file, Dice& dice) {
  if (dice.one_in(2)) {
    spoil_anywhere(file, dice);
  } else {
    compiler::ElfFile elf(file);
    damage(elf.section(compiler::kManifestSection), dice);
    std::ranges::copy(elf.bytes(), file.begin());
  }
  compiler::seal(file);
}

void fuzz_all_binaries(sim::Word trials) {
  const Bytes ours = compiled();
  CHECK(fuzz_binaries(ours, trials, spoil_anywhere) == 0);
  CHECK(fuzz_binaries(ours, trials, spoil_and_seal) > trials / 10);
  CHECK(fuzz_binaries(read_bytes(GYRE_GNU_BINARY), trials, spoil_anywhere) > trials / 10);
}

TEST_CASE("a damaged kernel binary is refused, or harmless") { fuzz_all_binaries(3000); }
TEST_CASE("so it is with many more binaries", "[.soak]") { fuzz_all_binaries(100'000); }

// Changed bytes seldom leave the manifest readable with so large a number in it.
TEST_CASE("an argument outside the window is refused") {
  Bytes file = compiled();
  compiler::Manifest manifest = compiler::read_manifest(file);
  compiler::Argument& pointer = manifest.kernels.at(0).arguments.at(0);
  using Place = std::pair<std::uint32_t, std::uint32_t>;
  std::tie(pointer.offset, pointer.size) = GENERATE(Place{spec::kArgumentsSize, 4}, Place{~0U, 4},
                                                    Place{0, ~0U}, Place{spec::kArgumentsSize, 0});
  const std::string section = compiler::manifest_section(manifest);

  // The new manifest goes at the end of the file.
  compiler::ElfFile elf(file);
  const std::size_t old_offset =
      elf.section(compiler::kManifestSection).data() - elf.bytes().data();
  const Elf32_Ehdr& header = *elf32_getehdr(elf.handle());
  for (Elf32_Shdr& entry :
       std::span(reinterpret_cast<Elf32_Shdr*>(&file[header.e_shoff]), header.e_shnum)) {
    if (entry.sh_offset != old_offset) continue;
    entry.sh_offset = file.size();
    entry.sh_size = section.size();
  }
  std::ranges::copy(std::as_bytes(std::span(section)), std::back_inserter(file));
  compiler::seal(file);
  CHECK_THROWS_WITH(compiler::read_binary(file), Catch::Contains("outside the argument window"));
}

}  // namespace
}  // namespace gyre::test
