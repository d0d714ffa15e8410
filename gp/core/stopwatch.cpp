#include "gp/core/stopwatch.hpp"

#include <algorithm>

namespace strider {
namespace {

constexpr std::chrono::milliseconds tick{100};
constexpr double longest_waking_gap = 0.4;  // s; room for a busy machine's scheduler

}  // namespace

Stopwatch::Stopwatch()
    : ticker_([this](const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (!closing_.wait_for(lock, stop, tick, [&] { return stop.stop_requested(); })) {
          const auto now = Clock::now();
          counted_ = seconds_at(now);
          last_tick_ = now;
        }
      }) {}

double Stopwatch::seconds() const {
  const std::scoped_lock lock(mutex_);
  return seconds_at(Clock::now());
}

double Stopwatch::seconds_at(Clock::time_point now) const {
  const std::chrono::duration<double> gap = now - last_tick_;
  return counted_ + std::min(gap.count(), longest_waking_gap);
}

}  // namespace strider
