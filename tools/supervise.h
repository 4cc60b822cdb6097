// Runs a program in the foreground so that Ctrl-C ends it at once. The program alone could not be
// relied on: an interpreter such as Python puts a signal off until its call to the driver returns.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <string>
#include <vector>

namespace gyre::tools {

// This process should clean up, and then end by the signal.
struct Signalled {
  int signal;
};

// Returns the program's exit status, or throws Signalled. After an interrupt, none of the program's
// descendants is left.
int supervise(const std::vector<std::string>& program);

// Starts a program that does not outlive this process. In a session of its own, it misses Ctrl-C.
// It blocks the signals of `mask`, or else those that this thread does.
pid_t start_program(const std::vector<std::string>& program, bool own_session,
                    const sigset_t* mask = nullptr);

[[noreturn]] void die_by(int signal);

}  // namespace gyre::tools
