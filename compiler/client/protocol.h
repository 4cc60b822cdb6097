// What crosses between the compiler process and its client, and how it is written down.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/client/binary.h"
#include "compiler/client/compile.h"

namespace gyre::compiler {

// A path that the compiler looked at. That it held no file matters as much as any content.
struct Dependency {
  std::string path;
  std::string fingerprint;
};

// Changes with the content of the file at `path`, and when a file or folder comes or goes there.
std::string fingerprint(const std::string& path);

// The compiler's answer to a Request, which is also what the cache keeps.
struct Reply {
  Result result;
  std::vector<Dependency> dependencies;
};

// The part of a kernel binary that ELF has no place for.
struct Manifest {
  BinaryKind kind{};
  std::vector<Kernel> kernels;  // Without `entry`, which is the address of its symbol.
  std::uint32_t variables_size{};
  std::vector<std::byte> bitcode;  // Of an object or a library.
};

// For Request, Reply and Manifest. `decode` throws a std::exception for anything else.
template <typename Message>
std::string encode(const Message& message);
template <typename Message>
Message decode(std::string_view bytes);

}  // namespace gyre::compiler
