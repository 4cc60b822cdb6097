// `gyre cc`: chooses how to build, and builds OpenCL C and SPIR-V.
#include "tools/cc.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "support/files.h"
#include "support/process.h"
#include "tools/kernel_header.h"

namespace gyre::tools {
namespace {

namespace fs = std::filesystem;

// In rising order: host sources go with CUDA, and only without it are they kernels.
enum class Route : std::uint8_t { Own, Gnu, Host };

const std::map<fs::path, Route> kRoutes{
    {".cl", Route::Own},  {".spv", Route::Own},  {".c", Route::Gnu},  {".cpp", Route::Gnu},
    {".cc", Route::Gnu},  {".cxx", Route::Gnu},  {".S", Route::Gnu},  {".s", Route::Gnu},
    {".cu", Route::Host}, {".hip", Route::Host}, {".o", Route::Host}, {".a", Route::Host},
    {".so", Route::Host}};

Route choose_route(const CompileOptions& options) {
  std::set<Route> routes;
  if (options.compile_only || options.all_cuda) routes.insert(Route::Host);
  for (const fs::path& file : options.files) {
    if (!kRoutes.contains(file.extension())) {
      throw ConfigError(
          fmt::format("cannot compile {}: cc takes .cl, .spv, .c, .cpp, .S, .cu and .hip files",
                      file.string()));
    }
    if (fs::exists(options.output) && fs::equivalent(file, options.output)) {
      throw ConfigError(fmt::format("-o would overwrite the source file {}", file.string()));
    }
    routes.insert(kRoutes.at(file.extension()));
  }
  if (routes.contains(Route::Own) && routes.size() > 1) {
    throw ConfigError(".cl and .spv files go only with each other, and not with -c or -x");
  }
  if (!routes.contains(Route::Host) && options.output.empty()) throw ConfigError("-o is required");
  return *routes.rbegin();
}

std::string options_for(const fs::path& file, const CompileOptions& options) {
  std::string text = options.build_options;
  const auto add = [&text](std::string_view flag, std::string_view value) {
    text += fmt::format(" {} \"", flag);
    for (const char letter : value) {
      if (letter == '"' || letter == '\\') text += '\\';
      text += letter;
    }
    text += '"';
  };
  if (std::ranges::count(options.compiler_flags, "-O0") != 0) text += " -cl-opt-disable";
  if (std::ranges::count(options.compiler_flags, "-g") != 0) text += " -g";
  for (const std::string& define : options.defines) add("-D", define);
  add("-I", fs::absolute(file).parent_path().string());
  for (const std::string& folder : options.include_folders) add("-I", folder);
  return text;
}

std::vector<std::byte> build_kernels(const Config& config, const CompileOptions& options) {
  const bool alone = options.files.size() == 1;
  compiler::Request link;
  link.action = compiler::Action::Link;
  link.unroll = config.flag("compiler.unroll");
  for (const fs::path& file : options.files) {
    compiler::Request request;
    request.action = alone ? compiler::Action::Build : compiler::Action::Compile;
    if (file.extension() == ".spv") request.language = compiler::Language::Spirv;
    request.source = {file, read_file(file)};
    request.options = options_for(file, options);
    request.unroll = link.unroll;
    request.images = config.flag("texture.enabled");
    link.objects.push_back(binary_for(request));
  }
  return alone ? link.objects.front() : binary_for(link);
}

}  // namespace

std::vector<std::byte> binary_for(const compiler::Request& request) {
  compiler::Result result = compiler::compile(request);
  fmt::print(stderr, "{}", result.log);
  if (result.status == compiler::Status::InvalidOptions) {
    throw ConfigError("--options takes OpenCL's build options");
  }
  if (result.status != compiler::Status::Success) throw std::runtime_error("compilation failed");
  return std::move(result.binary);
}

void run_compiler(const std::vector<std::string>& arguments) {
  const Outcome outcome = run_process({.arguments = arguments});
  fmt::print(stderr, "{}{}", outcome.output, outcome.errors);
  if (outcome.status != 0) throw std::runtime_error("compilation failed");
}

std::vector<std::string> common_flags(const CompileOptions& options) {
  std::vector<std::string> flags{"-O2"};
  flags.insert(flags.end(), options.compiler_flags.begin(), options.compiler_flags.end());
  for (const std::string& define : options.defines) flags.push_back("-D" + define);
  for (const std::string& folder : options.include_folders)
    flags.push_back("-I" + fs::absolute(folder).string());
  return flags;
}

int cc(const Config& config, const CompileOptions& options) {
  const Route route = choose_route(options);
  if (route == Route::Host) {
    build_host_program(options);
    return 0;
  }
  const std::vector<std::byte> binary =
      route == Route::Gnu ? build_gnu_kernels(options) : build_kernels(config, options);
  if (options.output.extension() == ".h") {
    write_file(options.output, kernel_header(compiler::read_binary(binary)));
  } else {
    write_file(options.output, binary);
  }
  return 0;
}

}  // namespace gyre::tools
