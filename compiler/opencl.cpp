#include "compiler/opencl.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <set>

#include "compiler/client/features.h"
#include "compiler/errors.h"
#include "compiler/ir.h"
#include "support/paths.h"

namespace gyre::compiler {
namespace {

// The folder in which a request's own headers appear.
const std::string kHeaderFolder = "<headers>";

// The real file system, with a note of every path that is asked for.
class WatchedFiles : public llvm::vfs::ProxyFileSystem {
 public:
  explicit WatchedFiles(std::vector<Dependency>& dependencies)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()), dependencies_(dependencies) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    note(path.str());
    return ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    note(path.str());
    return ProxyFileSystem::openFileForRead(path);
  }

 private:
  // Before Clang reads the file, so that an edit in between makes the cache's entry stale.
  void note(const std::string& path) {
    if (seen_.insert(path).second) dependencies_.push_back({path, fingerprint(path)});
  }

  std::vector<Dependency>& dependencies_;
  std::set<std::string> seen_;
};

void add_language_features(const Options& options, bool images,
                           std::vector<std::string>& arguments) {
  std::string enabled = "-cl-ext=-all";
  const auto enable = [&](std::string_view name) {
    enabled.append(",+").append(name);
    arguments.push_back(std::string("-D").append(name));
  };
  for (const std::string_view name : offered(kExtensions, images)) {
    if (options.standard >= "CL2.0" || !name.starts_with("cl_khr_subgroup")) enable(name);
  }
  if (options.standard >= "CL3.0") std::ranges::for_each(offered(kFeatures, images), enable);
  arguments.push_back(enabled);
  if (images) arguments.emplace_back("-D__IMAGE_SUPPORT__");
}

std::vector<std::string> clang_arguments(const Options& options, bool images,
                                         const std::string& file) {
  std::vector<std::string> arguments{
      "-triple", "spir", "-x", "cl", "-cl-std=" + options.standard, "-cl-kernel-arg-info",
      "-finclude-default-header", "-fdeclare-opencl-builtins", "-nostdsysteminc", "-nobuiltininc",
      "-isystem", install_root() / "share/gyre/include", "-I" + kHeaderFolder,
      // Clang emits the hints that an optimiser needs, and leaves the optimising to us.
      "-O2", "-disable-llvm-passes", "-ffp-contract=on", "-discard-value-names", "-disable-free",
      options.debug_variables ? "-debug-info-kind=limited" : "-debug-info-kind=line-tables-only",
      "-dwarf-version=4", "-fdebug-compilation-dir=.", "-main-file-name", file, "-ferror-limit",
      "50",
      // Clang's header takes SPIR to have every feature.
      "-U__SPIR__", "-U__SPIR32__", "-U__IMAGE_SUPPORT__", "-D__OPENCL_VERSION__=300",
      "-D__GYRE__"};
  add_language_features(options, images, arguments);
  arguments.insert(arguments.end(), options.clang.begin(), options.clang.end());
  arguments.push_back(file);
  return arguments;
}

// The files in memory stand in for any on disk.
void supply(clang::CompilerInstance& clang, const std::string& name, const std::string& text) {
  clang.getPreprocessorOpts().addRemappedFile(
      name, llvm::MemoryBuffer::getMemBufferCopy(text, name).release());
}

// The units compute with subnormal numbers at full speed, so only constants are worth flushing.
void flush_subnormal_constants(llvm::Function& function) {
  for (llvm::BinaryOperator* operation : instructions_of<llvm::BinaryOperator>(function)) {
    for (llvm::Use& operand : operation->operands()) {
      const auto* constant = llvm::dyn_cast<llvm::ConstantFP>(operand);
      if (constant == nullptr || !constant->getValue().isDenormal()) continue;
      operand = llvm::ConstantFP::getZero(constant->getType(), constant->isNegative());
    }
  }
}

}  // namespace

std::unique_ptr<llvm::Module> translate_opencl(const Request& request, const Options& options,
                                               llvm::LLVMContext& context, Reply& reply) {
  std::string file = request.source.name.empty() ? "program.cl" : request.source.name;
  if (file.starts_with('-')) file.insert(0, "./");
  const std::vector<std::string> arguments = clang_arguments(options, request.images, file);
  std::vector<const char*> words;
  words.reserve(arguments.size());
  for (const std::string& argument : arguments) words.push_back(argument.c_str());

  llvm::raw_string_ostream log(reply.result.log);
  clang::CompilerInstance clang;
  const auto report_to_log = [&] {
    clang.createDiagnostics(new clang::TextDiagnosticPrinter(log, &clang.getDiagnosticOpts()));
  };
  report_to_log();
  if (!clang::CompilerInvocation::CreateFromArgs(clang.getInvocation(), words,
                                                 clang.getDiagnostics())) {
    throw OptionError("the build options do not fit together");
  }
  report_to_log();  // Again, now that -w and -Werror are known.
  clang.setVerboseOutputStream(log);
  clang.createFileManager(llvm::makeIntrusiveRefCnt<WatchedFiles>(reply.dependencies));
  supply(clang, file, request.source.text);
  for (const Source& header : request.headers) {
    supply(clang, kHeaderFolder + "/" + header.name, header.text);
  }

  clang::EmitLLVMOnlyAction action(&context);
  if (!clang.ExecuteAction(action)) return nullptr;
  std::unique_ptr<llvm::Module> module = action.takeModule();
  for (llvm::Function& function : *module) {
    if (options.flushes_subnormals) flush_subnormal_constants(function);
    // Programs expect an `inline` function to need no other definition.
    if (function.hasAvailableExternallyLinkage()) {
      function.setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
    }
  }
  return module;
}

}  // namespace gyre::compiler
