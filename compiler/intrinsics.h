// The names through which kernel-runtime/ reaches the machine (see kernel-runtime/machine.h).
// They stay calls while the optimiser runs, and then become what spec/ says they are.
#pragma once

#include <string>

#include "compiler/ir.h"
#include "spec/instructions.h"
#include "spec/spec.h"

namespace gyre::compiler {

// A mask of lanes is one word, and so is a mask of warps.
inline constexpr std::uint32_t kMaxLanes = 32;
inline constexpr std::uint32_t kMaxWarps = 32;
inline constexpr std::uint32_t kMaxGroup = kMaxLanes * kMaxWarps;

// What Clang calls for a sampler that the source spells out.
inline constexpr const char* kSamplerFromBits = "__translate_sampler_initializer";

// The array that every `extern __shared__` declaration of CUDA names.
inline constexpr const char* kDynamicLocal = "__machine_dynamic_local";

// One of LLVM's or of ours.
bool is_intrinsic(const llvm::GlobalValue& symbol);

// Null if the module does not use it.
llvm::Function* find_intrinsic(const llvm::Module& module, spec::Op op);
llvm::Function* find_intrinsic(const llvm::Module& module, spec::Csr csr);
llvm::GlobalVariable* find_launch_info(llvm::Module& module, std::uint32_t address);

// For the compiler's own use, also after `describe_intrinsics`.
llvm::Function& declare_csr(llvm::Module& module, spec::Csr csr);
llvm::Function& declare_collective(llvm::Module& module, spec::Op op);

// Tells the optimiser which of them are pure, and what they can return.
void describe_intrinsics(llvm::Module& module);

void lower_intrinsics(llvm::Module& module);

// The instruction for a stock assembler. Its registers are $0, $1... in the order rd, rs1, rs2.
std::string assembly(spec::Op op);

}  // namespace gyre::compiler
