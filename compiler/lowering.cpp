#include "compiler/lowering.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include <bit>
#include <map>

#include "compiler/errors.h"
#include "compiler/intrinsics.h"

namespace gyre::compiler {
namespace {

// The fields of a record after its size. Each argument follows its own size.
std::vector<llvm::Value*> record_fields(llvm::CallInst& call, llvm::IRBuilder<>& builder) {
  std::vector<llvm::Value*> fields{call.getArgOperand(0)};
  for (llvm::Value* argument : llvm::drop_begin(call.args())) {
    // C passes a float as a double, which here would cost a call.
    if (auto* widened = llvm::dyn_cast<llvm::FPExtInst>(argument)) {
      argument = widened->getOperand(0);
    }
    fields.push_back(builder.getInt32(call.getDataLayout().getTypeAllocSize(argument->getType())));
    fields.push_back(argument);
  }
  return fields;
}

void lower_printf_call(llvm::CallInst& call) {
  llvm::IRBuilder<> builder(&call);
  std::vector<std::pair<llvm::Value*, unsigned>> placed;
  unsigned size = kWord;
  for (llvm::Value* field : record_fields(call, builder)) {
    placed.emplace_back(field, size);
    size += llvm::alignTo(call.getDataLayout().getTypeAllocSize(field->getType()), kWord);
  }
  const llvm::FunctionCallee reserve = call.getModule()->getOrInsertFunction(
      "__gyre_reserve_printf_record", builder.getPtrTy(kGlobal), builder.getInt32Ty());
  llvm::Value* record = builder.CreateCall(reserve, builder.getInt32(size));
  llvm::Value* is_full = builder.CreateIsNull(record);
  llvm::Value* result = builder.CreateSExt(is_full, call.getType());
  builder.SetInsertPoint(llvm::SplitBlockAndInsertIfElse(is_full, &call, /*Unreachable=*/false));
  for (const auto& [field, offset] : placed) {
    builder.CreateAlignedStore(field, builder.CreatePtrAdd(record, builder.getInt32(offset)),
                               llvm::Align(kWord));
  }
  replace(&call, result);
}

struct OpaqueToPointer : llvm::ValueMapTypeRemapper {
  llvm::Type* remapType(llvm::Type* type) override {
    if (type->isTargetExtTy()) return llvm::PointerType::get(type->getContext(), kPrivate);
    if (type->isArrayTy()) {
      return llvm::ArrayType::get(remapType(type->getArrayElementType()),
                                  type->getArrayNumElements());
    }
    auto* function = llvm::dyn_cast<llvm::FunctionType>(type);
    if (function == nullptr) return type;
    std::vector<llvm::Type*> parameters;
    for (llvm::Type* parameter : function->params()) parameters.push_back(remapType(parameter));
    return llvm::FunctionType::get(remapType(function->getReturnType()), parameters,
                                   function->isVarArg());
  }
};

void change_type(llvm::Function& function, llvm::FunctionType* type) {
  llvm::Function& changed = move_body(function, type);
  for (auto [from, to] : llvm::zip(function.args(), changed.args())) {
    from.mutateType(to.getType());
    from.replaceAllUsesWith(&to);
  }
  function.eraseFromParent();
}

llvm::Value* coherent_load(llvm::IRBuilder<>& builder, llvm::Value* address, unsigned size) {
  const spec::Op op = size == 1 ? spec::Op::GyLbu : size == 2 ? spec::Op::GyLhu : spec::Op::GyLw;
  auto* type = llvm::FunctionType::get(builder.getInt32Ty(), address->getType(), false);
  return builder.CreateCall(
      llvm::InlineAsm::get(type, assembly(op), "=r,r,~{memory}", /*hasSideEffects=*/true), address);
}

void lower_coherent_load(llvm::LoadInst& load) {
  llvm::IRBuilder<> builder(&load);
  const unsigned size = load.getDataLayout().getTypeStoreSize(load.getType());
  const unsigned step =
      std::min<unsigned>({kWord, 1U << std::countr_zero(size), unsigned(load.getAlign().value())});
  llvm::Type* whole = builder.getIntNTy(8 * size);
  llvm::Value* bits = nullptr;
  for (unsigned offset = 0; offset < size; offset += step) {
    llvm::Value* address = builder.CreatePtrAdd(load.getPointerOperand(), builder.getInt32(offset));
    llvm::Value* part = builder.CreateShl(
        builder.CreateZExtOrTrunc(coherent_load(builder, address, step), whole), 8 * offset);
    bits = bits == nullptr ? part : builder.CreateOr(bits, part);
  }
  if (llvm::isAcquireOrStronger(load.getOrdering())) builder.CreateFence(load.getOrdering());
  replace(&load, builder.CreateBitOrPointerCast(bits, load.getType()));
}

}  // namespace

void lower_printf(llvm::Module& module) {
  llvm::Function* printf = module.getFunction("printf");
  if (printf == nullptr || !printf->isDeclaration()) return;
  for (llvm::CallInst* call : calls_to(*printf)) lower_printf_call(*call);
}

void lower_opaque_types(llvm::Module& module) {
  OpaqueToPointer types;
  const auto is_opaque = [&](llvm::Type* type) { return types.remapType(type) != type; };
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (is_opaque(function.getFunctionType())) {
      change_type(function,
                  llvm::cast<llvm::FunctionType>(types.remapType(function.getFunctionType())));
    }
  }
  llvm::ValueToValueMapTy values;
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      llvm::RemapInstruction(&instruction, values,
                             llvm::RF_NoModuleLevelChanges | llvm::RF_IgnoreMissingLocals, &types);
    }
  }
  // An image or a sampler is now a pointer that holds its bits.
  for (llvm::Function& function : module) {
    if (!function.getName().starts_with("__machine_bits_") &&
        function.getName() != kSamplerFromBits)
      continue;
    for (llvm::CallInst* call : calls_to(function)) {
      replace(call, llvm::IRBuilder<>(call).CreateBitOrPointerCast(call->getArgOperand(0),
                                                                   call->getType()));
    }
  }
}

