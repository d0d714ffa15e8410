#pragma once

#include <Eigen/Core>

#include <vector>

namespace strider {

/// Eigen's sums depend on the alignment of their operands, so arithmetic runs on its own matrices,
/// which are always aligned, and never on views of ours.
inline Eigen::VectorXd vector_of(const std::vector<double>& values) {
  return Eigen::Map<const Eigen::VectorXd>(values.data(), std::ssize(values));
}

}  // namespace strider
