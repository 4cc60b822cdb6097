// The compiler process: reads a Request from standard input and writes a Reply to standard output.

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <unistd.h>

#include <cstdlib>

#include "compiler/client/manifest.h"
#include "compiler/codegen.h"
#include "compiler/cuda.h"
#include "compiler/elf_link.h"
#include "compiler/errors.h"
#include "compiler/kernels.h"
#include "compiler/library.h"
#include "compiler/opencl.h"
#include "compiler/pipeline.h"
#include "compiler/spirv.h"
#include "support/descriptor.h"

namespace gyre::compiler {
namespace {

// Named metadata that carries -cl-opt-disable from an object to the link.
constexpr const char* kUnoptimised = "gyre.unoptimised";

void log_error(const llvm::DiagnosticInfo* diagnostic, void* result_pointer) {
  if (diagnostic->getSeverity() != llvm::DS_Error) return;
  Result& result = *static_cast<Result*>(result_pointer);
  llvm::raw_string_ostream log(result.log);
  llvm::DiagnosticPrinterRawOStream printer(log << "error: ");
  diagnostic->print(printer);
  log << '\n';
  result.status = Status::Failure;
}

void link_objects(const Request& request, llvm::Module& program) {
  for (const std::vector<std::byte>& object : request.objects) {
    const Manifest manifest = read_manifest(object);
    if (manifest.kind == BinaryKind::Executable) throw BuildError("an executable cannot be linked");
    link_into(program, read_bitcode(manifest.bitcode, program.getContext()));
  }
}

Effort effort_for(const Request& request, const llvm::Module& program) {
  if (request.purpose == Purpose::Check) return Effort::ForSanitizer;
  if (request.purpose == Purpose::Debug) return Effort::ForDebugger;
  if (program.getNamedMetadata(kUnoptimised) != nullptr) return Effort::None;
  return request.unroll ? Effort::Full : Effort::NoUnrolling;
}

// Null after an error that is in the log.
std::unique_ptr<llvm::Module> translate(const Request& request, const Options& options,
                                        llvm::LLVMContext& context, Reply& reply) {
  if (request.language == Language::Cuda) return translate_cuda(request, context);
  if (request.language == Language::Spirv) return translate_spirv(request, context);
  return translate_opencl(request, options, context, reply);
}

void serve(const Request& request, llvm::Module& program, Reply& reply) {
  const Options options = parse_options(request);
  if (request.action == Action::Link) {
    link_objects(request, program);
  } else if (auto module = translate(request, options, program.getContext(), reply)) {
    link_into(program, std::move(module));
    if (!options.optimise) program.getOrInsertNamedMetadata(kUnoptimised);
    if (options.debug_variables) program.getOrInsertNamedMetadata(kKeepsVariables);
  } else {
    reply.result.status = Status::Failure;
    return;
  }

  if (request.action == Action::Compile || options.create_library) {
    const BinaryKind kind = options.create_library ? BinaryKind::Library : BinaryKind::Object;
    reply.result.binary =
        link_elf({kind, describe_kernels(program), 0, write_bitcode(program)}, {}, {});
    return;
  }
  reply.result.binary = build_executable(program, effort_for(request, program));
}

}  // namespace
}  // namespace gyre::compiler

int main() {
  using namespace gyre::compiler;
  configure_llvm();
  Reply reply;
  llvm::LLVMContext context;
  context.setDiagnosticHandlerCallBack(log_error, &reply.result);
  const std::unique_ptr<llvm::Module> program = new_module(context);
  try {
    const gyre::Descriptor input(STDIN_FILENO, "standard input");
    serve(decode<Request>(input.read_all()), *program, reply);
  } catch (const std::exception& error) {
    const bool is_option = dynamic_cast<const OptionError*>(&error) != nullptr;
    reply.result.status = is_option ? Status::InvalidOptions : Status::Failure;
    reply.result.log += std::string("error: ") + error.what() + "\n";
  }
  if (reply.result.status != Status::Success) reply.result.binary.clear();
  gyre::Descriptor(STDOUT_FILENO, "standard output").write_all(encode(reply));
  std::_Exit(EXIT_SUCCESS);  // Taking LLVM apart would only take time.
}