void lower_debug_locations(llvm::Module& module) {
  const auto plain = [&](const llvm::DIExpression* location) {
    unsigned space = 0;
    const llvm::DIExpression* rest = llvm::DIExpression::extractAddressClass(location, space);
    return llvm::DIExpression::get(module.getContext(),
                                   rest != nullptr ? rest->getElements() : std::nullopt);
  };
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
        record.setExpression(plain(record.getExpression()));
      }
    }
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    llvm::SmallVector<llvm::DIGlobalVariableExpression*> descriptions;
    variable.getDebugInfo(descriptions);
    for (auto* one : descriptions) one->replaceOperandWith(1, plain(one->getExpression()));
  }
}

void adapt_calls(llvm::Module& module) {
  for (llvm::Function& callee : module) {
    for (llvm::CallInst* call : calls_to(callee)) {
      if (call->getCalledOperand() != &callee ||
          call->getFunctionType() == callee.getFunctionType())
        continue;
      const auto fits = [](const llvm::Type* from, const llvm::Type* to) {
        return from == to || (from->isIntOrPtrTy() && from->getTypeID() == to->getTypeID());
      };
      if (!std::ranges::equal(call->getFunctionType()->subtypes(),
                              callee.getFunctionType()->subtypes(), fits)) {
        throw BuildError("a call of '" + llvm::demangle(callee.getName()) +
                         "' does not fit its definition");
      }
      llvm::IRBuilder<> builder(call);
      std::vector<llvm::Value*> arguments;
      for (auto [given, wanted] : llvm::zip(call->args(), callee.args())) {
        arguments.push_back(coerce(builder, given, wanted.getType()));
      }
      replace(call, coerce(builder, builder.CreateCall(&callee, arguments), call->getType()));
    }
  }
}

void lower_dynamic_local(llvm::Module& module) {
  llvm::GlobalVariable* array = module.getNamedGlobal(kDynamicLocal);
  if (array == nullptr) return;
  llvm::convertUsersOfConstantsToInstructions({array});
  std::map<llvm::Function*, llvm::Value*> starts;
  for (llvm::Use& use : llvm::make_early_inc_range(array->uses())) {
    llvm::Function* function = llvm::cast<llvm::Instruction>(use.getUser())->getFunction();
    llvm::Value*& start = starts[function];
    if (start == nullptr) {
      llvm::IRBuilder<> builder(&*function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      start = builder.CreateLoad(
          array->getType(), address_constant(spec::kInfoDynamicLocal, builder.getPtrTy(kConstant)));
    }
    use.set(start);
  }
  array->eraseFromParent();
}

void lower_scratch(llvm::Module& module) {
  llvm::Function* scratch = module.getFunction("__machine_scratch");
  if (scratch == nullptr) return;
  auto* type = llvm::ArrayType::get(llvm::Type::getInt64Ty(module.getContext()), kMaxWarps);
  auto* array = new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::InternalLinkage,
                                         llvm::UndefValue::get(type), "scratch", nullptr,
                                         llvm::GlobalValue::NotThreadLocal, kLocal);
  for (llvm::CallInst* call : calls_to(*scratch)) replace(call, array);
}

void lower_coherent_loads(llvm::Function& function) {
  for (llvm::LoadInst* load : instructions_of<llvm::LoadInst>(function)) {
    const unsigned space = load->getPointerAddressSpace();
    if (!load->isSimple() && (space == kGlobal || space == kGeneric)) lower_coherent_load(*load);
  }
}

}  // namespace gyre::compiler
