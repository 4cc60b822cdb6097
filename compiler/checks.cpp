#include "compiler/checks.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

#include <bit>
#include <map>

#include "compiler/client/hints.h"
#include "compiler/intrinsics.h"
#include "compiler/meetings.h"

namespace gyre::compiler {
namespace {

void hint(llvm::IRBuilder<>& builder, const std::string& text, llvm::Value* first,
          llvm::Value* second) {
  auto* type =
      llvm::FunctionType::get(builder.getVoidTy(), {first->getType(), second->getType()}, false);
  builder.CreateCall(llvm::InlineAsm::get(type, text, "r,r,~{memory}", /*hasSideEffects=*/true),
                     {first, second});
}

void note(llvm::Instruction* before, Note what) {
  llvm::IRBuilder<> builder(before);
  llvm::Value* unused = builder.getInt32(0);
  hint(builder, "sltiu x0, x0, " + std::to_string(static_cast<int>(what)), unused, unused);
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

// Follows a pointer back through the choices that made it, and makes the same choices among what
// `of_object` says of each object.
llvm::Value* trace(llvm::Value* pointer, const std::function<llvm::Value*(llvm::Value*)>& of_object,
                   std::map<llvm::Value*, llvm::Value*>& known) {
  pointer = llvm::getUnderlyingObject(pointer, 0);
  if (const auto found = known.find(pointer); found != known.end()) return found->second;
  if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(pointer)) {
    llvm::Value* first = trace(choice->getTrueValue(), of_object, known);
    llvm::Value* second = trace(choice->getFalseValue(), of_object, known);
    return known[pointer] =
               llvm::IRBuilder<>(choice).CreateSelect(choice->getCondition(), first, second);
  }
  auto* merge = llvm::dyn_cast<llvm::PHINode>(pointer);
  if (merge == nullptr) return known[pointer] = of_object(pointer);
  llvm::IRBuilder<> builder(merge);
  llvm::PHINode* same = builder.CreatePHI(builder.getInt32Ty(), merge->getNumIncomingValues());
  known[pointer] = same;
  for (const auto [value, block] : llvm::zip(merge->incoming_values(), merge->blocks())) {
    same->addIncoming(trace(value, of_object, known), block);
  }
  return same;
}

void hint_access(llvm::Instruction& access, llvm::Value* pointer, std::uint64_t bytes,
                 bool writes) {
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, 0);
  const llvm::DataLayout& layout = access.getDataLayout();
  const bool sized =
      llvm::all_of(objects, [&](auto* one) { return size_of(*one, layout).has_value(); });
  const bool given = llvm::all_of(objects, [&](const llvm::Value* one) {
    return llvm::isa<llvm::Argument>(one) ? is_kernel(*access.getFunction())
                                          : one->getName() == kDynamicLocal;
  });
  if (bytes == 0 || objects.empty() || !(sized || given)) return;
  if (sized) {
    const auto offset = pointer->getPointerOffsetFrom(objects[0], layout);
    if (offset && *offset >= 0 && *offset + bytes <= *size_of(*objects[0], layout)) return;
  }

  HintedAccess hinted{};
  hinted.bytes = std::min<std::uint64_t>(bytes, HintedAccess::kMostBytes);
  hinted.writes = writes;
  hinted.space = objects[0]->getType()->getPointerAddressSpace();
  const std::string first = "slti x0, x0, " + std::to_string(std::bit_cast<int>(hinted)) + "\n";
  llvm::IRBuilder<> builder(&access);
  std::map<llvm::Value*, llvm::Value*> starts;
  llvm::Value* start = trace(
      pointer,
      [&](llvm::Value* object) {
        auto* slot = llvm::dyn_cast<llvm::Instruction>(object);
        llvm::IRBuilder<> early(slot != nullptr ? slot->getNextNode()
                                                : &access.getFunction()->front().front());
        return early.CreatePtrToInt(object, builder.getInt32Ty());
      },
      starts);
  if (given) return hint(builder, first + "slt x0, $0, $1", start, pointer);
  std::map<llvm::Value*, llvm::Value*> sizes;
  hint(
      builder, first + "sltu x0, $0, $1",
      builder.CreateSub(builder.CreatePtrToInt(pointer, builder.getInt32Ty()), start),
      trace(
          pointer, [&](llvm::Value* object) { return builder.getInt32(*size_of(*object, layout)); },
          sizes));
}

// A structure has padding, and Clang writes part of a vector by loading and storing all of it.
void excuse_copy(llvm::Instruction& copy) {
  note(&copy, Note::CopyStarts);
  note(copy.getNextNode(), Note::CopyEnds);
}

bool is_stored_back(const llvm::Value& vector, const llvm::Value* address) {
  return llvm::any_of(vector.users(), [&](const llvm::User* user) {
    if (llvm::isa<llvm::StoreInst>(user)) return user->getOperand(1) == address;
    return llvm::isa<llvm::InsertElementInst, llvm::ShuffleVectorInst>(user) &&
           is_stored_back(*user, address);
  });
}

}  // namespace

void expose_synchronisation(llvm::Module& module) {
  // The fences of a barrier or a vote order only the threads that meet there.
  llvm::SetVector<llvm::Function*> meeting;
  for (llvm::Function* way :
       {find_intrinsic(module, spec::Op::GyBarrier), find_intrinsic(module, spec::Op::GyBallot),
        module.getFunction(kMeetBallot)}) {
    if (way != nullptr) meeting.set_union(functions_reaching(*way));
  }
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    const llvm::StringRef name = function.getName();
    if (name == "_Z7barrierj" || name.starts_with("_Z18work_group_barrierj")) {
      hint_barrier_flags(function);
    }
    if (name.contains("atomic_") && function.getSubprogram() == nullptr) expose_atomics(function);
    for (llvm::FenceInst* fence : instructions_of<llvm::FenceInst>(function)) {
      if (!meeting.contains(&function)) note(fence, Note::GroupFence);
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
      if (one->getType()->isVectorTy() && is_stored_back(*one, pointer)) excuse_copy(*one);
    } else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(one)) {
      hint_access(*one, one->getOperand(0), layout.getTypeStoreSize(one->getOperand(1)->getType()),
                  true);
    } else if (auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(one)) {
      const auto* length = llvm::dyn_cast<llvm::ConstantInt>(block->getLength());
      const std::uint64_t bytes = length != nullptr ? length->getZExtValue() : 0;
      hint_access(*one, block->getRawDest(), bytes, true);
      if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(block)) {
        hint_access(*one, copy->getRawSource(), bytes, false);
        // No structure starts with padding.
        llvm::IRBuilder<> builder(copy);
        if (bytes != 0)
          builder.CreateLoad(builder.getInt8Ty(), copy->getRawSource(), /*isVolatile=*/true);
        excuse_copy(*copy);
      }
    }
  }
}

}  // namespace gyre::compiler
