#include "compiler/kernels.h"

#include <fmt/format.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <iterator>
#include <map>
#include <sstream>

#include "compiler/errors.h"
#include "compiler/intrinsics.h"
#include "compiler/locality.h"
#include "compiler/meetings.h"

namespace gyre::compiler {
namespace {

using spec::Csr;
using spec::Op;
using GroupSize = std::array<std::uint32_t, 3>;

constexpr std::array kLocalIds{Csr::LocalIdX, Csr::LocalIdY, Csr::LocalIdZ};
constexpr std::array kLocalSizes{Csr::LocalSizeX, Csr::LocalSizeY, Csr::LocalSizeZ};

std::uint32_t number_in(const llvm::MDNode& node, unsigned index) {
  return llvm::mdconst::extract<llvm::ConstantInt>(node.getOperand(index))->getZExtValue();
}

std::string text_about(const llvm::Argument& argument, const char* topic) {
  const llvm::MDNode* node = argument.getParent()->getMetadata(topic);
  if (node == nullptr) return "";
  return llvm::cast<llvm::MDString>(node->getOperand(argument.getArgNo()))->getString().str();
}

std::optional<GroupSize> size_attribute(const llvm::Function& function, const char* name) {
  const llvm::MDNode* node = function.getMetadata(name);
  if (node == nullptr) return std::nullopt;
  return GroupSize{number_in(*node, 0), number_in(*node, 1), number_in(*node, 2)};
}

std::string type_hint(const llvm::MDNode& node) {
  const llvm::Type* type = llvm::cast<llvm::ValueAsMetadata>(node.getOperand(0))->getType();
  const unsigned bits = type->getScalarSizeInBits();
  static const std::map<unsigned, std::string> kIntegers{
      {8, "char"}, {16, "short"}, {32, "int"}, {64, "long"}};
  static const std::map<unsigned, std::string> kFloats{{16, "half"}, {32, "float"}, {64, "double"}};
  std::string name = type->isFPOrFPVectorTy()
                         ? kFloats.at(bits)
                         : (number_in(node, 1) ? "" : "u") + kIntegers.at(bits);
  if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
    name += std::to_string(vector->getNumElements());
  }
  return name;
}

std::string attributes_of(const llvm::Function& function) {
  std::vector<std::string> attributes;
  for (const char* name : {"reqd_work_group_size", "work_group_size_hint"}) {
    if (const auto size = size_attribute(function, name)) {
      attributes.push_back(fmt::format("{}({})", name, fmt::join(*size, ",")));
    }
  }
  if (const llvm::MDNode* hint = function.getMetadata("vec_type_hint")) {
    attributes.push_back("vec_type_hint(" + type_hint(*hint) + ")");
  }
  return fmt::to_string(fmt::join(attributes, " "));
}

ArgumentKind opaque_kind(const llvm::Argument& argument, Argument& described) {
  const std::string type = text_about(argument, "kernel_arg_base_type");
  const std::string access = text_about(argument, "kernel_arg_access_qual");
  if (type == "sampler_t") return ArgumentKind::Sampler;
  if (type.starts_with("image") && access != "read_write") {
    described.image_type = type;
    return access == "write_only" ? ArgumentKind::WriteImage : ArgumentKind::ReadImage;
  }
  throw BuildError(fmt::format("argument '{}' is a {} {}, which this device does not support",
                               described.name, access, described.type_name));
}

// `used` is how much of the argument window is taken.
Argument describe_argument(const llvm::Argument& argument, std::uint64_t& used) {
  const llvm::DataLayout& layout = argument.getParent()->getDataLayout();
  llvm::Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
  // Older translators of SPIR-V make pointers of images and samplers.
  const std::string base_type = text_about(argument, "kernel_arg_base_type");
  const bool is_opaque =
      type->isTargetExtTy() ||
      (type->isPointerTy() && !argument.hasByValAttr() && base_type.ends_with("_t"));
  if (is_opaque) type = llvm::Type::getInt32Ty(type->getContext());
  Argument described{.kind = ArgumentKind::Value,
                     .offset = {},
                     .size = static_cast<std::uint32_t>(layout.getTypeAllocSize(type)),
                     .pointee_alignment = {},
                     .name = text_about(argument, "kernel_arg_name"),
                     .type_name = text_about(argument, "kernel_arg_type"),
                     .type_qualifiers = text_about(argument, "kernel_arg_type_qual"),
                     .image_type = {}};
  std::istringstream offsets(argument.getParent()
                                 ->getAttributes()
                                 .getParamAttr(argument.getArgNo(), kPointerOffsets)
                                 .getValueAsString()
                                 .str());
  described.pointer_offsets.assign(std::istream_iterator<std::uint32_t>(offsets), {});
  if (is_opaque) described.kind = opaque_kind(argument, described);
  llvm::Align alignment = layout.getABITypeAlign(type);
  if (argument.hasByValAttr()) {
    alignment = argument.getParamAlign().value_or(alignment);
  } else if (type->isPointerTy()) {
    const unsigned space = type->getPointerAddressSpace();
    described.kind = space == kLocal      ? ArgumentKind::Local
                     : space == kConstant ? ArgumentKind::Constant
                                          : ArgumentKind::Global;
    described.pointee_alignment = argument.getParamAlign().valueOrOne().value();
  }
  // No access is wider than a word, so more padding would only waste the window.
  described.offset = llvm::alignTo(used, std::min(alignment, llvm::Align(kWord)));
  used = std::uint64_t{described.offset} + described.size;
  return described;
}

// As in "reduce<float>" for a template of C++.
std::string source_name(const std::string& symbol) {
  llvm::ItaniumPartialDemangler parts;
  if (parts.partialDemangle(symbol.c_str()) || !parts.isFunction()) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(parts.getFunctionName(nullptr, nullptr),
                                                         std::free);
  return name.get();
}

Kernel describe_kernel(const llvm::Function& function) {
  Kernel kernel;
  kernel.symbol = function.getName();
  kernel.name = is_cuda(*function.getParent()) ? source_name(kernel.symbol) : kernel.symbol;
  kernel.uniform_groups = function.getFnAttribute("uniform-work-group-size").getValueAsBool();
  kernel.required_group_size = size_attribute(function, "reqd_work_group_size");
  kernel.attributes = attributes_of(function);
  std::uint64_t used = 0;
  for (const llvm::Argument& argument : function.args()) {
    kernel.arguments.push_back(describe_argument(argument, used));
  }
  if (constexpr auto kRoom = spec::kLaunchInfoStart - spec::kArgumentsStart; used > kRoom) {
    throw BuildError(fmt::format("the arguments of kernel '{}' take {} bytes; the limit is {}",
                                 kernel.name, used, kRoom));
  }
  return kernel;
}

llvm::Constant* argument_address(const Argument& argument, llvm::IRBuilder<>& builder) {
  return address_constant(spec::kArgumentsStart + argument.offset, builder.getPtrTy(kConstant));
}

llvm::Align argument_alignment(const Argument& argument) {
  return llvm::commonAlignment(llvm::Align(spec::kArgumentsSize), argument.offset);
}

// The window is read-only. Where the kernel only reads the copy, the optimiser removes it.
void copy_structures(llvm::Function& function, const Kernel& kernel) {
  llvm::IRBuilder<> builder(&function.getEntryBlock().front());
  for (auto [argument, described] : llvm::zip(function.args(), kernel.arguments)) {
    if (!argument.hasByValAttr()) continue;
    llvm::AllocaInst* copy = builder.CreateAlloca(argument.getParamByValType());
    copy->setAlignment(argument.getParamAlign().valueOrOne());
    builder.CreateMemCpy(copy, copy->getAlign(), argument_address(described, builder),
                         argument_alignment(described), described.size);
    argument.replaceAllUsesWith(copy);
  }
}

// The last block outside all loops that every use of `value` comes after.
llvm::BasicBlock* block_before_uses(llvm::Value& value, const llvm::DominatorTree& dominators,
                                    const llvm::LoopInfo& loops) {
  llvm::BasicBlock* common = nullptr;
  for (const llvm::Use& use : value.uses()) {
    auto* user = llvm::cast<llvm::Instruction>(use.getUser());
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
    llvm::BasicBlock* block = phi != nullptr ? phi->getIncomingBlock(use) : user->getParent();
    if (!dominators.isReachableFromEntry(block)) return dominators.getRoot();
    common = common != nullptr ? dominators.findNearestCommonDominator(common, block) : block;
  }
  while (loops.getLoopFor(common) != nullptr) common = dominators[common]->getIDom()->getBlock();
  return common;
}

// An integer arrives as fast as a sum, so it is loaded late and holds no register until then.
void load_arguments(llvm::Function& function, const Kernel& kernel) {
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  for (auto [argument, described] : llvm::zip(function.args(), kernel.arguments)) {
    if (argument.use_empty()) continue;
    llvm::BasicBlock* block = argument.getType()->isIntOrPtrTy()
                                  ? block_before_uses(argument, dominators, loops)
                                  : &function.getEntryBlock();
    llvm::IRBuilder<> builder(&*block->getFirstNonPHIOrDbgOrAlloca());
    argument.replaceAllUsesWith(builder.CreateAlignedLoad(
        argument.getType(), argument_address(described, builder), argument_alignment(described)));
  }
}

// The back end would fetch even an unused argument from where its own convention puts it.
void drop_parameters(llvm::Function& function) {
  llvm::LLVMContext& context = function.getContext();
  llvm::Function& changed =
      move_body(function, llvm::FunctionType::get(llvm::Type::getVoidTy(context), false));
  changed.setAttributes(
      llvm::AttributeList::get(context, changed.getAttributes().getFnAttrs(), {}, {}));
  function.eraseFromParent();
}

template <typename Visitor>
void for_kernels_reaching(llvm::Value* value, std::vector<Kernel>& kernels, Visitor visit) {
  if (value == nullptr) return;
  for (const llvm::Function* function : functions_reaching(*value)) {
    const auto kernel = std::ranges::find(kernels, function->getName(), &Kernel::symbol);
    if (kernel != kernels.end()) visit(*kernel);
  }
}

// LLVM can only describe where a symbol is, so the debugger gets one, times zero, plus the address.
void describe_address(llvm::GlobalVariable& array, std::uint32_t address) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*> descriptions;
  array.getDebugInfo(descriptions);
  llvm::LLVMContext& context = array.getContext();
  for (const llvm::DIGlobalVariableExpression* description : descriptions) {
    llvm::Constant* byte = llvm::ConstantInt::get(llvm::Type::getInt8Ty(context), 0);
    auto* anchor = new llvm::GlobalVariable(*array.getParent(), byte->getType(), true,
                                            llvm::GlobalValue::PrivateLinkage, byte, "anchor");
    using namespace llvm::dwarf;
    anchor->addDebugInfo(llvm::DIGlobalVariableExpression::get(
        context, description->getVariable(),
        llvm::DIExpression::get(context,
                                {DW_OP_constu, 0, DW_OP_mul, DW_OP_plus_uconst, address})));
  }
}

