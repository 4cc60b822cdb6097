#include "tools/sweep/runners.h"

#include <fmt/core.h>

#include <atomic>
#include <future>
#include <list>

#include "support/paths.h"
#include "support/process.h"

namespace gyre::sweep {
namespace {

// Its arguments are the command and the jobs. None of them becomes part of the script.
constexpr const char* kScript = R"(#!/bin/sh
gyre=$1
shift $((SLURM_ARRAY_TASK_ID + 1))
exec "$gyre" sweep-point "$1"
)";

std::string own_command() { return install_root() / "bin/gyre"; }

std::string submit(const std::vector<Job>& jobs) try {
  std::vector<std::string> words = split_words(fmt::format(
      "sbatch --parsable --job-name=gyre-sweep --output=/dev/null --array=0-{} /dev/stdin",
      jobs.size() - 1));
  words.push_back(own_command());
  for (const Job& job : jobs) words.push_back(job.folder());
  const Outcome outcome = run_process({words, kScript});
  if (outcome.status != 0) throw std::runtime_error("Slurm refused the sweep: " + outcome.errors);
  return outcome.output.substr(0, outcome.output.find_first_of(";\n"));
} catch (const std::system_error& error) {
  throw std::runtime_error(
      fmt::format("{}: --slurm needs a machine that can submit jobs", error.what()));
}

// A controller that does not answer is asked again. One that has forgotten the job says so.
bool is_queued(const std::string& id) {
  const Outcome outcome = run_process({{"squeue", "--noheader", "--jobs=" + id}});
  return outcome.status == 0 ? !outcome.output.empty()
                             : outcome.errors.find("Invalid job id") == std::string::npos;
}

}  // namespace

void run_locally(const std::vector<Job>& jobs, unsigned at_once, const OnEnd& ended) {
  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  std::vector<std::future<void>> workers(at_once);
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t index = next++; index < jobs.size(); index = next++) {
        run_process({{own_command(), "sweep-point", jobs[index].folder()}});
        const std::scoped_lock lock(reporting);
        ended(jobs[index]);
      }
    });
  }
  for (auto& worker : workers) worker.get();
}

void run_on_slurm(const std::vector<Job>& jobs, const OnEnd& ended) {
  if (jobs.empty()) return;
  const std::string id = submit(jobs);
  fmt::print(stderr, "gyre: submitted as Slurm job {0}; `scancel {0}` stops it\n", id);
  for (std::list<Job> waiting(jobs.begin(), jobs.end()); !waiting.empty();) {
    std::this_thread::sleep_for(std::chrono::seconds(2));
    const bool queued = is_queued(id);
    waiting.remove_if([&](const Job& job) {
      if (queued && !job.result()) return false;
      ended(job);
      return true;
    });
  }
}

}  // namespace gyre::sweep
