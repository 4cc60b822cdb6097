// Conventions of the LLVM IR that all of the compiler's passes share.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <cstdint>
#include <vector>

namespace gyre::compiler {

// SPIR's address spaces. The machine has one, so a cast between them changes no bit.
enum AddressSpace : unsigned { kPrivate, kGlobal, kConstant, kLocal, kGeneric };

inline constexpr unsigned kWord = 4;
// Of a signed constant within an instruction.
inline constexpr unsigned kImmediateBits = 12;

// An attribute of a structure that is passed by value: where its pointers are, between spaces.
inline constexpr const char* kPointerOffsets = "gyre-pointer-offsets";

// Metadata that only kernels have.
inline constexpr const char* kKernelMark = "kernel_arg_addr_space";

// Named metadata of a program in CUDA, and the attribute of its `__constant__` variables.
inline constexpr const char* kCudaMark = "gyre.cuda";
inline constexpr const char* kConstantMark = "gyre-constant";

inline bool is_cuda(const llvm::Module& module) {
  return module.getNamedMetadata(kCudaMark) != nullptr;
}

// One that the host may read, write and pass to a kernel.
inline bool is_host_variable(const llvm::Value& value) {
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&value);
  return variable != nullptr && variable->isExternallyInitialized();
}

inline bool is_kernel(const llvm::Function& function) {
  return function.hasMetadata(kKernelMark) && !function.isDeclaration();
}

inline llvm::Constant* address_constant(std::uint32_t address, llvm::Type* pointer) {
  return llvm::ConstantExpr::getIntToPtr(
      llvm::ConstantInt::get(llvm::Type::getInt32Ty(pointer->getContext()), address), pointer);
}

// A list that stays valid while the function is changed.
template <typename Kind>
std::vector<Kind*> instructions_of(llvm::Function& function) {
  std::vector<Kind*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* match = llvm::dyn_cast<Kind>(&instruction)) found.push_back(match);
  }
  return found;
}

inline std::vector<llvm::CallInst*> calls_to(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::User* user : function.users()) {
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(user)) calls.push_back(call);
  }
  return calls;
}

// A pointer in another address space, or an unsigned integer of another width.
inline llvm::Value* coerce(llvm::IRBuilder<>& builder, llvm::Value* value, llvm::Type* type) {
  if (value->getType() == type) return value;
  if (type->isIntegerTy()) return builder.CreateZExtOrTrunc(value, type);
  // The optimiser cannot see a sampler's bits through a cast of the address space.
  if (llvm::Operator::getOpcode(value) == llvm::Instruction::IntToPtr) {
    return builder.CreateIntToPtr(llvm::cast<llvm::User>(value)->getOperand(0), type);
  }
  return builder.CreateAddrSpaceCast(value, type);
}

inline void replace(llvm::Instruction* old_value, llvm::Value* new_value) {
  old_value->replaceAllUsesWith(new_value);
  old_value->eraseFromParent();
}

inline void always_inline(llvm::Function& function) {
  function.removeFnAttr(llvm::Attribute::NoInline);
  function.removeFnAttr(llvm::Attribute::OptimizeNone);
  function.addFnAttr(llvm::Attribute::AlwaysInline);
}

// A function's type is fixed, so this makes a new function that takes over all else.
inline llvm::Function& move_body(llvm::Function& function, llvm::FunctionType* type) {
  auto* changed = llvm::Function::Create(type, function.getLinkage(), "", function.getParent());
  changed->copyAttributesFrom(&function);
  changed->copyMetadata(&function, 0);
  changed->takeName(&function);
  changed->splice(changed->end(), &function);
  function.replaceAllUsesWith(changed);
  return *changed;
}

// The functions that use `value`, directly or through their callees.
inline llvm::SetVector<llvm::Function*> functions_reaching(llvm::Value& value) {
  llvm::SetVector<llvm::Function*> functions;
  llvm::SetVector<llvm::Value*> reached;
  reached.insert(&value);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (llvm::User* user : reached[next]->users()) {
      if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(user)) {
        user = instruction->getFunction();
        functions.insert(instruction->getFunction());
      }
      reached.insert(user);
    }
  }
  return functions;
}

}  // namespace gyre::compiler
