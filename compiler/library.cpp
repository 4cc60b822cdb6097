#include "compiler/library.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>

#include "compiler/errors.h"
#include "compiler/intrinsics.h"
#include "support/paths.h"

namespace gyre::compiler {
namespace {

using ModulePointer = std::unique_ptr<llvm::Module>;

void retarget(llvm::Module& module) {
  module.setTargetTriple("riscv32-unknown-elf");
  module.setDataLayout("e-m:e-p:32:32-i64:64-n32-S128");
}

void link(llvm::Module& program, ModulePointer part, unsigned flags) {
  retarget(*part);
  if (llvm::Linker::linkModules(program, std::move(part), flags)) {
    throw BuildError("the parts of the program cannot be linked");
  }
}

ModulePointer checked(llvm::Expected<ModulePointer> module) {
  if (!module) throw BuildError("cannot read bitcode: " + llvm::toString(module.takeError()));
  return std::move(*module);
}

// Function bodies stay on disk until they are linked.
ModulePointer open_library(const char* name, llvm::LLVMContext& context) {
  const std::string path = install_root() / "share/gyre" / name;
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file) throw BuildError("cannot read " + path + ": " + file.getError().message());
  return checked(llvm::getOwningLazyBitcodeModule(std::move(*file), context));
}

std::vector<llvm::GlobalValue*> undefined_symbols(llvm::Module& program) {
  std::vector<llvm::GlobalValue*> undefined;
  for (llvm::GlobalValue& symbol : program.global_values()) {
    if (symbol.isDeclaration() && !symbol.use_empty() && !is_intrinsic(symbol)) {
      undefined.push_back(&symbol);
    }
  }
  return undefined;
}

void forward(llvm::Function& from, const llvm::Function& to) {
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(from.getContext(), "", &from));
  std::vector<llvm::Value*> arguments;
  for (llvm::Argument& argument : from.args()) {
    arguments.push_back(
        coerce(builder, &argument, to.getFunctionType()->getParamType(argument.getArgNo())));
  }
  llvm::Value* result = builder.CreateCall(
      from.getParent()->getOrInsertFunction(to.getName(), to.getFunctionType()), arguments);
  builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
}

// libclc has no generic address space, and numbers the constant one differently. Since all are one
// to the machine, its overload for global memory serves both.
void borrow_global_overload(llvm::Function& wanted, const llvm::Module& library) {
  for (const llvm::StringRef space : {"PU3AS2", "PU3AS4"}) {
    const auto [before, after] = wanted.getName().split(space);
    if (const llvm::Function* overload = library.getFunction((before + "PU3AS1" + after).str())) {
      forward(wanted, *overload);
      return;
    }
  }
}

void link_library(llvm::Module& program, const char* name) {
  const std::vector<llvm::GlobalValue*> undefined = undefined_symbols(program);
  if (undefined.empty()) return;
  ModulePointer library = open_library(name, program.getContext());
  for (llvm::GlobalValue* symbol : undefined) {
    auto* function = llvm::dyn_cast<llvm::Function>(symbol);
    if (function != nullptr && library->getFunction(function->getName()) == nullptr) {
      borrow_global_overload(*function, *library);
    }
  }
  link(program, std::move(library), llvm::Linker::LinkOnlyNeeded);
}

// Removes what the function says about the target that it was first compiled for.
void naturalise(llvm::Function& function) {
  if (function.hasFnAttribute("target-features")) {
    function.removeFnAttr(llvm::Attribute::AlwaysInline);  // libclc says so of even the largest.
  }
  for (const char* name : {"frame-pointer", "no-builtins", "target-cpu", "target-features"}) {
    function.removeFnAttr(name);
  }
  function.setCallingConv(llvm::CallingConv::C);
  function.addFnAttr("disable-tail-calls", "true");
  function.addFnAttr("no-jump-tables", "true");
  for (llvm::CallInst* call : instructions_of<llvm::CallInst>(function)) {
    call->setCallingConv(llvm::CallingConv::C);
    if (!call->isInlineAsm()) call->setNotConvergent();  // The callee knows.
  }
}

}  // namespace

ModulePointer new_module(llvm::LLVMContext& context) {
  auto module = std::make_unique<llvm::Module>("program", context);
  retarget(*module);
  return module;
}

void link_into(llvm::Module& program, ModulePointer part) {
  // The linker would drop these unless this part uses them, though a later one might.
  for (llvm::Function& function : *part) {
    if (function.hasLinkOnceLinkage()) function.setLinkage(llvm::GlobalValue::WeakODRLinkage);
  }
  link(program, std::move(part), llvm::Linker::None);
}

std::vector<std::byte> write_bitcode(const llvm::Module& module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::WriteBitcodeToFile(module, stream);
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

ModulePointer read_bitcode(std::span<const std::byte> bitcode, llvm::LLVMContext& context) {
  const llvm::StringRef text(reinterpret_cast<const char*>(bitcode.data()), bitcode.size());
  return checked(llvm::parseBitcodeFile({text, "object"}, context));
}

void link_builtins(llvm::Module& program) {
  // Most kernels need only the first, which is much quicker to open.
  link_library(program, "core.bc");
  link_library(program, "builtins.bc");
  if (const auto undefined = undefined_symbols(program); !undefined.empty()) {
    std::string names;
    for (const llvm::GlobalValue* symbol : undefined) {
      names += (names.empty() ? "'" : ", '") + llvm::demangle(symbol->getName()) + "'";
    }
    throw BuildError("undefined reference to " + names);
  }
  for (llvm::Function& function : program) naturalise(function);
}

void link_routines(llvm::Module& module, const std::set<std::string>& names) {
  ModulePointer library = open_library("core.bc", module.getContext());
  for (const std::string& name : names) {
    const llvm::Function* routine = library->getFunction(name);
    if (routine == nullptr) throw BuildError("the program needs '" + name + "', which Gyre lacks");
    module.getOrInsertFunction(name, routine->getFunctionType());
  }
  link(module, std::move(library), llvm::Linker::LinkOnlyNeeded);
  link_builtins(module);
  for (llvm::GlobalObject& symbol : module.global_objects()) {
    if (!symbol.isDeclaration() && !names.contains(symbol.getName().str())) {
      symbol.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
  }
}

}  // namespace gyre::compiler