// An array has one address, clear of the other arrays of every kernel that uses it.
void place_local_arrays(llvm::Module& module, std::vector<Kernel>& kernels) {
  const llvm::DataLayout& layout = module.getDataLayout();
  for (llvm::GlobalVariable& array : llvm::make_early_inc_range(module.globals())) {
    if (array.getAddressSpace() != kLocal) continue;
    std::uint64_t offset = 0;
    for_kernels_reaching(&array, kernels, [&](const Kernel& kernel) {
      offset = std::max<std::uint64_t>(offset, kernel.local_size);
    });
    offset = llvm::alignTo(offset, layout.getPreferredAlign(&array));
    const std::uint64_t end = offset + layout.getTypeAllocSize(array.getValueType());
    for_kernels_reaching(&array, kernels, [&](Kernel& kernel) {
      kernel.local_size = std::min<std::uint64_t>(end, UINT32_MAX);
    });
    describe_address(array, spec::kLocalStart + offset);
    array.replaceAllUsesWith(address_constant(spec::kLocalStart + offset, array.getType()));
    array.eraseFromParent();
  }
}

void note_uses(llvm::Module& module, std::vector<Kernel>& kernels) {
  const auto note = [&](llvm::Value* used, bool Kernel::* fact) {
    for_kernels_reaching(used, kernels, [&](Kernel& kernel) { kernel.*fact = true; });
  };
  note(find_intrinsic(module, Op::GyBarrier), &Kernel::has_barrier);
  note(find_launch_info(module, spec::kInfoPrintfBuffer), &Kernel::prints);
  note(module.getFunction(kMeetBallot), &Kernel::needs_32_lanes);
  note(module.getFunction(kMeetShuffle), &Kernel::needs_32_lanes);

  for (const Op op : {Op::GyBarrier, Op::GyBallot, Op::GyShuffle, Op::GyShuffleNow}) {
    note(find_intrinsic(module, op), &Kernel::sees_groups);
  }
  for (const Csr csr : spec::kCsrs) {
    if (!llvm::is_contained({Csr::GlobalIdX, Csr::GlobalIdY, Csr::GlobalIdZ}, csr)) {
      note(find_intrinsic(module, csr), &Kernel::sees_groups);
    }
  }
  note(find_launch_info(module, spec::kInfoGroupCount), &Kernel::sees_groups);
  note(find_launch_info(module, spec::kInfoEnqueuedLocalSize), &Kernel::sees_groups);
  for (Kernel& kernel : kernels) {
    kernel.sees_groups |= kernel.local_size != 0 || kernel.required_group_size ||
                          llvm::any_of(kernel.arguments, [](const Argument& argument) {
                            return argument.kind == ArgumentKind::Local;
                          });
  }
}

}  // namespace

