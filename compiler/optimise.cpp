#include "compiler/optimise.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Passes/PassBuilder.h>

#include "compiler/addresses.h"
#include "compiler/aliases.h"
#include "compiler/checks.h"
#include "compiler/cost_model.h"
#include "compiler/counters.h"
#include "compiler/cuda.h"
#include "compiler/early_exit.h"
#include "compiler/intrinsics.h"
#include "compiler/kernels.h"
#include "compiler/tuning.h"

namespace gyre::compiler {
namespace {

template <auto kRewrite>
struct FunctionPass : llvm::PassInfoMixin<FunctionPass<kRewrite>> {
  llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    if constexpr (std::is_invocable_v<decltype(kRewrite), llvm::Function&>) {
      kRewrite(function);
    } else {
      kRewrite(function, analyses);
    }
    return llvm::PreservedAnalyses::none();
  }
};

// The fences beside a barrier protect `restrict` pointers only in the function that holds them.
void inline_synchronisation(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (instructions_of<llvm::FenceInst>(function).empty()) continue;
    llvm::SetVector<llvm::Function*> affected = functions_reaching(function);
    affected.insert(&function);
    for (llvm::Function* caller : affected) always_inline(*caller);
  }
}

template <typename Manager>
void add_passes(llvm::PassBuilder& builder, Manager& passes, llvm::StringRef names) {
  llvm::cantFail(builder.parsePassPipeline(passes, names));
}

llvm::ModulePassManager full_pipeline(llvm::PassBuilder& builder) {
  using Functions = llvm::FunctionPassManager;
  using Level = llvm::OptimizationLevel;
  builder.registerCGSCCOptimizerLateEPCallback([&](llvm::CGSCCPassManager& passes, Level) {
    Functions after_inlining;
    after_inlining.addPass(FunctionPass<fold_group_size>());
    add_passes(builder, after_inlining, "sroa,infer-address-spaces");
    after_inlining.addPass(FunctionPass<fold_global_ids>());
    after_inlining.addPass(FunctionPass<mark_constant_loads>());
    passes.addPass(llvm::createCGSCCToFunctionPassAdaptor(std::move(after_inlining)));
  });
  builder.registerVectorizerStartEPCallback([&](Functions& passes, Level) {
    add_passes(builder, passes, "infer-address-spaces,scalarizer,early-cse");
  });
  llvm::ModulePassManager passes = builder.buildPerModuleDefaultPipeline(Level::O2);

  Functions last;
  last.addPass(FunctionPass<exit_early>());
  add_passes(builder, last, "simplifycfg,scalarizer,early-cse<memssa>,loop-simplify");
  last.addPass(FunctionPass<mark_alias_scopes>());
  last.addPass(FunctionPass<share_addresses>());
  add_passes(builder, last, "adce,loop-simplify");
  last.addPass(FunctionPass<remove_counters>());
  last.addPass(FunctionPass<shorten_masks>());
  last.addPass(FunctionPass<negate_products>());
  add_passes(builder, last, "adce,slsr,early-cse,adce");
  last.addPass(FunctionPass<read_before_updating>());
  last.addPass(FunctionPass<select_without_branches>());
  last.addPass(FunctionPass<tabulate_constants>());
  passes.addPass(llvm::createModuleToFunctionPassAdaptor(std::move(last)));
  return passes;
}

}  // namespace

void optimise(llvm::Module& module, Effort effort) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = effort == Effort::Full;
  tuning.LoopInterleaving = tuning.LoopVectorization = tuning.SLPVectorization = false;
  tuning.CallGraphProfile = false;
  llvm::PassBuilder builder(nullptr, tuning);

  // There is no C library, whatever a kernel's functions are called.
  llvm::TargetLibraryInfoImpl library{llvm::Triple(module.getTargetTriple())};
  library.disableAllFunctions();

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  functions.registerPass(cost_model);
  functions.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
  functions.registerPass([] { return AddressSpaceAliases(); });
  functions.registerPass([&] {
    llvm::AAManager aliases = builder.buildDefaultAAPipeline();
    aliases.registerFunctionAnalysis<AddressSpaceAliases>();
    return aliases;
  });
  builder.registerLoopAnalyses(loops);
  builder.registerFunctionAnalyses(functions);
  builder.registerCGSCCAnalyses(components);
  builder.registerModuleAnalyses(modules);
  builder.crossRegisterProxies(loops, functions, components, modules);

  llvm::ModulePassManager passes;
  if (effort > Effort::ForDebugger && module.getNamedMetadata(kKeepsVariables) == nullptr) {
    llvm::stripNonLineTableDebugInfo(module);
  }
  if (effort <= Effort::ForDebugger) {
    add_passes(builder, passes, "globaldce,always-inline,function(lower-constant-intrinsics)");
  } else if (effort == Effort::ForSanitizer) {
    // Nothing here adds, moves or removes an access or a barrier.
    expose_synchronisation(module);
    inline_synchronisation(module);
    add_passes(builder, passes,
               "globaldce,function(lower-constant-intrinsics,mem2reg),cgscc(inline),"
               "function(mem2reg,instsimplify)");
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(FunctionPass<hint_bounds>()));
    add_passes(builder, passes, "function(sroa),globaldce");
  } else {
    inline_synchronisation(module);
    add_passes(builder, passes, "globaldce");
    passes.addPass(full_pipeline(builder));
  }
  passes.run(module, modules);

  // The back end then keeps each line's instructions together.
  for (llvm::Function& function : module) {
    function.removeFnAttr(llvm::Attribute::OptimizeNone);
    if (effort == Effort::ForDebugger && function.getSubprogram() != nullptr) {
      function.addFnAttr(llvm::Attribute::OptimizeNone);
    }
  }
}

}  // namespace gyre::compiler
