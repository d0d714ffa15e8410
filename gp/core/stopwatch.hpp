#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace strider {

/// Measures the time for which the process was awake. A thread ticks beside the work, and a long
/// gap between ticks (a laptop's sleep, a paused virtual machine, Ctrl-Z) is left out.
class Stopwatch {
 public:
  Stopwatch();

  [[nodiscard]] double seconds() const;

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] double seconds_at(Clock::time_point now) const;

  mutable std::mutex mutex_;
  std::condition_variable_any closing_;
  Clock::time_point last_tick_ = Clock::now();
  double counted_ = 0;
  std::jthread ticker_;
};

}  // namespace strider