std::vector<Kernel> describe_kernels(llvm::Module& module) {
  std::vector<Kernel> kernels;
  for (const llvm::Function& function : module) {
    if (is_kernel(function)) kernels.push_back(describe_kernel(function));
  }
  return kernels;
}

void isolate_kernels(llvm::Module& module, const std::vector<Kernel>& kernels) {
  for (const Kernel& kernel : kernels) {
    llvm::Function& function = *module.getFunction(kernel.symbol);
    if (!function.use_empty()) {
      llvm::ValueToValueMapTy values;
      llvm::Function* callable = llvm::CloneFunction(&function, values);
      callable->setMetadata(kKernelMark, nullptr);
      callable->setMetadata("reqd_work_group_size", nullptr);
      function.replaceAllUsesWith(callable);
    }
    copy_structures(function, kernel);
  }
  for (llvm::GlobalObject& symbol : module.global_objects()) {
    if (symbol.isDeclaration()) continue;
    // Other threads write a local array too, which is what external linkage tells the optimiser.
    const bool visible = symbol.hasMetadata(kKernelMark) || symbol.getAddressSpace() == kLocal ||
                         is_host_variable(symbol);
    symbol.setLinkage(visible ? llvm::GlobalValue::ExternalLinkage
                              : llvm::GlobalValue::InternalLinkage);
    if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&symbol)) {
      variable->setConstant(variable->isConstant() || variable->getAddressSpace() == kConstant);
    }
  }
}

