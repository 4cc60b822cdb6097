#include "compiler/narrowing.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/NoFolder.h>
#include <llvm/IR/ReplaceConstant.h>

#include "compiler/client/small_numbers.h"

namespace gyre::compiler {
namespace {

bool holds_pointer(const llvm::Type* type) {
  return type->isPointerTy() || type->isTargetExtTy() ||
         llvm::any_of(type->subtypes(), holds_pointer);
}

class Narrower {
 public:
  Narrower(llvm::Module& module, std::uint32_t high)
      : layout_(module.getDataLayout()), builder_(module.getContext()), high_(high) {}

  void narrow(llvm::GlobalVariable& variable) {
    llvm::Constant* value = nullptr;
    llvm::Type* type = bytes_of(variable.getValueType());
    if (variable.hasInitializer()) {
      std::vector<llvm::Constant*> fields;
      flatten(variable.getInitializer(), fields);
      value = llvm::ConstantStruct::getAnon(variable.getContext(), fields, /*Packed=*/true);
      type = value->getType();
    }
    auto* changed = new llvm::GlobalVariable(
        *variable.getParent(), type, variable.isConstant(), variable.getLinkage(), value, "",
        &variable, llvm::GlobalValue::NotThreadLocal, variable.getAddressSpace());
    changed->copyAttributesFrom(&variable);
    changed->setAlignment(layout_.getPreferredAlign(&variable));
    changed->copyMetadata(&variable, 0);
    changed->takeName(&variable);
    variable.replaceAllUsesWith(changed);
    variable.eraseFromParent();
  }

  void narrow(llvm::Function& function) {
    for (llvm::Argument& argument : function.args()) {
      std::string offsets;
      if (argument.hasByValAttr()) list_pointers(argument.getParamByValType(), 0, offsets);
      if (!offsets.empty())
        argument.addAttr(llvm::Attribute::get(function.getContext(), kPointerOffsets, offsets));
    }
    function.setAttributes(narrowed(function.getAttributes(), function.arg_size()));
    // Before the casts, whose high halves would cancel at some cost.
    for (auto* sum : instructions_of<llvm::BinaryOperator>(function)) narrow_difference(*sum);
    for (auto* instruction : instructions_of<llvm::Instruction>(function)) {
      builder_.SetInsertPoint(instruction);
      narrow(*instruction);
    }
  }

 private:
  llvm::Type* bytes(std::uint64_t count) {
    return llvm::ArrayType::get(builder_.getInt8Ty(), count);
  }

  llvm::Type* bytes_of(llvm::Type* type) {
    return holds_pointer(type) ? bytes(layout_.getTypeAllocSize(type)) : type;
  }

  static unsigned count_members(const llvm::Type* type) {
    return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
  }

  // With `index` one past the last member, the size of the whole.
  std::uint64_t offset_of(llvm::Type* type, unsigned index) const {
    if (index == count_members(type)) return layout_.getTypeAllocSize(type);
    auto* structure = llvm::dyn_cast<llvm::StructType>(type);
    return structure != nullptr ? layout_.getStructLayout(structure)->getElementOffset(index)
                                : index * layout_.getTypeAllocSize(type->getArrayElementType());
  }

  // The same address, from a count of bytes.
  llvm::Constant* in_bytes(llvm::Constant* pointer) {
    llvm::APInt offset(layout_.getIndexTypeSizeInBits(pointer->getType()), 0);
    auto* base = llvm::cast<llvm::Constant>(
        pointer->stripAndAccumulateConstantOffsets(layout_, offset, /*AllowNonInbounds=*/true));
    return llvm::ConstantExpr::getGetElementPtr(builder_.getInt8Ty(), base,
                                                builder_.getInt(offset));
  }

