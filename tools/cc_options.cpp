#include "tools/cc_options.h"

#include <algorithm>
#include <array>

namespace gyre::tools {
namespace {

// They choose among NVIDIA's devices and tools, or allow what is allowed anyway.
constexpr std::array kIgnoredWithValue{
    "arch",         "gencode",        "code",          "ccbin", "Xptxas",   "maxrregcount",
    "offload-arch", "default-stream", "ptxas-options", "ftz",   "prec-div", "prec-sqrt"};
constexpr std::array kIgnoredFlags{
    "lineinfo",        "use_fast_math",        "expt-relaxed-constexpr",
    "extended-lambda", "expt-extended-lambda", "m64"};

// Their values look like options.
constexpr std::array kBeforeFlags{"-Xcompiler", "-Xptxas", "-Xlinker"};

}  // namespace

void spell_for_parser(std::vector<std::string>& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto is = [&](std::string_view name) {
      return word->substr(0, word->find('=')) == "-" + std::string(name);
    };
    if (word->starts_with("--compiler-options")) word->replace(0, word->find('='), "-Xcompiler");
    if (is("-fmad")) word->erase(0, 1);
    if (std::ranges::count(kBeforeFlags, *word) != 0 && word + 1 != words.end()) {
      *word = "-" + *word + "=" + word[1];
      std::ranges::replace(*word, ' ', ',');
      words.erase(word + 1);
    } else if (*word == "-isystem") {
      *word = "-I";
    } else if (is("fmad")) {
      *word = word->ends_with("false") ? "--Xboth=-ffp-contract=off" : "--Xboth=-ffp-contract=on";
    } else if (is("std") || is("Xcompiler") || is("rdc") || is("dc") ||
               std::ranges::any_of(kIgnoredWithValue, is) ||
               std::ranges::any_of(kIgnoredFlags, is)) {
      word->insert(0, "-");
    } else if (word->starts_with("-Wl,")) {
      word->replace(0, 4, "--Xlinker=");
    } else if (word->starts_with("-W") || word->starts_with("-f") || word->starts_with("-U") ||
               is("w") || is("pthread") || is("shared")) {
      word->insert(0, "--Xboth=");
    } else if (*word == "-O") {
      *word = "-O1";
    }
  }
}

void add_compile_options(CLI::App& command, CompileOptions& options) {
  const auto add_list = [&](const char* name, std::vector<std::string>& list, const char* value,
                            const char* help) {
    return command.add_option(name, list, help)->type_name(value)->allow_extra_args(false);
  };
  // The flag goes on to another compiler, with its value.
  const auto pass_on = [&](const char* name, std::vector<std::string>& list,
                           const std::string& flag, const char* value, const char* help) {
    const auto add = [&list, flag](const std::vector<std::string>& values) {
      for (const std::string& one : values) list.push_back(flag + one);
    };
    command.add_option_function<std::vector<std::string>>(name, add, help)
        ->type_name(value)
        ->allow_extra_args(false);
  };
  command.add_option("FILE", options.files, "Sources, which are linked together")
      ->required()
      ->check(CLI::ExistingFile.description(""))
      ->type_name("");
  command.add_option("-o", options.output, "The program or binary, or FILE.h for the launcher")
      ->type_name("FILE");
  add_list("-D", options.defines, "NAME[=VALUE]", "Defines a macro");
  add_list("-I", options.include_folders, "FOLDER", "Adds a folder of headers");
  command.add_option("--options", options.build_options,
                     "For .cl and .spv, as clBuildProgram takes them");
  pass_on("-O", options.compiler_flags, "-O", "LEVEL", "For all but CUDA's kernels; 2 if left out");
  command.add_flag_callback(
      "-g", [&] { options.compiler_flags.emplace_back("-g"); },
      "Debug information; kernels always have lines");
  command.add_flag("-G", options.debug_device, "Leaves CUDA kernels unoptimised");
  command.add_flag("-c", options.compile_only, "Makes a host object of each file");
  command
      .add_option_function<std::string>(
          "-x", [&](const std::string&) { options.all_cuda = true; }, "Takes every source as CUDA")
      ->check(CLI::IsMember({"cu"}).description(""))
      ->type_name("cu");
  pass_on("-L", options.link_flags, "-L", "FOLDER", "Adds a folder of libraries");
  pass_on("-l", options.link_flags, "-l", "NAME", "Links a library");
  pass_on("--std", options.compiler_flags, "-std=", "STANDARD", "Such as c++20");
  command
      .add_option_function<std::vector<std::string>>(
          "--Xcompiler",
          [&](const auto& flags) {
            options.compiler_flags.insert(options.compiler_flags.end(), flags.begin(), flags.end());
            std::ranges::copy_if(flags, std::back_inserter(options.host_only),
                                 [](const std::string& flag) {
                                   return flag.starts_with("-f") || flag.starts_with("-m");
                                 });
          },
          "Flags for host code; -W, -f and -U without it hold for kernels too")
      ->type_name("FLAG,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  pass_on("--Xlinker", options.link_flags, "-Wl,", "FLAG,...",
          "Flags for the linker, as after -Wl");
  pass_on("--Xboth", options.compiler_flags, "", "FLAG", "");
  command.get_option("--Xboth")->group("");

  const auto refuse = [](std::int64_t wanted) {
    if (wanted > 0)
      throw ConfigError(
          "Gyre lacks relocatable device code (-rdc, -dc): put device functions in headers");
  };
  command.add_flag_function("--rdc,--dc", refuse)->group("");
  for (const std::string name : kIgnoredWithValue)
    command.add_option("--" + name)->take_all()->group("");
  for (const std::string name : kIgnoredFlags) command.add_flag("--" + name)->group("");
}

}  // namespace gyre::tools
