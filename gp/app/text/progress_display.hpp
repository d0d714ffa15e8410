#pragma once

#include <optional>

#include "gp/run/run.hpp"

namespace strider {

/// A value with its unit, such as "65.41 m" or "7542".
std::string format_value(double value, const Measure& measure);

/// ", last gain 5 min ago", if a noisy search has had the same champion for a while.
std::string stall_text(const Progress& progress);

/// Shows a run on standard error: a live bar on a terminal, a few plain lines in a log.
class ProgressDisplay {
 public:
  ProgressDisplay(Budget budget, Measure measure);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  void show(const Progress& progress);

 private:
  [[nodiscard]] double seconds_left(const Progress& progress) const;

  Budget budget_;
  Measure measure_;
  bool on_terminal_;
  bool bar_is_shown_ = false;
  std::optional<Progress> first_;  ///< rates are measured from here, as a run may be resumed
  double next_update_;             ///< s after the first
};

}  // namespace strider
