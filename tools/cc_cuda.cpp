// `gyre cc` for CUDA and HIP. Clang compiles each source twice: for the device, which gives an
// object of our compiler, and then for the host, with that object inside.
#include <algorithm>

#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "tools/cc.h"

namespace gyre::tools {
namespace {

using namespace std::string_literals;
namespace fs = std::filesystem;
using Flags = std::vector<std::string>;

constexpr const char* kClang = "clang++-19";
// The version only chooses how <<<>>> calls the runtime.
constexpr const char* kCudaFlags =
    "-x cuda -nocudainc -nocudalib --cuda-path=/nonexistent -Xclang -target-sdk-version=11.0 "
    "-D__CUDACC__ -D__GYRE__ -include cuda_runtime.h -Wno-c++11-narrowing -Wno-register "
    "-Wno-vla-cxx-extension -Wno-reserved-user-defined-literal";
// Clang emits the hints that an optimiser needs, and leaves the optimising to us.
constexpr const char* kDeviceFlags =
    "--cuda-device-only --offload=spirv64 -emit-llvm -O2 -Xclang -disable-llvm-passes -g "
    "-Xclang -debug-info-kind=limited -Xclang -dwarf-version=4 "
    "-fcomplex-arithmetic=improved -U__CUDA_ARCH__ -D__CUDA_ARCH__=700 -w";

void append(Flags& command, const Flags& more) {
  command.insert(command.end(), more.begin(), more.end());
}

Flags compile_command(const CompileOptions& options, const Flags& language, const fs::path& file,
                      const fs::path& output) {
  // With the whole path, a debugger finds the source from any folder.
  Flags command{kClang};
  append(command, common_flags(options));
  if (file.extension() == ".c" && !options.all_cuda) {
    std::erase_if(command, [](const std::string& word) {
      return word.starts_with("-std=") && word.find("++") != std::string::npos;
    });
  }
  append(command, language);
  append(command,
         {"-isystem", install_root() / "share/gyre/cuda", "-c", fs::absolute(file), "-o", output});
  return command;
}

// As driver/cuda/programs.cpp reads it.
void write_device_object(const CompileOptions& options, const fs::path& bitcode,
                         const fs::path& output) {
  compiler::Request request;
  request.action = compiler::Action::Compile;
  request.language = compiler::Language::Cuda;
  request.source.text = read_file(bitcode);
  request.options = options.debug_device ? "-cl-opt-disable" : "";
  std::vector<std::byte> object = binary_for(request);

  // The runtime links it for the device at hand. Whatever would fail there should fail now.
  compiler::Request link;
  link.action = compiler::Action::Link;
  link.objects = {object};
  binary_for(link);

  const std::uint64_t size = object.size();
  const auto prefix = std::as_bytes(std::span(&size, 1));
  object.insert(object.begin(), prefix.begin(), prefix.end());
  write_file(output, object);
}

void compile_for_host(const CompileOptions& options, const fs::path& file, const fs::path& output) {
  const bool hip = file.extension() == ".hip";
  if (!hip && file.extension() != ".cu" && !options.all_cuda) {
    run_compiler(
        compile_command(options, {"-x", file.extension() == ".c" ? "c" : "c++"}, file, output));
    return;
  }
  const TemporaryFolder folder;
  const fs::path bitcode = folder.path() / "device.bc";
  const fs::path object = folder.path() / "device.o";
  Flags host = split_words(kCudaFlags);
  if (hip) append(host, {"-D__HIPCC__", "-include", "hip/hip_runtime.h"});
  Flags device = host;
  append(device, split_words(kDeviceFlags));
  if (hip) device.emplace_back("-D__HIP_DEVICE_COMPILE__");
  CompileOptions for_device = options;
  std::erase_if(for_device.compiler_flags, [&](const std::string& flag) {
    return std::ranges::count(options.host_only, flag) != 0;
  });
  for_device.compiler_flags.insert(for_device.compiler_flags.begin(), "-ffp-contract=on");
  run_compiler(compile_command(for_device, device, file, bitcode));
  write_device_object(options, bitcode, object);
  append(host, {"--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", object});
  run_compiler(compile_command(options, host, file, output));
}

}  // namespace

void build_host_program(CompileOptions options) {
  // Debian can hold only one release of Clang's OpenMP library. With this, one thread does it all.
  std::ranges::replace(options.compiler_flags, "-fopenmp"s, "-fopenmp=libgomp");
  if (options.compile_only) {
    if (!options.output.empty() && options.files.size() > 1) {
      throw ConfigError("with -c and several files, leave out -o");
    }
    for (const fs::path& file : options.files) {
      compile_for_host(options, file,
                       options.output.empty() ? file.stem() += ".o" : options.output);
    }
    return;
  }
  const TemporaryFolder folder;
  const fs::path libraries = install_root() / "lib";
  Flags command{kClang, "-o", options.output.empty() ? "a.out" : options.output};
  for (const fs::path& file : options.files) {
    const bool built =
        file.extension() == ".o" || file.extension() == ".a" || file.extension() == ".so";
    const fs::path object =
        built ? fs::absolute(file) : folder.path() / (std::to_string(command.size()) + ".o");
    if (!built) compile_for_host(options, file, object);
    command.push_back(object);
  }
  append(command, options.compiler_flags);
  append(command, options.link_flags);
  std::erase_if(command,
                [](const std::string& word) { return word == "-lcudart" || word == "-lcuda"; });
  append(command, {"-L", libraries, "-lgyre_cuda", "-Xlinker", "-rpath", "-Xlinker", libraries});
  run_compiler(command);
}

}  // namespace gyre::tools
