#pragma once

#include <functional>
#include <optional>

#include "gp/problems/function/real_box.hpp"

namespace strider {

/// A function of a real vector with several objectives, or constraints, or bounds for each
/// variable.
struct System {
  std::vector<Range<double>> bounds;
  Measure measure;
  std::function<Outcome(std::span<const double>)> outcome;

  /// Objectives, constraints and bounds, with semicolons between them: "x^2; (x-2)^2; 0 <= x <= 5".
  /// `usual` bounds the variables that it does not.
  static System parse(const Source& input, Range<double> usual);

  /// Nothing unless INPUT names one of the ZDT or DTLZ problems, as in "zdt1:30" or "dtlz2:12:3".
  static std::optional<System> standard(const Source& input);
};

}  // namespace strider
