#include "compiler/pipeline.h"

#include <llvm/Demangle/Demangle.h>

#include "compiler/aliases.h"
#include "compiler/codegen.h"
#include "compiler/elf_link.h"
#include "compiler/errors.h"
#include "compiler/intrinsics.h"
#include "compiler/kernels.h"
#include "compiler/library.h"
#include "compiler/lowering.h"
#include "compiler/meetings.h"

namespace gyre::compiler {
namespace {

// Walks the calls, to find each function's depth of stack and to put callees before their callers:
// lanes in a call then have the lowest PC, and the others wait for them.
class CallGraph {
 public:
  CallGraph(const Frames& frames, bool may_recurse) : frames_(frames), may_recurse_(may_recurse) {}

  std::uint64_t visit(const std::string& name) {
    const auto [depth, is_new] = depths_.try_emplace(name);
    if (is_new) {
      std::uint64_t deepest = 0;
      const Frame& frame = frames_.at(name);
      for (const std::string& callee : frame.callees) deepest = std::max(deepest, visit(callee));
      depth->second = frame.size + deepest;
      order_.push_back(name);
    }
    if (!depth->second && !may_recurse_) {
      throw BuildError("'" + llvm::demangle(name) + "' is recursive, which OpenCL C forbids");
    }
    return depth->second.value_or(kRecursionStack);
  }

  [[nodiscard]] const std::vector<std::string>& order() const { return order_; }

 private:
  const Frames& frames_;
  bool may_recurse_;
  std::map<std::string, std::optional<std::uint64_t>> depths_;
  std::vector<std::string> order_;
};

std::string finish_and_generate(llvm::Module& module, Frames& frames) {
  for (llvm::Function& function : module) {
    mark_constant_loads(function);
    lower_coherent_loads(function);
  }
  lower_intrinsics(module);
  return generate_code(module, frames);
}

std::set<std::string> missing_callees(const Frames& frames) {
  std::set<std::string> missing;
  for (const auto& [name, frame] : frames) {
    for (const std::string& callee : frame.callees) {
      if (!frames.contains(callee)) missing.insert(callee);
    }
  }
  return missing;
}

// Compiles the routines that the back end chose to call.
std::string generate_routines(const std::set<std::string>& names, llvm::LLVMContext& context,
                              Frames& frames) {
  const std::unique_ptr<llvm::Module> module = new_module(context);
  link_routines(*module, names);
  describe_intrinsics(*module);
  optimise(*module, Effort::NoUnrolling);
  // Helpers may have namesakes in the objects made so far.
  for (llvm::Function& function : *module) {
    while (function.hasLocalLinkage() && frames.contains(function.getName().str())) {
      function.setName(function.getName() + "_");
    }
  }
  return finish_and_generate(*module, frames);
}

std::uint32_t variables_size(const llvm::Module& program) {
  std::uint32_t size = 0;
  for (const llvm::GlobalVariable& variable : program.globals()) {
    if (variable.getAddressSpace() == kGlobal) {
      size += program.getDataLayout().getTypeAllocSize(variable.getValueType());
    }
  }
  return size;
}

}  // namespace

std::vector<std::byte> build_executable(llvm::Module& program, Effort effort) {
  Manifest manifest{BinaryKind::Executable, describe_kernels(program), variables_size(program), {}};
  lower_debug_locations(program);
  lower_printf(program);
  link_builtins(program);
  lower_opaque_types(program);
  adapt_calls(program);
  lower_scratch(program);
  describe_intrinsics(program);
  isolate_kernels(program, manifest.kernels);
  optimise(program, effort);
  lower_dynamic_local(program);
  finish_kernels(program, manifest.kernels);
  lower_meetings(program);

  Frames frames;
  std::vector<std::string> objects{finish_and_generate(program, frames)};
  for (auto names = missing_callees(frames); !names.empty(); names = missing_callees(frames)) {
    objects.push_back(generate_routines(names, program.getContext(), frames));
  }
  CallGraph calls(frames, is_cuda(program));
  for (Kernel& kernel : manifest.kernels) {
    kernel.private_size = std::min<std::uint64_t>(calls.visit(kernel.symbol), UINT32_MAX);
  }
  return link_elf(manifest, objects, calls.order());
}

}  // namespace gyre::compiler
