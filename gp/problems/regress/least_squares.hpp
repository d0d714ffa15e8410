#pragma once

#include <vector>

#include "gp/problems/regress/blocks.hpp"

namespace strider::regress {

/// The weights of some columns, and the intercept, that fit a target best. It is a Cholesky
/// factorisation that gives no weight to a column which adds nothing to those before it, so that of
/// two terms that say the same the simpler is kept. Eigen's pivoting would keep either.
class LeastSquares {
 public:
  /// `precision` is the relative rounding error of the moments.
  void solve(const Moments& moments, double precision);

  /// The mean squared error plus a bound on its rounding; infinite if a moment was not finite.
  [[nodiscard]] double error() const { return error_; }
  [[nodiscard]] const std::vector<double>& weights() const { return weights_; }
  [[nodiscard]] double intercept() const { return intercept_; }

  /// For a caller that has measured the error more exactly than moments can.
  void correct_error(double error) { error_ = error; }

  /// The column whose loss would raise the error least. There must be one.
  [[nodiscard]] std::size_t weakest() const;

 private:
  bool factorise(const Moments& moments, double precision);
  [[nodiscard]] double lower(std::size_t i, std::size_t j) const {
    return factor_[Moments::place(i, j)];
  }

  /// The covariances are L D L^T. This has L below the diagonal, and D on it.
  std::vector<double> factor_;
  std::vector<double> inverse_pivots_;  ///< 0 for a column that is left out
  std::vector<double> weights_;
  double intercept_ = 0;
  double error_ = 0;
};

}  // namespace strider::regress
