#include "compiler/cuda.h"

#include <fmt/core.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>

#include "compiler/c_maths.h"
#include "compiler/errors.h"
#include "compiler/intrinsics.h"
#include "compiler/library.h"
#include "compiler/narrowing.h"

namespace gyre::compiler {
namespace {

// gyre_cuda/qualifiers.h leaves them.
void read_notes(llvm::Module& module) {
  llvm::GlobalVariable* notes = module.getNamedGlobal("llvm.global.annotations");
  if (notes == nullptr) return;
  for (llvm::Value* operand : notes->getInitializer()->operand_values()) {
    const auto* note = llvm::cast<llvm::Constant>(operand);
    llvm::Value* subject = note->getOperand(0)->stripPointerCasts();
    llvm::StringRef text;
    llvm::getConstantStringInfo(note->getOperand(1), text);
    if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(subject)) {
      if (text == "constant") variable->addAttribute(kConstantMark);
    } else if (auto* function = llvm::dyn_cast<llvm::Function>(subject);
               function && text == "kernel") {
      function->setMetadata(kKernelMark, llvm::MDNode::get(module.getContext(), {}));
    }
  }
}

// The host knows no other memory, and saying so keeps these apart from shared arrays.
void make_pointers_global(llvm::Function& kernel) {
  llvm::IRBuilder<> builder(&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  std::vector<llvm::Type*> types(kernel.getFunctionType()->params());
  std::ranges::replace(types, static_cast<llvm::Type*>(builder.getPtrTy(kGeneric)),
                       builder.getPtrTy(kGlobal));
  builder.SetCurrentDebugLocation({});
  llvm::Function& changed =
      move_body(kernel, llvm::FunctionType::get(builder.getVoidTy(), types, false));
  for (auto [from, to] : llvm::zip(kernel.args(), changed.args())) {
    from.replaceAllUsesWith(coerce(builder, &to, from.getType()));
  }
  kernel.eraseFromParent();
}

// Only kernels, and the variables that the host can name, stay visible. Clang compiles every
// function, and one that no kernel calls may use what Gyre lacks.
void keep_what_is_used(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
    if (variable.hasAppendingLinkage()) variable.eraseFromParent();
  }
  for (llvm::GlobalObject& symbol : module.global_objects()) {
    if (symbol.isDeclaration()) continue;
    symbol.setComdat(nullptr);
    symbol.setLinkage(symbol.hasMetadata(kKernelMark) || is_host_variable(symbol)
                          ? llvm::GlobalValue::ExternalLinkage
                          : llvm::GlobalValue::InternalLinkage);
  }
  llvm::ModuleAnalysisManager analyses;
  llvm::GlobalDCEPass().run(module, analyses);
}

// Empty unless Gyre lacks what the call needs.
std::string absent_feature(const llvm::CallInst& call) {
  if (const auto* code = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand())) {
    return code->getAsmString().empty() ? "" : "inline PTX assembly";
  }
  const llvm::StringRef callee = call.getCalledOperand()->getName();
  return callee == "malloc" || callee == "free" ? "malloc, free, new and delete in kernels" : "";
}

void refuse_absent_features(llvm::Function& function) {
  for (const llvm::CallInst* call : instructions_of<llvm::CallInst>(function)) {
    const std::string feature = absent_feature(*call);
    if (feature.empty()) continue;
    const llvm::DILocation* place = call->getDebugLoc();
    throw BuildError(fmt::format(
        "{}Gyre lacks {}",
        place != nullptr ? fmt::format("{}:{}: ", place->getFilename().str(), place->getLine())
                         : "",
        feature));
  }
}

// Every `extern __shared__` array starts at the same address.
void merge_dynamic_arrays(llvm::Module& module) {
  llvm::GlobalVariable* first = nullptr;
  for (llvm::GlobalVariable& array : llvm::make_early_inc_range(module.globals())) {
    if (array.getAddressSpace() != kLocal || !array.isDeclaration()) continue;
    if (first == nullptr) {
      first = new llvm::GlobalVariable(
          module, llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()), 0), false,
          llvm::GlobalValue::ExternalLinkage, nullptr, kDynamicLocal, &array,
          llvm::GlobalValue::NotThreadLocal, kLocal);
    }
    array.replaceAllUsesWith(first);
    array.eraseFromParent();
  }
}

}  // namespace

std::unique_ptr<llvm::Module> translate_cuda(const Request& request, llvm::LLVMContext& context) {
  std::unique_ptr<llvm::Module> module =
      read_bitcode(std::as_bytes(std::span(request.source.text)), context);
  read_notes(*module);
  keep_what_is_used(*module);
  for (llvm::Function& function : *module) refuse_absent_features(function);
  std::vector<llvm::Function*> kernels;
  for (llvm::Function& function : *module) {
    if (is_kernel(function)) kernels.push_back(&function);
  }
  for (llvm::Function* kernel : kernels) make_pointers_global(*kernel);
  merge_dynamic_arrays(*module);
  call_builtins_for_maths(*module);
  narrow_pointers(*module, spec::kHostWindow);
  module->getOrInsertNamedMetadata(kCudaMark);
  return module;
}

void fold_global_ids(llvm::Function& function) {
  using namespace llvm::PatternMatch;
  using spec::Csr;
  llvm::Module& module = *function.getParent();
  if (!is_cuda(module)) return;  // OpenCL's global ids include an offset.
  for (unsigned axis = 0; axis < 3; ++axis) {
    const auto along = [&](Csr x) { return static_cast<Csr>(static_cast<unsigned>(x) + axis); };
    const auto reads = [&](const llvm::Value* value, Csr x) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(value);
      return call != nullptr && call->getCalledOperand() == find_intrinsic(module, along(x));
    };
    for (auto* sum : instructions_of<llvm::BinaryOperator>(function)) {
      llvm::Value* group = nullptr;
      llvm::Value* size = nullptr;
      llvm::Value* item = nullptr;
      if (!match(sum, m_c_Add(m_Mul(m_Value(group), m_Value(size)), m_Value(item)))) continue;
      if (!reads(group, Csr::GroupIdX)) std::swap(group, size);
      if (reads(group, Csr::GroupIdX) && reads(size, Csr::LocalSizeX) &&
          reads(item, Csr::LocalIdX)) {
        replace(sum,
                llvm::IRBuilder<>(sum).CreateCall(&declare_csr(module, along(Csr::GlobalIdX))));
      }
    }
  }
}

}  // namespace gyre::compiler
