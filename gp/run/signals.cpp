#include "gp/run/signals.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace strider {
namespace {

std::atomic<int> received = 0;

}  // namespace

void catch_signals() {
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int caught) { received = caught; });
  }
  std::signal(SIGHUP, SIG_IGN);
}

int stop_signal() { return received; }

}  // namespace strider
