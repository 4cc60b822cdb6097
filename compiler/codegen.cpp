#include "compiler/codegen.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/MachineScheduler.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <forward_list>

#include "compiler/block_order.h"
#include "compiler/errors.h"
#include "compiler/intrinsics.h"
#include "compiler/scheduler.h"

namespace gyre::compiler {
namespace {

constexpr const char* kTargetFeatures = "+m,+a,+f,+zba,+zbb,+zicond,+xtheadfmemidx,+relax";

constexpr std::array kLlvmOptions{
    "gyre-compiler",
    // Copied or merged blocks keep lanes apart.
    "-disable-tail-duplicate", "-disable-early-taildup", "-enable-tail-merge=false",
    "-enable-shrink-wrap=false",
    // A branch costs more than a few instructions whose results are thrown away.
    "-jump-is-expensive", "-disable-cgp-select2branch", "-phi-node-folding-threshold=6",
    "-two-entry-phi-node-folding-threshold=10", "-bonus-inst-threshold=4",
    // Loads should start early, and we choose the addresses ourselves.
    "-disable-machine-sink", "-disable-lsr", "-misched=gyre", "-scalarize-load-store"};

class MachinePass : public llvm::MachineFunctionPass {
 public:
  explicit MachinePass(std::function<void(llvm::MachineFunction&)> run)
      : MachineFunctionPass(id), run_(std::move(run)) {}

  bool runOnMachineFunction(llvm::MachineFunction& function) override {
    run_(function);
    return true;
  }

