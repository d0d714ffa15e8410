#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gp/core/random.hpp"

namespace strider {

/// The sampling distribution of CMA-ES and its update, with negative weights for the worse half,
/// as in Hansen's "The CMA Evolution Strategy: A Tutorial". It starts round, at the origin.
class Cma {
 public:
  using Point = std::vector<double>;

  Cma() = default;
  Cma(std::size_t dimensions, double step);

  /// The usual number of points in a generation.
  static std::size_t default_population(std::size_t dimensions);

  [[nodiscard]] Point sample(Rng& rng) const;

  /// Learns from a generation of at least two sampled points, best first.
  void update(std::span<const Point> ranked);

  [[nodiscard]] const Point& mean() const { return mean_; }

  /// The root mean square of the standard deviations along the axes.
  [[nodiscard]] double spread() const;

  /// Raises the step size, if need be.
  void keep_spread_above(double lowest);

  /// Whether the distribution has become too thin for its arithmetic to be trusted.
  [[nodiscard]] bool is_degenerate() const;

  void serialize(auto& archive) {
    archive(mean_, step_, covariance_, axes_, lengths_, step_path_, covariance_path_, generation_,
            drift_);
  }

 private:
  void decompose();

  Point mean_;
  double step_ = 1;
  std::vector<double> covariance_;  ///< n by n, like axes_
  std::vector<double> axes_;        ///< the covariance's eigenvectors, as of the last decomposition
  std::vector<double> lengths_;     ///< the square roots of its eigenvalues
  std::vector<double> step_path_;
  std::vector<double> covariance_path_;
  std::uint64_t generation_ = 0;
  double drift_ = 0;  ///< the learning rates summed since then
};

}  // namespace strider
