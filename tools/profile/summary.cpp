// The few lines that `gyre profile` prints.
#include <fmt/format.h>

#include <algorithm>

#include "driver/inspect/folder.h"
#include "tools/profile/diagnosis.h"
#include "tools/profile/reports.h"

namespace gyre::profile {
namespace {

constexpr std::size_t kKernelsShown = 5;
constexpr double kShareShown = 0.05;

std::string cause_text(const Cause& cause) {
  return fmt::format("{} ({:.0f}%){}", cause.name, 100 * cause.share,
                     cause.place ? " at " + cause.place->text() : "");
}

std::string kernel_summary(const Run& run, const Kernel& kernel) {
  const std::vector<Cause> causes = diagnose(run, kernel);
  const Cause& worst = causes.front();
  std::string text = fmt::format("\n{}: {} cycles in {} launch{}\n  bottleneck: {}\n", kernel.name,
                                 kernel.cycles(), kernel.launches, kernel.launches == 1 ? "" : "es",
                                 cause_text(worst));
  if (worst.place) {
    const std::string line =
        driver::source_line(run.sources.at(worst.place->file), worst.place->line);
    if (!line.empty()) text += fmt::format("    {:.120}\n", line);
  }
  text += fmt::format("  {}\n", worst.advice);
  for (const Cause& cause : std::span(causes).subspan(1)) {
    if (cause.share >= kShareShown) text += fmt::format("  also: {}\n", cause_text(cause));
  }
  return text;
}

}  // namespace

std::string summary(const Run& run) {
  std::multimap<std::uint64_t, const Kernel*, std::greater<>> longest;
  for (const Kernel& kernel : run.kernels) longest.emplace(kernel.cycles(), &kernel);
  std::string text;
  for (std::size_t shown = 0; const auto& [cycles, kernel] : longest) {
    if (shown++ == kKernelsShown) {
      text +=
          fmt::format("\nThe page has {} shorter kernels too.\n", longest.size() - kKernelsShown);
      break;
    }
    text += kernel_summary(run, *kernel);
  }
  return text + '\n';
}

}  // namespace gyre::profile
