// Runs a child process and captures what it prints.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gyre {

struct Command {
  std::vector<std::string> arguments;  // The first is the program: a path, or a name on PATH.
  std::string input{};                 // Its standard input.
  std::filesystem::path folder{};      // Where it runs, if not here.
  std::function<void(std::string_view)> on_line{};  // Sees each line of standard output at once.
  bool merges_errors = false;                       // Standard error goes to standard output.
};

struct Outcome {
  int status{};  // The exit status, or 128 plus the signal that ended it.
  std::string output;
  std::string errors;
};

// Neither the child nor its own children outlive this call, even if this process is killed.
// Safe to call from many threads. Throws std::system_error if the program cannot be started.
Outcome run_process(const Command& command);

// What a shell makes of a status from `waitpid`: as in Outcome.
int exit_status(int wait_status);

// How many cores this process may run on.
unsigned usable_cores();

// A command line of our own, which needs no quoting, as its arguments.
std::vector<std::string> split_words(std::string_view line);

// The null-terminated array that `exec` takes. It points into `arguments`.
std::vector<char*> argument_vector(const std::vector<std::string>& arguments);

}  // namespace gyre
