#include "compiler/c_maths.h"

#include <fmt/core.h>
#include <llvm/IR/IRBuilder.h>

#include <map>
#include <set>

namespace gyre::compiler {
namespace {

const std::map<llvm::StringRef, llvm::StringRef> kOtherNames{
    {"llrint", "rint"},    {"llround", "round"}, {"lrint", "rint"},  {"lround", "round"},
    {"nearbyint", "rint"}, {"powi", "pown"},     {"scalbn", "ldexp"}};
const std::set<llvm::StringRef> kLibraryIntrinsics{
    "acos",      "asin",   "atan",    "cos",   "cosh",   "exp", "exp10", "exp2",
    "ldexp",     "llrint", "llround", "lrint", "lround", "log", "log10", "log2",
    "nearbyint", "pow",    "powi",    "sin",   "sinh",   "tan", "tanh"};

// The built-in's name in the source, or nothing.
llvm::StringRef builtin_for(const llvm::Function& function) {
  llvm::StringRef name = function.getName();
  if (!function.isDeclaration() || function.arg_empty() || name.starts_with("_") ||
      !function.getArg(0)->getType()->isFloatingPointTy()) {
    return {};
  }
  if (name.consume_front("llvm.")) {
    name = name.split('.').first;
    if (!kLibraryIntrinsics.contains(name)) return {};
  } else if (function.getArg(0)->getType()->isFloatTy()) {
    name.consume_back("f");
  }
  const auto other = kOtherNames.find(name);
  return other != kOtherNames.end() ? other->second : name;
}

void call_builtin(llvm::Instruction& old, llvm::StringRef name,
                  llvm::ArrayRef<llvm::Value*> arguments) {
  const char* real = arguments[0]->getType()->isFloatTy() ? "f" : "d";
  std::string symbol = fmt::format("_Z{}{}", name.size(), name.str());
  std::vector<llvm::Type*> types;
  for (const llvm::Value* argument : arguments) {
    llvm::Type* type = types.emplace_back(argument->getType());
    if (type->isPointerTy()) symbol += "PU3AS4";
    symbol += type->isFloatingPointTy() || name == "modf" ? real : "i";
  }
  llvm::Module& module = *old.getModule();
  // The program may have an overload of its own that is mangled the same.
  if (llvm::Function* own = module.getFunction(symbol); own != nullptr && !own->isDeclaration()) {
    own->setName(symbol + ".own");
  }
  // `lrint` and its kin round, and then convert.
  llvm::Type* result = name == "rint" || name == "round" ? types[0] : old.getType();
  llvm::IRBuilder<> builder(&old);
  llvm::Value* value = builder.CreateCall(
      module.getOrInsertFunction(symbol, llvm::FunctionType::get(result, types, false)), arguments);
  replace(&old, result == old.getType() ? value : builder.CreateFPToSI(value, old.getType()));
}

}  // namespace

void call_builtins_for_maths(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (const llvm::StringRef name = builtin_for(function); !name.empty()) {
      for (llvm::CallInst* call : calls_to(function)) {
        call_builtin(*call, name, llvm::SmallVector<llvm::Value*>(call->args()));
      }
    }
    for (auto* operation : instructions_of<llvm::BinaryOperator>(function)) {
      if (operation->getOpcode() != llvm::Instruction::FRem || operation->getType()->isVectorTy()) {
        continue;
      }
      call_builtin(*operation, "fmod", {operation->getOperand(0), operation->getOperand(1)});
    }
  }
}

}  // namespace gyre::compiler
