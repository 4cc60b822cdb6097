// A program: source, SPIR-V or a binary, and the result of its latest build.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "compiler/client/compile.h"
#include "compiler/client/spirv_module.h"
#include "driver/core/device.h"
#include "driver/opencl/context.h"

namespace gyre::opencl {

struct Build {
  cl_build_status status = CL_BUILD_NONE;
  std::string options{};
  std::string log{};
  std::vector<std::byte> file{};
  std::shared_ptr<driver::Module> module{};  // What `file` holds, if anything.

  // Throws compiler::InvalidBinary.
  void take(std::vector<std::byte> bytes);
  [[nodiscard]] bool is_executable() const;
  // Throws CL_INVALID_PROGRAM_EXECUTABLE unless this is an executable.
  [[nodiscard]] const std::vector<compiler::Kernel>& kernels() const;
};

class Program : public Object<Program, cl_program, CL_INVALID_PROGRAM> {
 public:
  Program(Context& owner, std::optional<std::string> text, Build start = {});
  // Throws compiler::InvalidBinary.
  Program(Context& owner, std::span<const std::byte> module);

  [[nodiscard]] std::shared_ptr<const Build> latest() const;
  // Runs the compiler. Refused while a build runs or a kernel is attached.
  compiler::Status build(compiler::Request request);

  // For the builds to come.
  void specialise(cl_uint id, std::span<const std::byte> value);

  // A kernel holds one of these, so that the program is not rebuilt under it.
  struct Attachment {
    std::shared_ptr<const Build> build;
    std::shared_ptr<void> token;
  };
  [[nodiscard]] Attachment attach() const;

  const Ref<Context> context;
  const std::optional<std::string> source;
  const std::string il;  // As it was given, or empty.

 private:
  void publish(Build build);

  mutable std::mutex mutex_;
  std::optional<compiler::SpirvModule> specialised_;
  std::shared_ptr<const Build> latest_;
  const std::shared_ptr<void> attachments_ = std::make_shared<char>();
};

}  // namespace gyre::opencl
