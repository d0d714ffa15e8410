#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "gp/problems/regress/dataset.hpp"
#include "gp/tree/tree.hpp"

namespace strider::regress {

/// Rows on which a formula is judged as it is written, in doubles and with the C library's
/// functions. The search's own differ from those in the last place, which terms that cancel would
/// magnify. It may be shared between threads.
class Judge {
 public:
  /// `rows` must outlive this.
  explicit Judge(const Observations& rows);

  [[nodiscard]] const std::vector<double>& targets() const { return targets_; }
  [[nodiscard]] std::vector<double> predict(const Tree& formula) const;

  /// The mean squared error.
  [[nodiscard]] double error(const Tree& formula) const;
  [[nodiscard]] double r_squared(double error) const { return 1 - error / variance_; }

  /// For a target of 0 and 1: the share of the rows in which the formula is nearer the right one.
  [[nodiscard]] double accuracy(const Tree& formula) const;

 private:
  const Observations& rows_;
  std::vector<double> targets_;
  double variance_;
  /// The end of a run asks several times for the error of each formula on its front.
  mutable std::vector<std::pair<Tree, double>> known_errors_;
  mutable std::mutex mutex_;
};

}  // namespace strider::regress