  void flatten(llvm::Constant* value, std::vector<llvm::Constant*>& fields) {
    llvm::Type* type = value->getType();
    if (!holds_pointer(type)) {
      fields.push_back(value);
    } else if (llvm::isa<llvm::UndefValue>(value)) {
      fields.push_back(llvm::UndefValue::get(bytes_of(type)));
    } else if (value->stripPointerCasts()->isNullValue()) {
      fields.push_back(llvm::Constant::getNullValue(bytes_of(type)));
    } else if (type->isPointerTy()) {
      fields.insert(fields.end(), {in_bytes(value), builder_.getInt32(high_)});
    } else {
      for (unsigned index = 0; index < count_members(type); ++index) {
        llvm::Constant* member = value->getAggregateElement(index);
        flatten(member, fields);
        const std::uint64_t end =
            offset_of(type, index) + layout_.getTypeAllocSize(member->getType());
        fields.push_back(llvm::Constant::getNullValue(bytes(offset_of(type, index + 1) - end)));
      }
    }
  }

  llvm::AttributeList narrowed(llvm::AttributeList attributes, unsigned parameters) {
    for (unsigned index = 0; index < parameters; ++index) {
      for (const auto kind : {llvm::Attribute::ByVal, llvm::Attribute::StructRet}) {
        if (!attributes.hasParamAttr(index, kind)) continue;
        llvm::Type* type = attributes.getParamAttr(index, kind).getValueAsType();
        if (!attributes.getParamAlignment(index)) {
          attributes = attributes.addParamAttribute(
              type->getContext(), {index},
              llvm::Attribute::getWithAlignment(type->getContext(), layout_.getABITypeAlign(type)));
        }
        attributes = attributes.replaceAttributeTypeAtIndex(
            type->getContext(), llvm::AttributeList::FirstArgIndex + index, kind, bytes_of(type));
      }
    }
    return attributes;
  }

  llvm::Value* low_half(llvm::Value* pointer) {
    return builder_.CreateZExt(builder_.CreatePtrToInt(pointer, builder_.getInt32Ty()),
                               builder_.getInt64Ty());
  }

  llvm::Value* high_half(llvm::Value* pointer) {
    llvm::Value* low = builder_.CreatePtrToInt(pointer, builder_.getInt32Ty());
    llvm::Value* is_small =
        builder_.CreateICmpULT(builder_.CreateAdd(low, builder_.getInt32(kSmallNumberBias)),
                               builder_.getInt32(kSmallNumberCount));
    return builder_.CreateSelect(is_small, builder_.CreateAShr(low, 31), builder_.getInt32(high_));
  }

  // Which member a union holds is not known.
  void list_pointers(llvm::Type* type, std::uint64_t offset, std::string& list) const {
    if (type->isPointerTy()) list += std::to_string(offset) + ' ';
    const auto* structure = llvm::dyn_cast<llvm::StructType>(type);
    if (!type->isAggregateType() || !holds_pointer(type) ||
        (structure != nullptr && structure->hasName() &&
         structure->getName().starts_with("union"))) {
      return;
    }
    for (unsigned index = 0; index < count_members(type); ++index) {
      list_pointers(llvm::ExtractValueInst::getIndexedType(type, index),
                    offset + offset_of(type, index), list);
    }
  }

  llvm::Value* whole(llvm::Value* pointer) {
    llvm::Value* high = builder_.CreateZExt(high_half(pointer), builder_.getInt64Ty());
    return builder_.CreateOr(builder_.CreateShl(high, 32), low_half(pointer));
  }

  void narrow_difference(llvm::BinaryOperator& difference) {
    const auto is_address = [](const llvm::Value* operand) {
      const auto* cast = llvm::dyn_cast<llvm::PtrToIntInst>(operand);
      return cast != nullptr && cast->getType()->isIntegerTy(64) &&
             !llvm::isa<llvm::ConstantPointerNull>(cast->getOperand(0)->stripPointerCasts());
    };
    if (difference.getOpcode() != llvm::Instruction::Sub ||
        !llvm::all_of(difference.operand_values(), is_address)) {
      return;
    }
    builder_.SetInsertPoint(&difference);
    for (llvm::Use& operand : difference.operands()) {
      operand.set(low_half(llvm::cast<llvm::PtrToIntInst>(operand)->getPointerOperand()));
    }
  }

