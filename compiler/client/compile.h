// Runs the compiler, which is a process of its own, through its cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace gyre::compiler {

struct Source {
  std::string name;
  std::string text;
};

// CUDA comes as the bitcode that Clang makes of it.
enum class Language : std::uint8_t { Opencl, Cuda, Spirv };

enum class Action : std::uint8_t { Build, Compile, Link };

// A build for the sanitizer or the debugger is hardly optimised.
enum class Purpose : std::uint8_t { Run, Check, Debug };

struct Request {
  Action action{};
  Language language{};
  Source source;                                // Build and Compile.
  std::vector<Source> headers;                  // Found by `#include` under their names.
  std::vector<std::vector<std::byte>> objects;  // Link.
  std::string options;                          // As OpenCL spells them.
  bool unroll = true;
  bool images = true;  // Whether the device has them.
  Purpose purpose{};
  std::string source_folder;  // If not empty, debug information puts the source there.
};

enum class Status : std::uint8_t { Success, InvalidOptions, Failure };

struct Result {
  Status status{};
  std::string log;
  std::vector<std::byte> binary;
};

// Safe to call from many threads. A crash of the compiler is a Failure with a log.
Result compile(const Request& request);

}  // namespace gyre::compiler
