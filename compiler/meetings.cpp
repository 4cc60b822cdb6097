#include "compiler/meetings.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/intrinsics.h"

namespace gyre::compiler {
namespace {

llvm::Value* emit_meeting(llvm::IRBuilder<>& builder, llvm::ArrayRef<llvm::Value*> arguments) {
  const auto emit = [&](spec::Op op, llvm::Value* first, llvm::Value* second) {
    return builder.CreateCall(&declare_collective(*builder.GetInsertBlock()->getModule(), op),
                              {first, second});
  };
  llvm::Value* mask = arguments[0];
  if (arguments.size() == 2) return emit(spec::Op::GyBallot, arguments[1], mask);
  if (mask == builder.getInt32(~0U)) return emit(spec::Op::GyShuffle, arguments[1], arguments[2]);
  emit(spec::Op::GyBallot, mask, mask);
  return emit(spec::Op::GyShuffleNow, arguments[1], arguments[2]);
}

// Whether no lane reaches one of the kernel's calls without passing all those before it.
bool come_in_order(llvm::Function& kernel, const std::vector<llvm::CallInst*>& calls) {
  const llvm::DominatorTree dominators(kernel);
  return llvm::all_of(calls, [&](const llvm::CallInst* first) {
    return llvm::all_of(calls, [&](const llvm::CallInst* second) {
      return dominators.dominates(first->getParent(), second->getParent()) ||
             dominators.dominates(second->getParent(), first->getParent());
    });
  });
}

void lower_meeting(llvm::Function& meeting) {
  const auto callers = functions_reaching(meeting);
  for (llvm::Function* kernel : callers) {
    if (!is_kernel(*kernel)) continue;
    std::vector<llvm::CallInst*> own;
    bool elsewhere = false;
    for (llvm::CallInst* call : instructions_of<llvm::CallInst>(*kernel)) {
      if (call->getCalledOperand() == &meeting) own.push_back(call);
      elsewhere |= call->isIndirectCall() || callers.contains(call->getCalledFunction());
    }
    if (elsewhere || !come_in_order(*kernel, own)) continue;
    for (llvm::CallInst* call : own) {
      llvm::IRBuilder<> builder(call);
      replace(call, emit_meeting(builder, llvm::SmallVector<llvm::Value*>(call->args())));
    }
  }
  if (meeting.use_empty()) return;
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(meeting.getContext(), "", &meeting));
  builder.CreateRet(emit_meeting(
      builder, llvm::SmallVector<llvm::Value*>(llvm::make_pointer_range(meeting.args()))));
  meeting.setLinkage(llvm::GlobalValue::InternalLinkage);
}

}  // namespace

void lower_meetings(llvm::Module& module) {
  for (const char* name : {kMeetBallot, kMeetShuffle}) {
    if (llvm::Function* meeting = module.getFunction(name)) lower_meeting(*meeting);
  }
}

}  // namespace gyre::compiler
