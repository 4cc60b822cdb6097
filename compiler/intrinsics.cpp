#include "compiler/intrinsics.h"

#include <fmt/format.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

#include <algorithm>
#include <map>

#include "compiler/meetings.h"

namespace gyre::compiler {
namespace {

using spec::Csr;
using spec::Op;

constexpr std::string_view kPrefix = "__machine_";

struct Range {
  std::uint32_t first, last;
};

const std::map<Csr, Range> kRanges{
    {Csr::LaneId, {0, kMaxLanes - 1}},   {Csr::Lanes, {1, kMaxLanes}},
    {Csr::WarpId, {0, kMaxWarps - 1}},   {Csr::LocalIdX, {0, kMaxGroup - 1}},
    {Csr::LocalIdY, {0, kMaxGroup - 1}}, {Csr::LocalIdZ, {0, kMaxGroup - 1}},
    {Csr::LocalSizeX, {1, kMaxGroup}},   {Csr::LocalSizeY, {1, kMaxGroup}},
    {Csr::LocalSizeZ, {1, kMaxGroup}},
};

const std::map<std::uint32_t, std::string_view> kLaunchInfo{
    {spec::kInfoWorkDim, "work_dim"},
    {spec::kInfoGlobalSize, "global_size"},
    {spec::kInfoGlobalOffset, "global_offset"},
    {spec::kInfoGroupCount, "group_count"},
    {spec::kInfoEnqueuedLocalSize, "enqueued_local_size"},
    {spec::kInfoPrintfBuffer, "printf_buffer"},
    {spec::kInfoTextureTable, "texture_table"},
};

const spec::Encoding& encoding_of(Op op) { return spec::kEncodings.at(static_cast<size_t>(op)); }

std::string symbol_name(std::string_view kind, std::string_view name) {
  std::string symbol = fmt::format("{}{}_{}", kPrefix, kind, name);
  std::ranges::replace(symbol, '.', '_');
  return symbol;
}

std::string symbol_name(Op op) { return symbol_name("op", encoding_of(op).name); }

std::string symbol_name(Csr csr) {
  const auto index = std::ranges::find(spec::kCsrs, csr) - spec::kCsrs.begin();
  return symbol_name("csr", spec::kCsrNames.at(index));
}

// It takes and returns words.
llvm::Function& declare(llvm::Module& module, const std::string& name, std::size_t parameters) {
  llvm::Type* word = llvm::Type::getInt32Ty(module.getContext());
  auto* type = llvm::FunctionType::get(word, std::vector(parameters, word), false);
  auto& function = *llvm::cast<llvm::Function>(module.getOrInsertFunction(name, type).getCallee());
  function.setDoesNotThrow();
  return function;
}

template <typename Visitor>
void for_each_op(const llvm::Module& module, Visitor visit) {
  for (std::size_t index = 0; index < spec::kEncodings.size(); ++index) {
    const auto op = static_cast<Op>(index);
    if (llvm::Function* function = find_intrinsic(module, op)) visit(op, *function);
  }
}

void describe_pure(llvm::Function& function) {
  function.setNotConvergent();
  function.setDoesNotAccessMemory();
  function.setSpeculatable();
  function.setWillReturn();
}

// Its result depends on the other lanes, so it is neither moved nor merged.
void describe_collective(llvm::Function& function) {
  function.setConvergent();
  function.setOnlyAccessesInaccessibleMemory();
  function.addFnAttr(llvm::Attribute::NoMerge);
}

void place(llvm::GlobalVariable* variable, std::uint32_t address) {
  if (variable == nullptr) return;
  variable->replaceAllUsesWith(address_constant(address, variable->getType()));
}

void lower_to_assembly(llvm::Function& function, const std::string& text) {
  std::vector<std::string_view> constraints;
  const auto register_of = [](const llvm::Type* type) { return type->isFloatTy() ? "=f" : "=r"; };
  if (!function.getReturnType()->isVoidTy()) {
    constraints.emplace_back(register_of(function.getReturnType()));
  }
  for (const llvm::Argument& argument : function.args()) {
    constraints.emplace_back(register_of(argument.getType()) + 1);
  }
  if (function.getMemoryEffects() == llvm::MemoryEffects::unknown()) {
    constraints.emplace_back("~{memory}");
  }
  auto* instruction = llvm::InlineAsm::get(function.getFunctionType(), text,
                                           fmt::to_string(fmt::join(constraints, ",")),
                                           /*hasSideEffects=*/!function.doesNotAccessMemory());
  for (llvm::CallInst* call : calls_to(function)) {
    call->setMemoryEffects(function.getMemoryEffects());
    if (function.isConvergent()) call->setConvergent();
    call->setCalledOperand(instruction);
  }
}

// The allocator knows no groups of registers, so samples take four such groups in turn.
void lower_samples(llvm::Function& function) {
  constexpr std::array kGroups{0, 4, 28, 12};
  const spec::Encoding& encoding = encoding_of(Op::GyTex);
  llvm::Type* channel = function.getReturnType()->getScalarType();
  auto* type = llvm::FunctionType::get(llvm::StructType::get(channel, channel, channel, channel),
                                       function.getFunctionType()->params(), false);
  const std::string text = fmt::format(".insn r4 {}, 0, 0, $0, $4, $5, $6", encoding.match);
  for (std::size_t turn = 0; llvm::CallInst * call : calls_to(function)) {
    const int first = kGroups[turn++ % kGroups.size()];
    const std::string constraints = fmt::format("={{f{}}},={{f{}}},={{f{}}},={{f{}}},r,f,f", first,
                                                first + 1, first + 2, first + 3);
    llvm::IRBuilder<> builder(call);
    llvm::CallInst* sample =
        builder.CreateCall(llvm::InlineAsm::get(type, text, constraints, /*hasSideEffects=*/false),
                           llvm::SmallVector<llvm::Value*>(call->args()));
    sample->setDoesNotAccessMemory();
    llvm::Value* colour = llvm::PoisonValue::get(call->getType());
    for (unsigned i = 0; i < 4; ++i) {
      colour = builder.CreateInsertElement(colour, builder.CreateExtractValue(sample, i), i);
    }
    replace(call, colour);
  }
}

}  // namespace

bool is_intrinsic(const llvm::GlobalValue& symbol) {
  return symbol.getName().starts_with("llvm.") || symbol.getName().starts_with(kPrefix) ||
         symbol.getName() == kSamplerFromBits;
}

llvm::Function* find_intrinsic(const llvm::Module& module, Op op) {
  return module.getFunction(symbol_name(op));
}

llvm::Function* find_intrinsic(const llvm::Module& module, Csr csr) {
  return module.getFunction(symbol_name(csr));
}

llvm::GlobalVariable* find_launch_info(llvm::Module& module, std::uint32_t address) {
  return module.getNamedGlobal(symbol_name("info", kLaunchInfo.at(address)));
}

llvm::Function& declare_csr(llvm::Module& module, Csr csr) {
  llvm::Function& function = declare(module, symbol_name(csr), 0);
  describe_pure(function);
  return function;
}

llvm::Function& declare_collective(llvm::Module& module, Op op) {
  llvm::Function& function = declare(module, symbol_name(op), 2);
  describe_collective(function);
  return function;
}

void describe_intrinsics(llvm::Module& module) {
  for (const char* name : {kMeetBallot, kMeetShuffle}) {
    if (llvm::Function* meeting = module.getFunction(name)) describe_collective(*meeting);
  }
  place(module.getNamedGlobal(symbol_name("private", "start")), spec::kPrivateStart);
  place(module.getNamedGlobal(symbol_name("local", "start")), spec::kLocalStart);
  for (const Csr csr : spec::kCsrs) {
    llvm::Function* function = find_intrinsic(module, csr);
    if (function == nullptr) continue;
    (csr == Csr::ActiveMask ? describe_collective : describe_pure)(*function);
    if (const auto range = kRanges.find(csr); range != kRanges.end()) {
      function->addRangeRetAttr({{32, range->second.first}, {32, range->second.last + 1}});
    }
  }
  for_each_op(module, [](Op op, llvm::Function& function) {
    if (op == Op::GyBarrier) return;  // It orders all of memory.
    (encoding_of(op).unit == spec::Unit::Warp ? describe_collective : describe_pure)(function);
  });
}

void lower_intrinsics(llvm::Module& module) {
  for (const Csr csr : spec::kCsrs) {
    if (llvm::Function* function = find_intrinsic(module, csr)) {
      lower_to_assembly(*function, fmt::format("csrr $0, {}", static_cast<unsigned>(csr)));
    }
  }
  for_each_op(module, [](Op op, llvm::Function& function) {
    op == Op::GyTex ? lower_samples(function) : lower_to_assembly(function, assembly(op));
  });
  for (const auto& [address, name] : kLaunchInfo) place(find_launch_info(module, address), address);
}

std::string assembly(Op op) {
  const spec::Encoding& encoding = encoding_of(op);
  std::vector<std::string> registers;
  int used = 0;
  for (const spec::File file : {encoding.rd, encoding.rs1, encoding.rs2}) {
    registers.push_back(file == spec::File::None ? "x0" : fmt::format("${}", used++));
  }
  return fmt::format(".insn r {}, {}, {}, {}", encoding.match & 0x7f, encoding.match >> 12 & 7,
                     encoding.match >> 25, fmt::join(registers, ", "));
}

}  // namespace gyre::compiler
