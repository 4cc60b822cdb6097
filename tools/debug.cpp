// `gyre debug`: starts a program, and GDB once the driver in that program listens for it.
#include <elf.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "driver/inspect/folder.h"
#include "support/files.h"
#include "support/process.h"
#include "tools/commands.h"
#include "tools/environment.h"
#include "tools/supervise.h"

namespace gyre::tools {
namespace {

volatile std::sig_atomic_t interrupted = 0;

std::optional<int> status_of(pid_t child, int flags) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, flags)) <= 0) return std::nullopt;
  return exit_status(status);
}

// Returns the program's status if it ends first.
std::optional<int> await(pid_t program, const std::function<bool()>& done) {
  for (interrupted = 0; !done(); std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
    if (const auto status = status_of(program, WNOHANG)) return status;
    if (interrupted != 0) {
      kill(-program, SIGKILL);
      throw Signalled{SIGINT};
    }
  }
  return std::nullopt;
}

// GDB loads libraries only for an executable, from which it also takes the calling convention.
std::filesystem::path empty_executable(const std::filesystem::path& folder) {
  Elf32_Ehdr header{};
  std::ranges::copy(std::string_view(ELFMAG), header.e_ident);
  header.e_ident[EI_CLASS] = ELFCLASS32;
  header.e_ident[EI_DATA] = ELFDATA2LSB;
  header.e_version = header.e_ident[EI_VERSION] = EV_CURRENT;
  header.e_type = ET_EXEC;
  header.e_machine = EM_RISCV;
  header.e_flags = EF_RISCV_FLOAT_ABI_SINGLE;
  write_file(folder / "gyre", std::as_bytes(std::span(&header, 1)));
  return folder / "gyre";
}

std::vector<std::string> gdb_command(const std::filesystem::path& folder) {
  std::vector<std::string> words{"gdb-multiarch", "-q", "-d",
                                 folder,          "-e", empty_executable(folder)};
  const std::string connect = "target remote " + (folder / driver::kDebuggerSocket).string();
  for (const char* command :
       {"set osabi none", "set sysroot", "set breakpoint pending on", "set print thread-events off",
        "set remotetimeout unlimited", connect.c_str(), "set scheduler-locking step"}) {
    words.insert(words.end(), {"-ex", command});
  }
  return words;
}

}  // namespace

int debug(DeviceOptions device, const std::vector<std::string>& program,
          const std::vector<std::string>& gdb_options) {
  try {
    run_process({{"gdb-multiarch", "--version"}});
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("{}: install Debian's gdb-multiarch", error.what()));
  }
  const TemporaryFolder folder;  // Only this user can reach the socket in it.
  device.tool = Tool::Debug;
  device.folder = folder.path();
  device.lockstep = device.backend == Backend::Rtl;  // It knows each thread's state.
  select_device(device);

  std::signal(SIGINT, [](int) { interrupted = 1; });
  const pid_t child = start_program(program, /*own_session=*/true);
  if (const auto status =
          await(child, [&] { return exists(folder.path() / driver::kDebuggerSocket); })) {
    fmt::print(stderr, "gyre: the program ended without {}, so GDB was not started\n",
               device.lockstep ? "a fault" : "a launch");
    return *status;
  }
  std::vector<std::string> gdb = gdb_command(folder.path());
  gdb.insert(gdb.end(), gdb_options.begin(), gdb_options.end());
  status_of(start_program(gdb, /*own_session=*/false), 0);
  return *await(child, [] { return false; });
}

}  // namespace gyre::tools
