#include "compiler/spirv.h"

#include <llvm/IR/Verifier.h>
#include <llvm/Support/Regex.h>

#include "compiler/client/spirv_module.h"
#include "compiler/errors.h"
#include "compiler/library.h"
#include "compiler/narrowing.h"
#include "support/files.h"
#include "support/process.h"

namespace gyre::compiler {
namespace {

// The built-ins that take a `size_t`, and their names where it has 32 bits.
constexpr auto kSizeParameters = std::to_array<std::pair<const char*, const char*>>({
    {"^(_Z[0-9]+v(load|store)[^P]*)mP", "\\1jP"},
    {"^(_Z29async_work_group_strided_copy.*)mm9ocl_event$", "\\1jj9ocl_event"},
    {"^(_Z21async_work_group_copy.*)m9ocl_event$", "\\1j9ocl_event"},
    {"^(_Z8prefetch.*)m$", "\\1j"},
    {"^(_Z20work_group_broadcast.)mmm$", "\\1jjj"},
    {"^(_Z20work_group_broadcast.)mm$", "\\1jj"},
    {"^(_Z20work_group_broadcast.)m$", "\\1j"},
});

// The validator only explains a failure: it also refuses much of what Clang's optimiser leads to.
std::unique_ptr<llvm::Module> run_translator(const std::string& file, llvm::LLVMContext& context) {
  Outcome outcome =
      run_process({.arguments = {GYRE_SPIRV_TRANSLATOR, "-r", "--spirv-gen-kernel-arg-name-md",
                                 "--spirv-target-env=CL2.0", file, "-o", "-"}});
  if (outcome.status == 0) {
    auto module = read_bitcode(std::as_bytes(std::span(outcome.output)), context);
    llvm::raw_string_ostream errors(outcome.errors);
    if (!llvm::verifyModule(*module, &errors)) return module;
  }
  const Outcome validation = run_process({.arguments = {"spirv-val", file}});
  throw BuildError(validation.status != 0
                       ? "the SPIR-V module is not valid:\n" + validation.errors
                       : "the SPIR-V module cannot be translated:\n" + outcome.errors);
}

void narrow_sizes(llvm::Module& module) {
  for (const auto& [pattern, replacement] : kSizeParameters) {
    const llvm::Regex names(pattern);
    for (llvm::Function& function : module) {
      if (function.isDeclaration()) function.setName(names.sub(replacement, function.getName()));
    }
  }
}

// `mem_fence` arrives as a fence for the work-group, but programs use it to talk between groups.
void widen_fences(llvm::Module& module) {
  llvm::Function* fence =
      module.getFunction("_Z22atomic_work_item_fencej12memory_order12memory_scope");
  if (fence == nullptr) return;
  constexpr unsigned kDeviceScope = 2;
  for (llvm::CallInst* call : calls_to(*fence)) {
    call->setArgOperand(2, llvm::ConstantInt::get(fence->getArg(2)->getType(), kDeviceScope));
  }
}

// Before OpenCL C 2.0, a group's size had to divide the range.
void mark_uniform_groups(llvm::Module& module) {
  const llvm::NamedMDNode* version = module.getNamedMetadata("opencl.ocl.version");
  if (version == nullptr ||
      !llvm::mdconst::extract<llvm::ConstantInt>(version->getOperand(0)->getOperand(0))->isOne())
    return;
  for (llvm::Function& function : module) {
    if (is_kernel(function)) function.addFnAttr("uniform-work-group-size", "true");
  }
}

}  // namespace

std::unique_ptr<llvm::Module> translate_spirv(const Request& request, llvm::LLVMContext& context) {
  const SpirvModule words(request.source.text);
  if (!words.flaw().empty()) throw BuildError(words.flaw());
  const TemporaryFolder folder;
  const std::string file = folder.path() / "module.spv";
  write_file(file, words.bytes());
  std::unique_ptr<llvm::Module> module = run_translator(file, context);
  mark_uniform_groups(*module);
  widen_fences(*module);
  for (llvm::Function& function : *module) {
    // A module that was not optimised says so of every function, and expects its consumer to do it.
    function.removeFnAttr(llvm::Attribute::OptimizeNone);
    function.removeFnAttr(llvm::Attribute::NoInline);
    for (llvm::CallInst* call : calls_to(function)) call->removeFnAttr(llvm::Attribute::NoInline);
  }
  if (module->getDataLayout().getPointerSize() > kWord) {
    narrow_sizes(*module);
    narrow_pointers(*module, 0);
  }
  return module;
}

}  // namespace gyre::compiler
