#include "gp/run/timekeeper.hpp"

#include <algorithm>
#include <ctime>
#include <limits>
#include <tuple>

#include "gp/run/cluster.hpp"

namespace strider {
namespace {

/// A run may end this much after its limit, so shorter rounds are not worth undoing.
constexpr double slack = 0.02;

/// Loading a snapshot takes about this many times as long as making it.
constexpr double undo_in_snapshots = 2;

double thread_cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace

Timekeeper::Timekeeper(Clock clock, std::optional<double> limit)
    : limit_(limit.value_or(std::numeric_limits<double>::infinity())) {
  if (clock == Clock::waking) {
    stopwatch_.emplace();
  } else {
    cpu_at_start_ = thread_cpu_seconds();
  }
}

double Timekeeper::seconds_since_start() const {
  return stopwatch_ ? stopwatch_->seconds() : thread_cpu_seconds() - cpu_at_start_;
}

void Timekeeper::reserve(double closing, bool undoable) {
  closing_ = closing + (undoable ? undo_in_snapshots * snapshot_ : std::max(round_ - slack, 0.0));
}

bool Timekeeper::is_up() const { return seconds() + closing_ >= limit_; }

bool Timekeeper::is_overdue() const { return seconds() >= limit_ + slack; }

bool Timekeeper::wants_snapshot() const {
  return round_ > std::max(slack, (near_limit_ ? 1 + undo_in_snapshots : 100) * snapshot_);
}

void Timekeeper::note_round(double seconds) {
  round_ = std::max(seconds, round_ / 2);
  near_limit_ = this->seconds() + 3 * round_ + closing_ > limit_;
}

void Timekeeper::agree(const Cluster& cluster) {
  if (cluster.size() == 1) return;
  std::tie(round_, snapshot_) = cluster.broadcast(std::pair(round_, snapshot_));
  near_limit_ = cluster.broadcast(int{near_limit_}) != 0;
}

}  // namespace strider
