#include "compiler/checks.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

#include <bit>

#include "compiler/client/hints.h"
#include "compiler/intrinsics.h"

namespace gyre::compiler {
namespace {

void hint(llvm::IRBuilder<>& builder, const std::string& text, llvm::Value* first,
          llvm::Value* second) {
  auto* type =
      llvm::FunctionType::get(builder.getVoidTy(), {first->getType(), second->getType()}, false);
  builder.CreateCall(llvm::InlineAsm::get(type, text, "r,r,~{memory}", /*hasSideEffects=*/true),
                     {first, second});
}

void hint_barrier_flags(llvm::Function& barrier) {
  for (llvm::CallInst* call : calls_to(barrier)) {
    llvm::IRBuilder<> builder(call);
    hint(builder, "sltiu x0, $0, 0", call->getArgOperand(0), call->getArgOperand(0));
  }
}

// To the hardware, `atomic_load` and `atomic_store` are like any other access.
void expose_atomics(llvm::Function& function) {
  for (llvm::LoadInst* load : instructions_of<llvm::LoadInst>(function)) {
    if (load->isSimple() || !load->getType()->isIntegerTy(32)) continue;
    llvm::IRBuilder<> builder(load);
    llvm::AtomicRMWInst* read =
        builder.CreateAtomicRMW(llvm::AtomicRMWInst::Or, load->getPointerOperand(),
                                builder.getInt32(0), {}, llvm::AtomicOrdering::Monotonic);
    read->setVolatile(true);
    replace(load, read);
  }
  for (llvm::StoreInst* store : instructions_of<llvm::StoreInst>(function)) {
    if (store->isSimple() || !store->getValueOperand()->getType()->isIntegerTy(32)) continue;
    llvm::IRBuilder<>(store)
        .CreateAtomicRMW(llvm::AtomicRMWInst::Xchg, store->getPointerOperand(),
                         store->getValueOperand(), {}, llvm::AtomicOrdering::Monotonic)
        ->setVolatile(true);
    store->eraseFromParent();
  }
}

std::optional<std::uint64_t> size_of(const llvm::Value& object, const llvm::DataLayout& layout) {
  if (const auto* array = llvm::dyn_cast<llvm::AllocaInst>(&object)) {
    if (const auto size = array->getAllocationSize(layout)) return size->getFixedValue();
  }
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&object);
  if (variable == nullptr || variable->isDeclaration()) return std::nullopt;
  return layout.getTypeAllocSize(variable->getValueType()).getFixedValue();
}

void hint_access(llvm::Instruction& access, llvm::Value* pointer, std::uint64_t bytes,
                 bool writes) {
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, 0);
  if (objects.size() != 1 || bytes == 0) return;
  auto* object = const_cast<llvm::Value*>(objects[0]);
  HintedAccess hinted{};
  hinted.bytes = std::min<std::uint64_t>(bytes, HintedAccess::kMostBytes);
  hinted.writes = writes;
  hinted.space = object->getType()->getPointerAddressSpace();
  const std::string first = "slti x0, x0, " + std::to_string(std::bit_cast<int>(hinted)) + "\n";

  llvm::IRBuilder<> builder(&access);
  const llvm::DataLayout& layout = access.getDataLayout();
  if (const auto size = size_of(*object, layout)) {
    const auto known = pointer->getPointerOffsetFrom(object, layout);
    if (known && *known >= 0 && *known + bytes <= *size) return;
    llvm::Value* offset = builder.CreateSub(builder.CreatePtrToInt(pointer, builder.getInt32Ty()),
                                            builder.CreatePtrToInt(object, builder.getInt32Ty()));
    hint(builder, first + "sltu x0, $0, $1", offset, builder.getInt32(*size));
  } else if (llvm::isa<llvm::Argument>(object) && is_kernel(*access.getFunction())) {
    hint(builder, first + "slt x0, $0, $1", object, pointer);
  }
}

}  // namespace

void expose_synchronisation(llvm::Module& module) {
  const llvm::Function* barrier = find_intrinsic(module, spec::Op::GyBarrier);
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    const llvm::StringRef name = function.getName();
    if (name == "_Z7barrierj" || name.starts_with("_Z18work_group_barrierj")) {
      hint_barrier_flags(function);
    }
    if (name.contains("atomic_") && function.getSubprogram() == nullptr) expose_atomics(function);
    // Within a core, a fence takes no instruction.
    if (llvm::none_of(instructions_of<llvm::CallInst>(function),
                      [&](llvm::CallInst* call) { return call->getCalledOperand() == barrier; })) {
      for (llvm::FenceInst* fence : instructions_of<llvm::FenceInst>(function)) {
        fence->setSyncScopeID(llvm::SyncScope::System);
      }
    }
    if (llvm::any_of(function.args(), [](auto& one) { return one.getType()->isPointerTy(); })) {
      always_inline(function);
    }
  }
}

void hint_bounds(llvm::Function& function) {
  const llvm::DataLayout& layout = function.getDataLayout();
  for (llvm::Instruction* one : instructions_of<llvm::Instruction>(function)) {
    if (llvm::Value* pointer = llvm::getLoadStorePointerOperand(one)) {
      hint_access(*one, pointer, layout.getTypeStoreSize(llvm::getLoadStoreType(one)),
                  llvm::isa<llvm::StoreInst>(one));
    } else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(one)) {
      hint_access(*one, one->getOperand(0), layout.getTypeStoreSize(one->getOperand(1)->getType()),
                  true);
    } else if (auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(one)) {
      const auto* length = llvm::dyn_cast<llvm::ConstantInt>(block->getLength());
      const std::uint64_t bytes = length != nullptr ? length->getZExtValue() : 0;
      hint_access(*one, block->getRawDest(), bytes, true);
      if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(block)) {
        hint_access(*one, copy->getRawSource(), bytes, false);
      }
    }
  }
}

}  // namespace gyre::compiler