  llvm::Value* beyond(llvm::Value* address, std::uint64_t offset) {
    return builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), address, offset);
  }

  llvm::Value* load(llvm::Type* type, const llvm::LoadInst& original, std::uint64_t offset) {
    if (!type->isAggregateType() || !holds_pointer(type)) {
      return builder_.CreateAlignedLoad(type, beyond(original.getOperand(0), offset),
                                        llvm::commonAlignment(original.getAlign(), offset),
                                        original.isVolatile());
    }
    llvm::Value* value = llvm::PoisonValue::get(type);
    for (unsigned index = 0; index < count_members(type); ++index) {
      llvm::Type* member = llvm::ExtractValueInst::getIndexedType(type, index);
      value = builder_.CreateInsertValue(
          value, load(member, original, offset + offset_of(type, index)), index);
    }
    return value;
  }

  void store(llvm::Value* value, const llvm::StoreInst& original, std::uint64_t offset) {
    llvm::Type* type = value->getType();
    if (type->isAggregateType() && holds_pointer(type)) {
      for (unsigned index = 0; index < count_members(type); ++index) {
        store(builder_.CreateExtractValue(value, index), original, offset + offset_of(type, index));
      }
      return;
    }
    builder_
        .CreateAlignedStore(value, beyond(original.getOperand(1), offset),
                            llvm::commonAlignment(original.getAlign(), offset),
                            original.isVolatile())
        ->setAAMetadata(original.getAAMetadata());
    if (type->isPointerTy()) store(high_half(value), original, offset + kWord);
  }

  void narrow_call(llvm::CallInst& call) {
    call.setAttributes(narrowed(call.getAttributes(), call.arg_size()));
    // For `printf`, whose %p should agree with the host's.
    for (llvm::Use& argument :
         llvm::drop_begin(call.args(), call.getFunctionType()->getNumParams())) {
      if (argument->getType()->isPointerTy()) argument.set(whole(argument));
    }
  }

  void narrow(llvm::Instruction& instruction) {
    llvm::Type* type = instruction.getType();
    if (auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      slot->setAllocatedType(bytes_of(slot->getAllocatedType()));
    } else if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
      narrow_call(*call);
    } else if (auto* sum = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction)) {
      if (!holds_pointer(sum->getSourceElementType())) return;
      replace(sum, builder_.CreatePtrAdd(sum->getPointerOperand(),
                                         llvm::emitGEPOffset(&builder_, layout_, sum), "",
                                         sum->getNoWrapFlags()));
    } else if (auto* read = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
      if (type->isAggregateType() && holds_pointer(type)) replace(read, load(type, *read, 0));
    } else if (auto* write = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
      if (!holds_pointer(write->getValueOperand()->getType())) return;
      store(write->getValueOperand(), *write, 0);
      write->eraseFromParent();
    } else if (llvm::isa<llvm::PtrToIntInst>(instruction) && type->isIntegerTy(64)) {
      replace(&instruction, whole(instruction.getOperand(0)));
    }
  }

  const llvm::DataLayout& layout_;
  // A folder would make constant expressions again, which depend on the layout.
  llvm::IRBuilder<llvm::NoFolder> builder_;
  std::uint32_t high_;
};

}  // namespace

void narrow_pointers(llvm::Module& module, std::uint32_t high) {
  std::vector<llvm::Constant*> variables;
  for (llvm::GlobalObject& symbol : module.global_objects()) variables.push_back(&symbol);
  llvm::convertUsersOfConstantsToInstructions(variables);

  Narrower narrower(module, high);
  for (llvm::Function& function : module) narrower.narrow(function);
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
    if (holds_pointer(variable.getValueType())) narrower.narrow(variable);
  }
}

}  // namespace gyre::compiler
