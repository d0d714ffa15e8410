#pragma once

#include <cstdint>
#include <optional>

#include "gp/core/stopwatch.hpp"

namespace strider {

class Cluster;

enum class Clock : std::uint8_t {
  waking,      ///< the time on the wall, less any sleep
  thread_cpu,  ///< for runs on one thread that other work on the machine must not put behind
};

/// A run's clock, and what the run must do to end on time. All times are in seconds.
///
/// A long round is begun from a snapshot, so that a stop can discard it at once. A short one, for
/// which that would cost too much, simply runs to its end.
class Timekeeper {
 public:
  Timekeeper(Clock clock, std::optional<double> limit);

  /// Counts time that went by before this clock started, as in a run that is resumed.
  void add_earlier(double seconds) { earlier_ += seconds; }
  [[nodiscard]] double seconds() const { return earlier_ + seconds_since_start(); }
  [[nodiscard]] double seconds_since_start() const;

  /// Ends the search `closing` before the limit, and earlier by what it takes to undo the coming
  /// round or, if that cannot be done, to play one.
  void reserve(double closing, bool undoable);
  [[nodiscard]] bool is_up() const;
  /// A first round is dropped only when it runs late, since a run without one has no repeatable
  /// answer.
  [[nodiscard]] bool is_overdue() const;

  [[nodiscard]] bool is_half_gone() const { return 2 * seconds() >= limit_; }

  [[nodiscard]] bool wants_snapshot() const;
  [[nodiscard]] double snapshot_seconds() const { return snapshot_; }
  void note_snapshot(double seconds) { snapshot_ = seconds; }
  void note_round(double seconds);
  /// Gives every rank the leader's figures, since all must be able to undo a round, or none.
  void agree(const Cluster& cluster);

 private:
  std::optional<Stopwatch> stopwatch_;
  double cpu_at_start_ = 0;
  double limit_;
  double earlier_ = 0;
  double closing_ = 0;
  double round_ = 0;  ///< the longest of late
  double snapshot_ = 0;
  bool near_limit_ = false;
};

}  // namespace strider
