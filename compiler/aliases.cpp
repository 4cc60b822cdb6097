#include "compiler/aliases.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/MDBuilder.h>

namespace gyre::compiler {
namespace {

// A cast does not count: a built-in for global memory may stand in for a generic one.
unsigned space_of(const llvm::Value* pointer) {
  return llvm::getUnderlyingObject(pointer, 0)->getType()->getPointerAddressSpace();
}

bool spaces_overlap(unsigned first, unsigned second) {
  const auto window = [](unsigned space) { return space == kConstant ? kGlobal : space; };
  return first == kGeneric || second == kGeneric || window(first) == window(second);
}

// The argument or variable that `pointer` points into, or null if that is not certain.
const llvm::Value* object_of(const llvm::Value* pointer) {
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, 0);
  const bool known = objects.size() == 1 &&
                     llvm::isa<llvm::Argument, llvm::GlobalVariable, llvm::AllocaInst>(objects[0]);
  return known ? objects[0] : nullptr;
}

bool objects_overlap(const llvm::Value* first, const llvm::Value* second) {
  if (first == second) return true;
  const auto is_restrict = [](const llvm::Value* object) {
    const auto* argument = llvm::dyn_cast<llvm::Argument>(object);
    return argument != nullptr && argument->hasNoAliasAttr();
  };
  // No argument of a kernel points to one of the program's variables, unless the host knows it.
  const auto* argument = llvm::dyn_cast<llvm::Argument>(first);
  if (argument == nullptr) argument = llvm::dyn_cast<llvm::Argument>(second);
  if (argument == nullptr || is_restrict(first) || is_restrict(second)) return false;
  if (is_kernel(*argument->getParent()) && first->getValueID() != second->getValueID() &&
      !is_host_variable(*first) && !is_host_variable(*second))
    return false;
  return spaces_overlap(space_of(first), space_of(second));
}

void append(llvm::Instruction& access, unsigned kind, llvm::ArrayRef<llvm::Metadata*> scopes) {
  access.setMetadata(kind,
                     llvm::MDNode::concatenate(access.getMetadata(kind),
                                               llvm::MDNode::get(access.getContext(), scopes)));
}

}  // namespace

llvm::AliasResult AddressSpaceAliases::Result::alias(const llvm::MemoryLocation& first,
                                                     const llvm::MemoryLocation& second,
                                                     llvm::AAQueryInfo& /*query*/,
                                                     const llvm::Instruction* /*context*/) {
  return spaces_overlap(space_of(first.Ptr), space_of(second.Ptr)) ? llvm::AliasResult::MayAlias
                                                                   : llvm::AliasResult::NoAlias;
}

void mark_constant_loads(llvm::Function& function) {
  for (llvm::LoadInst* load : instructions_of<llvm::LoadInst>(function)) {
    const auto* variable =
        llvm::dyn_cast<llvm::GlobalVariable>(llvm::getUnderlyingObject(load->getPointerOperand()));
    if (load->getPointerAddressSpace() == kConstant ||
        (variable != nullptr && variable->hasAttribute(kConstantMark))) {
      load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                        llvm::MDNode::get(function.getContext(), {}));
    }
  }
}

void mark_alias_scopes(llvm::Function& function) {
  llvm::MapVector<const llvm::Value*, std::vector<llvm::Instruction*>> accesses;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction);
    const llvm::Value* object = pointer != nullptr ? object_of(pointer) : nullptr;
    if (object != nullptr) accesses[object].push_back(&instruction);
  }
  llvm::MDBuilder builder(function.getContext());
  llvm::MDNode* domain = builder.createAnonymousAliasScopeDomain();
  llvm::MapVector<const llvm::Value*, llvm::Metadata*> scopes;
  for (const auto& [object, list] : accesses) {
    scopes[object] = builder.createAnonymousAliasScope(domain);
  }
  for (const auto& [object, list] : accesses) {
    std::vector<llvm::Metadata*> apart;
    for (const auto& [other, scope] : scopes) {
      if (!objects_overlap(object, other)) apart.push_back(scope);
    }
    for (llvm::Instruction* access : list) {
      append(*access, llvm::LLVMContext::MD_alias_scope, scopes[object]);
      append(*access, llvm::LLVMContext::MD_noalias, apart);
    }
  }
}

}  // namespace gyre::compiler
