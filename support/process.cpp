// Runs a child process and captures what it prints.
#include "support/process.h"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <iterator>
#include <sstream>
#include <system_error>
#include <utility>

#include "support/descriptor.h"

namespace gyre {
namespace {

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe make_pipe() {
  std::array ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot open a pipe");
  return {{ends[0], "a pipe"}, {ends[1], "a pipe"}};
}

Descriptor memory_file() { return {memfd_create("gyre", MFD_CLOEXEC), "a file in memory"}; }

// A process with default signal handling. Unless it has been waited for, its group dies with it.
class Child {
 public:
  // `streams` become its descriptors 0, 1 and 2. A `group` of 0 starts a new process group.
  Child(const Command& command, std::array<int, 3> streams, pid_t group) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int target = 0; const int stream : streams) {
      posix_spawn_file_actions_adddup2(&actions, stream, target++);
    }
    if (!command.folder.empty()) {
      posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
    }

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

    const std::vector<char*> argv = argument_vector(command.arguments);
    const int error = posix_spawnp(&id_, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
      throw std::system_error(error, std::generic_category(), "cannot run " + command.arguments[0]);
    }
    group_ = group == 0 ? id_ : group;
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ == 0) return;
    kill(-group_, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
  }

  [[nodiscard]] pid_t group() const { return group_; }

  int wait() {
    int status = 0;
    const pid_t id = std::exchange(id_, 0);
    if (TEMP_FAILURE_RETRY(waitpid(id, &status, 0)) < 0) {
      throw_errno("cannot wait for a child process (is SIGCHLD ignored?)");
    }
    return exit_status(status);
  }

 private:
  pid_t id_ = 0;
  pid_t group_ = 0;
};

std::string read_lines(const Descriptor& from, const Command& command) {
  std::string text;
  std::size_t start = 0;
  while (from.read_some(text)) {
    if (!command.on_line) continue;
    for (std::size_t end = 0; (end = text.find('\n', start)) != std::string::npos;
         start = end + 1) {
      command.on_line(std::string_view(text).substr(start, end - start));
    }
  }
  return text;
}

}  // namespace

int exit_status(int wait_status) {
  return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::vector<std::string> split_words(std::string_view line) {
  std::istringstream stream{std::string(line)};
  return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<char*> argument_vector(const std::vector<std::string>& arguments) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) {
    pointers.push_back(const_cast<char*>(argument.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

Outcome run_process(const Command& command) {
  // Files, unlike pipes, never fill up, so that only one stream needs watching.
  const Descriptor input = memory_file();
  const Descriptor errors = memory_file();
  input.write_all(command.input);
  lseek(input.number(), 0, SEEK_SET);

  // However this process ends, the lifeline closes, and the guard then kills the whole group.
  const Pipe lifeline = make_pipe();
  const Child guard({{"/bin/sh", "-c", "read _; kill -KILL 0"}},
                    {lifeline.reader.number(), errors.number(), errors.number()}, 0);

  Pipe output = make_pipe();
  const Descriptor& second = command.merges_errors ? output.writer : errors;
  Child child(command, {input.number(), output.writer.number(), second.number()}, guard.group());
  output.writer.close();

  Outcome outcome;
  outcome.output = read_lines(output.reader, command);
  outcome.status = child.wait();
  lseek(errors.number(), 0, SEEK_SET);
  outcome.errors = errors.read_all();
  return outcome;
}

}  // namespace gyre
