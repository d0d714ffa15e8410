#include "gp/problems/regress/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace strider::regress {

bool LeastSquares::factorise(const Moments& moments, double precision) {
  const std::size_t columns = moments.sums.size();
  factor_.resize(moments.products.size());
  inverse_pivots_.resize(columns);
  for (std::size_t i = 0; i < columns; ++i) {
    const double* const products = &moments.products[Moments::place(i, 0)];
    if (!std::isfinite(products[i])) return false;
    double* const row = &factor_[Moments::place(i, 0)];
    const double mean = moments.sums[i] / moments.rows;
    for (std::size_t j = 0; j < i; ++j) {
      double rest = products[j] - mean * moments.sums[j];
      for (std::size_t k = 0; k < j; ++k) rest -= row[k] * lower(j, k);
      row[j] = rest;
    }
    row[i] = products[i] - mean * moments.sums[i];
    for (std::size_t j = 0; j < i; ++j) {
      const double share = row[j] * inverse_pivots_[j];
      row[i] -= share * row[j];
      row[j] = share;
    }
    // What is left of a column must stand clear of the rounding of its sums and of its values.
    const double grain = precision * moments.origins[i];
    const double noise = 100 * precision * products[i] + 1e4 * grain * grain * moments.rows;
    // Squares this small have underflowed: 1e-28 in floats.
    const double least = precision > 1e-10 ? 1e-28 : 1e-280;
    inverse_pivots_[i] = row[i] > noise + least * moments.rows ? 1 / row[i] : 0;
  }
  return true;
}

void LeastSquares::solve(const Moments& moments, double precision) {
  const std::size_t target = moments.sums.size() - 1;
  weights_.assign(target, 0);
  error_ = std::numeric_limits<double>::infinity();
  if (!factorise(moments, precision)) return;
  const auto mean = [&](std::size_t i) {
    return moments.origins[i] + moments.sums[i] / moments.rows;
  };
  intercept_ = mean(target);
  double bulk = 0;  // large where terms cancel each other
  for (std::size_t i = target; i-- > 0;) {
    weights_[i] = lower(target, i);
    for (std::size_t j = i + 1; j < target; ++j) weights_[i] -= lower(j, i) * weights_[j];
    intercept_ -= weights_[i] * mean(i);
    bulk += std::abs(weights_[i]) * std::sqrt(moments.products[Moments::place(i, i)]);
  }
  error_ = (std::max(lower(target, target), 0.0) + precision * bulk * bulk) / moments.rows;
}

/// Leaving out column i adds weight^2 / (the inverse of the covariances)_ii to the squared error.
std::size_t LeastSquares::weakest() const {
  const std::size_t count = weights_.size();
  std::vector<double> losses(count);
  std::vector<double> inverse(count);  // one column of the inverse of L
  for (std::size_t i = 0; i < count; ++i) {
    if (weights_[i] == 0) return i;
    inverse[i] = 1;
    double uncertainty = inverse_pivots_[i];
    for (std::size_t j = i + 1; j < count; ++j) {
      inverse[j] = 0;
      for (std::size_t k = i; k < j; ++k) inverse[j] -= lower(j, k) * inverse[k];
      uncertainty += inverse[j] * inverse[j] * inverse_pivots_[j];
    }
    losses[i] = weights_[i] * weights_[i] / uncertainty;
  }
  return std::ranges::min_element(losses) - losses.begin();
}

}  // namespace strider::regress
