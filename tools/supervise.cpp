// Runs a program in the foreground so that Ctrl-C ends it at once.
#include "tools/supervise.h"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "support/descriptor.h"
#include "support/process.h"

namespace gyre::tools {
namespace {

// How long an interrupted program has for its own clean-up.
constexpr timespec kGrace{.tv_sec = 0, .tv_nsec = 200'000'000};

sigset_t signal_set(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

[[noreturn]] void become(const std::vector<std::string>& program) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  execvp(program[0].c_str(), argument_vector(program).data());
  const int error = errno;
  fmt::print(stderr, "gyre: cannot run {}: {}\n", program[0], std::strerror(error));
  _exit(error == ENOENT ? 127 : 126);  // As a shell does.
}

std::vector<pid_t> children() {
  std::vector<pid_t> found;
  std::error_code no_proc;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", no_proc)) {
    // The line reads "id (name) state parent ...", and the name may hold anything.
    std::string line;
    std::getline(std::ifstream(entry.path() / "stat"), line, '\0');
    const std::size_t name_end = line.rfind(')');
    if (name_end != std::string::npos && std::stoi(line.substr(name_end + 4)) == getpid()) {
      found.push_back(std::stoi(line));
    }
  }
  return found;
}

// Orphans become children of this process, so each round reaches one generation further.
void kill_descendants(pid_t program) {
  for (std::vector generation{program}; !generation.empty(); generation = children()) {
    for (const pid_t child : generation) kill(child, SIGKILL);
    for (const pid_t child : generation) waitpid(child, nullptr, 0);
  }
}

}  // namespace

void die_by(int signal) {
  prctl(PR_SET_DUMPABLE, 0);  // Only the program's core dump is of interest.
  std::signal(signal, SIG_DFL);
  const sigset_t set = signal_set({signal});
  sigprocmask(SIG_UNBLOCK, &set, nullptr);
  raise(signal);
  _exit(128 + signal);
}

pid_t start_program(const std::vector<std::string>& program, bool own_session,
                    const sigset_t* mask) {
  const pid_t child = fork();
  if (child < 0) throw_errno("cannot start " + program[0]);
  if (child != 0) return child;
  if (own_session) setsid();
  sigprocmask(SIG_SETMASK, mask, nullptr);
  become(program);
}

int supervise(const std::vector<std::string>& program) {
  const sigset_t awaited = signal_set({SIGINT, SIGTERM, SIGCHLD});
  sigset_t original;
  sigprocmask(SIG_BLOCK, &awaited, &original);
  const std::unique_ptr<sigset_t, void (*)(sigset_t*)> restore(
      &original, [](sigset_t* mask) { sigprocmask(SIG_SETMASK, mask, nullptr); });
  std::signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  const pid_t child = start_program(program, /*own_session=*/false, &original);
  while (true) {
    siginfo_t info{};
    const int signal = sigwaitinfo(&awaited, &info);
    if (signal == SIGINT || signal == SIGTERM) {
      if (info.si_code != SI_KERNEL) kill(child, signal);  // A terminal has told the program too.
      const sigset_t ended = signal_set({SIGCHLD});
      sigtimedwait(&ended, nullptr, &kGrace);
      kill_descendants(child);
      throw Signalled{signal};
    }
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended != child) continue;
      if (WIFSIGNALED(status)) throw Signalled{WTERMSIG(status)};
      return WEXITSTATUS(status);
    }
  }
}

}  // namespace gyre::tools
