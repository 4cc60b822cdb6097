#include "driver/cuda/faults.h"

#include <fmt/format.h>

#include "compiler/client/printf.h"
#include "driver/cuda/include/gyre_cuda/assertion.h"

namespace gyre::cuda {
namespace {

using spec::Fault;

const std::map<Fault, cudaError_t> kFaultCodes{
    {Fault::IllegalInstruction, cudaErrorIllegalInstruction},
    {Fault::BadJump, cudaErrorInvalidPc},
    {Fault::MisalignedAccess, cudaErrorMisalignedAddress},
    {Fault::BadLoad, cudaErrorIllegalAddress},
    {Fault::BadStore, cudaErrorIllegalAddress},
    {Fault::BadTexture, cudaErrorIllegalAddress},
    {Fault::StackOverflow, cudaErrorHardwareStackError},
    {Fault::CycleLimit, cudaErrorLaunchTimeout},
};

bool report_assertion(driver::Device& device, const Program& program) {
  const compiler::Binary& binary = program.module->binary();
  const auto symbol = binary.symbols.find(GYRE_ASSERTION_SYMBOL);
  if (symbol == binary.symbols.end()) return false;
  gyreAssertion failed{};
  device.read(symbol->second + program.offset, std::as_writable_bytes(std::span(&failed, 1)));
  if (failed.line == 0) return false;
  const auto text = [&](unsigned address) {
    return compiler::string_at(address, binary.image).value_or("");
  };
  fmt::print(stderr, "{}:{}: {}: block: [{}], thread: [{}] Assertion `{}` failed.\n",
             text(failed.file), failed.line, text(failed.function), fmt::join(failed.block, ","),
             fmt::join(failed.thread, ","), text(failed.expression));
  return true;
}

}  // namespace

cudaError_t report_fault(driver::Device& device, const Program& program,
                         const driver::LaunchFault& fault) {
  if (fault.cause == Fault::Breakpoint && report_assertion(device, program)) return cudaErrorAssert;
  fmt::print(stderr, "gyre: {}\n", fault.what());
  const auto code = kFaultCodes.find(fault.cause);
  return code != kFaultCodes.end() ? code->second : cudaErrorLaunchFailure;
}

}  // namespace gyre::cuda
