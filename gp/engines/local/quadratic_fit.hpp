#pragma once

#include <span>
#include <vector>

namespace strider {

/// A least-squares quadratic in a few features. It keeps only sums, so its memory is constant.
class QuadraticFit {
 public:
  /// Ignores a sample that is not finite.
  void add(std::span<const double> features, double value);

  /// Fits all samples so far.
  void solve();

  /// By the last fit; 0 before the first.
  [[nodiscard]] double operator()(std::span<const double> features) const;

  void serialize(auto& archive) { archive(products_, moments_, weights_); }

 private:
  std::vector<double> products_;  ///< of each pair of terms
  std::vector<double> moments_;   ///< of each term with the value
  std::vector<double> weights_;
};

}  // namespace strider
