#include "render/watcher.hpp"

#include <unistd.h>

#include <csignal>

#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "render/window.hpp"

namespace strider {

Watcher::Watcher() {
  if (const auto obstacle = window_obstacle()) {
    throw InputError("--watch: " + *obstacle +
                     "; leave it out, and see the result with \"replay DIR --out walk.gif\"");
  }
}

void Watcher::open(const std::filesystem::path& folder) {
  const std::vector<std::string> command{std::filesystem::read_symlink("/proc/self/exe"), "replay",
                                         absolute(folder), "--follow"};
  // Standard output is for the run's result alone.
  window_.emplace(command, Process::Streams{.output = STDERR_FILENO});
}

void Watcher::linger() {
  if (!window_ || isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) return;
  print_notice("The run has ended. If its window is still open, close it to finish.\n");
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
  window_->wait();
}

}  // namespace strider