void fold_group_size(llvm::Function& function) {
  const auto size = size_attribute(function, "reqd_work_group_size");
  if (!size) return;
  const llvm::Module& module = *function.getParent();
  const bool uniform = function.getFnAttribute("uniform-work-group-size").getValueAsBool();
  for (const auto [extent, id_csr, size_csr] : llvm::zip(*size, kLocalIds, kLocalSizes)) {
    for (llvm::CallInst* call : instructions_of<llvm::CallInst>(function)) {
      const llvm::Value* callee = call->getCalledOperand();
      if (callee == find_intrinsic(module, id_csr)) {
        call->addRetAttr(llvm::Attribute::get(call->getContext(), llvm::Attribute::Range,
                                              llvm::ConstantRange({32, 0}, {32, extent})));
      } else if (uniform && callee == find_intrinsic(module, size_csr)) {
        replace(call, llvm::ConstantInt::get(call->getType(), extent));
      }
    }
  }
}

void finish_kernels(llvm::Module& module, std::vector<Kernel>& kernels) {
  place_local_arrays(module, kernels);
  note_uses(module, kernels);
  for (Kernel& kernel : kernels) {
    llvm::Function& function = *module.getFunction(kernel.symbol);
    kernel.locality = find_locality(function);
    load_arguments(function, kernel);
    drop_parameters(function);
  }
}

}  // namespace gyre::compiler