 private:
  static inline char id = 0;
  std::function<void(llvm::MachineFunction&)> run_;
};

// A kernel returns to nobody.
void save_no_registers(llvm::MachineFunction& function) {
  if (is_kernel(function.getFunction())) function.getRegInfo().setCalleeSavedRegs({});
}

Frame frame_of(const llvm::MachineFunction& function) {
  const llvm::MachineFrameInfo& info = function.getFrameInfo();
  const bool realigns = function.getSubtarget().getRegisterInfo()->hasStackRealignment(function);
  Frame frame{info.getStackSize() + (realigns ? info.getMaxAlign().value() : 0), {}};
  for (const llvm::MachineBasicBlock& block : function) {
    for (const llvm::MachineInstr& instruction : block) {
      if (!instruction.isCall()) continue;
      const llvm::MachineOperand& target = instruction.getOperand(0);
      if (target.isGlobal()) frame.callees.insert(target.getGlobal()->getName().str());
      if (target.isSymbol()) frame.callees.insert(target.getSymbolName());
      if (!target.isReg()) continue;
      for (const llvm::Function& callee : *function.getFunction().getParent()) {
        if (callee.hasAddressTaken()) frame.callees.insert(callee.getName().str());
      }
    }
  }
  return frame;
}

void insert_assembly(llvm::MachineBasicBlock& block, llvm::MachineBasicBlock::iterator before,
                     const std::string& text) {
  llvm::MachineFunction& function = *block.getParent();
  const llvm::TargetInstrInfo& target = *function.getSubtarget().getInstrInfo();
  llvm::BuildMI(block, before, block.findDebugLoc(before),
                target.get(llvm::TargetOpcode::INLINEASM))
      .addExternalSymbol(function.createExternalSymbolName(text))
      .addImm(llvm::InlineAsm::Extra_HasSideEffects);
}

void enter_and_exit_kernel(llvm::MachineFunction& function, const Frame& frame) {
  static_assert(spec::kPrivateEnd % 4096 == 0);
  if (frame.size != 0 || !frame.callees.empty()) {
    insert_assembly(function.front(), function.front().begin(),
                    "lui sp, " + std::to_string(spec::kPrivateEnd >> 12));
  }
  // A debugger's backtrace ends here.
  constexpr unsigned kReturnAddress = 1;
  llvm::BuildMI(function.front(), function.front().begin(), {},
                function.getSubtarget().getInstrInfo()->get(llvm::TargetOpcode::CFI_INSTRUCTION))
      .addCFIIndex(
          function.addFrameInst(llvm::MCCFIInstruction::createUndefined(nullptr, kReturnAddress)));
  for (llvm::MachineBasicBlock& block : function) {
    for (llvm::MachineInstr& instruction : llvm::make_early_inc_range(block)) {
      if (instruction.isReturn()) insert_assembly(block, instruction, assembly(spec::Op::GyExit));
      if (instruction.isReturn() || instruction.getFlag(llvm::MachineInstr::FrameDestroy)) {
        instruction.eraseFromParent();
      }
    }
  }
}

std::unique_ptr<llvm::LLVMTargetMachine> make_machine(const std::string& triple) {
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (target == nullptr) throw BuildError(error);
  llvm::TargetOptions options;
  options.MCOptions.ABIName = "ilp32f";
  options.FunctionSections = true;
  return std::unique_ptr<llvm::LLVMTargetMachine>(
      static_cast<llvm::LLVMTargetMachine*>(target->createTargetMachine(
          triple, "generic-rv32", kTargetFeatures, options, llvm::Reloc::Static)));
}

// A program may have its own function or kernel called `memset` or `sqrt`.
void rename_library_calls(const llvm::TargetLowering& lowering) {
  static std::forward_list<std::string> names;  // LLVM keeps only the pointers.
  constexpr llvm::StringRef kPrefix = "__gyre_";
  for (int index = 0; index < llvm::RTLIB::UNKNOWN_LIBCALL; ++index) {
    const auto call = static_cast<llvm::RTLIB::Libcall>(index);
    const llvm::StringRef name = lowering.getLibcallName(call);
    if (name.empty() || name.starts_with(kPrefix)) continue;
    const_cast<llvm::TargetLowering&>(lowering).setLibcallName(
        call, names.emplace_front((kPrefix + name.ltrim('_')).str()).c_str());
  }
}

void add_own_passes(llvm::TargetPassConfig& config, Frames& frames) {
  config.insertPass(&llvm::FinalizeISelID, new MachinePass(save_no_registers));
  config.substitutePass(
      &llvm::MachineBlockPlacementID, new MachinePass([&](llvm::MachineFunction& function) {
        order_blocks(function);
        const Frame& frame = frames[function.getName().str()] = frame_of(function);
        if (is_kernel(function.getFunction())) enter_and_exit_kernel(function, frame);
      }));
}

}  // namespace

std::string generate_code(llvm::Module& module, Frames& frames) {
  const std::unique_ptr<llvm::LLVMTargetMachine> machine = make_machine(module.getTargetTriple());
  module.setModuleFlag(llvm::Module::Error, "SmallDataLimit", std::uint32_t{0});
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    rename_library_calls(*machine->getSubtargetImpl(function)->getTargetLowering());
  }

  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager passes;
  llvm::TargetLibraryInfoImpl library(machine->getTargetTriple());
  library.disableAllFunctions();
  passes.add(new llvm::TargetLibraryInfoWrapperPass(library));
  passes.add(llvm::createTargetTransformInfoWrapperPass(machine->getTargetIRAnalysis()));

  llvm::TargetPassConfig* config = machine->createPassConfig(passes);
  auto* machine_code = new llvm::MachineModuleInfoWrapperPass(machine.get());
  passes.add(config);
  passes.add(machine_code);
  config->setDisableVerify(true);
  add_own_passes(*config, frames);
  config->addISelPasses();
  config->addMachinePasses();
  config->setInitialized();
  machine->addAsmPrinter(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile,
                         machine_code->getMMI().getContext());
  passes.add(llvm::createFreeMachineFunctionPass());
  passes.run(module);
  return std::string(object);
}

void configure_llvm() {
  LLVMInitializeRISCVTargetInfo();
  LLVMInitializeRISCVTarget();
  LLVMInitializeRISCVTargetMC();
  LLVMInitializeRISCVAsmParser();
  LLVMInitializeRISCVAsmPrinter();
  static const llvm::MachineSchedRegistry scheduler("gyre", "Gyre's scheduler", make_scheduler);
  llvm::cl::ParseCommandLineOptions(kLlvmOptions.size(), kLlvmOptions.data(), "", nullptr,
                                    "GYRE_LLVM");
}

}  // namespace gyre::compiler
