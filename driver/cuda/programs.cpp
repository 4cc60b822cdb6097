#include "driver/cuda/programs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <list>

#include "driver/cuda/runtime.h"

namespace gyre::cuda {
namespace {

struct Symbol {
  Program* program;
  std::string name;
  std::size_t size{};  // Of a variable.
};

// Apart from the runtime, since registering must not open the device.
struct Registry {
  std::list<Program> programs;
  std::map<const void*, Symbol> kernels, variables;
};

Registry& registry() {
  static auto* const everything = new Registry;
  return *everything;
}

void load(Runtime& runtime, Program& program) {
  if (program.module) return;
  compiler::Request request;
  request.action = compiler::Action::Link;
  request.objects = {{program.object.begin(), program.object.end()}};
  const compiler::Result result = runtime.device.compile(request);
  if (result.status != compiler::Status::Success) {
    fmt::print(stderr, "gyre: cannot load the program's kernels: {}", result.log);
    throw Error{cudaErrorInvalidKernelImage};
  }
  auto module = std::make_shared<driver::Module>(compiler::read_binary(result.binary));
  program.offset = runtime.device.load(*module) - spec::kProgramStart;
  program.module = std::move(module);
}

const Symbol& loaded(Runtime& runtime, const std::map<const void*, Symbol>& symbols,
                     const void* stand_in, cudaError_t otherwise) {
  const auto found = symbols.find(stand_in);
  require(found != symbols.end(), otherwise);
  load(runtime, *found->second.program);
  return found->second;
}

}  // namespace

LoadedKernel find_kernel(Runtime& runtime, const void* stand_in) {
  const Symbol& symbol =
      loaded(runtime, registry().kernels, stand_in, cudaErrorInvalidDeviceFunction);
  const auto& kernels = symbol.program->module->binary().kernels;
  const auto found = std::ranges::find(kernels, symbol.name, &compiler::Kernel::symbol);
  require(found != kernels.end(), cudaErrorInvalidDeviceFunction);
  return {*symbol.program, *found};
}

std::span<std::byte> find_variable(Runtime& runtime, const void* stand_in, Reach reach) {
  const Symbol& symbol = loaded(runtime, registry().variables, stand_in, cudaErrorInvalidSymbol);
  const auto& addresses = symbol.program->module->binary().symbols;
  require(addresses.contains(symbol.name), cudaErrorInvalidSymbol);
  // Only when needed, since a kernel that overruns a buffer could then overwrite code.
  if (reach == Reach::Kernels) {
    symbol.program->offset = runtime.device.expose(*symbol.program->module) - spec::kProgramStart;
  }
  const std::uint32_t address = addresses.at(symbol.name) + symbol.program->offset;
  runtime.memory.add_variable(address, symbol.size);
  return {Memory::pointer_to(address), symbol.size};
}

void unload_programs() {
  for (Program& program : registry().programs) program.module.reset();
}

}  // namespace gyre::cuda

using namespace gyre::cuda;

// What Clang's code calls before and after `main`. The parameters that are left out tell nothing.
#pragma GCC visibility push(default)
extern "C" {

struct FatBinary {
  std::int32_t magic, version;
  const std::byte* content;  // As `gyre cc` writes it: a size in 64 bits, then an object.
};

Program* __cudaRegisterFatBinary(const FatBinary* binary) {
  const std::lock_guard lock(runtime_mutex());
  std::uint64_t size = 0;
  std::memcpy(&size, binary->content, sizeof size);
  return &registry().programs.emplace_back(std::span(binary->content + sizeof size, size));
}

void __cudaRegisterFunction(Program* program, const void* stand_in, const char* name) {
  const std::lock_guard lock(runtime_mutex());
  registry().kernels.insert({stand_in, {program, name}});
}

void __cudaRegisterVar(Program* program, const void* stand_in, const char* name,
                       const char* /*name_again*/, int /*is_extern*/, std::size_t size) {
  const std::lock_guard lock(runtime_mutex());
  registry().variables.insert({stand_in, {program, name, size}});
}

void __cudaRegisterFatBinaryEnd(Program* /*program*/) {}

void __cudaUnregisterFatBinary(Program* program) {
  const std::lock_guard lock(runtime_mutex());
  const auto is_its = [&](const auto& entry) { return entry.second.program == program; };
  std::erase_if(registry().kernels, is_its);
  std::erase_if(registry().variables, is_its);
  registry().programs.remove_if([&](const Program& one) { return &one == program; });
}
}
#pragma GCC visibility pop
