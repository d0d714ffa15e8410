#include "gp/operators/cma.hpp"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

#include "gp/operators/eigen_vector.hpp"

namespace strider {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A copy, for the same reason as vector_of().
MatrixXd matrix_of(const std::vector<double>& values, Eigen::Index n) {
  return Eigen::Map<const MatrixXd>(values.data(), n, n);
}

std::vector<double> values_of(const MatrixXd& matrix) {
  return {matrix.data(), matrix.data() + matrix.size()};
}

/// The tutorial's default constants, for n dimensions and a generation of `size` points.
struct Rates {
  VectorXd weights;
  Eigen::Index parents;
  double effective_parents;
  double step_path;
  double step_damping;
  double covariance_path;
  double rank_one;
  double rank_many;

  Rates(double n, Eigen::Index size) : weights(size), parents(size / 2) {
    for (Eigen::Index i = 0; i < size; ++i)
      weights[i] = std::log((size + 1) / 2.0) - std::log(i + 1.0);
    auto better = weights.head(parents);
    auto worse = weights.tail(size - parents);
    const double mu = effective_parents = std::pow(better.sum(), 2) / better.squaredNorm();
    const double mu_worse = std::pow(worse.sum(), 2) / worse.squaredNorm();
    step_path = (mu + 2) / (n + mu + 5);
    step_damping = 1 + 2 * std::max(0.0, std::sqrt((mu - 1) / (n + 1)) - 1) + step_path;
    covariance_path = (4 + mu / n) / (n + 4 + 2 * mu / n);
    rank_one = 2 / (std::pow(n + 1.3, 2) + mu);
    rank_many = std::min(1 - rank_one, 2 * (mu - 1.75 + 1 / mu) / (std::pow(n + 2, 2) + mu));
    better /= better.sum();
    worse *= std::min({1 + rank_one / rank_many, 1 + 2 * mu_worse / (mu + 2),
                       (1 - rank_one - rank_many) / (n * rank_many)}) /
             -worse.sum();
  }
};

}  // namespace

Cma::Cma(std::size_t dimensions, double step)
    : mean_(dimensions),
      step_(step),
      covariance_(values_of(MatrixXd::Identity(dimensions, dimensions))),
      axes_(covariance_),
      lengths_(dimensions, 1),
      step_path_(dimensions),
      covariance_path_(dimensions) {}

std::size_t Cma::default_population(std::size_t dimensions) {
  return 4 + static_cast<std::size_t>(3 * std::log(std::max<std::size_t>(dimensions, 1)));
}

Cma::Point Cma::sample(Rng& rng) const {
  const std::size_t n = mean_.size();
  Point point = mean_;
  for (std::size_t axis = 0; axis < n; ++axis) {
    const double along = step_ * lengths_[axis] * rng.normal();
    for (std::size_t i = 0; i < n; ++i) point[i] += along * axes_[axis * n + i];
  }
  return point;
}

void Cma::update(std::span<const Point> ranked) {
  const Eigen::Index n = std::ssize(mean_);
  if (n == 0) return;
  const auto size = static_cast<double>(n);
  const Rates rates(size, std::ssize(ranked));
  const VectorXd mean = vector_of(mean_);
  MatrixXd steps(n, ranked.size());
  for (Eigen::Index i = 0; i < steps.cols(); ++i)
    steps.col(i) = (vector_of(ranked[i]) - mean) / step_;
  const VectorXd move = steps.leftCols(rates.parents) * rates.weights.head(rates.parents);
  mean_ = values_of(mean + step_ * move);

  const MatrixXd axes = matrix_of(axes_, n);
  const MatrixXd whitened =
      vector_of(lengths_).cwiseInverse().asDiagonal() * (axes.transpose() * steps);
  const auto follow = [&](std::vector<double>& stored, double rate, const VectorXd& direction) {
    VectorXd path = (1 - rate) * vector_of(stored) +
                    std::sqrt(rate * (2 - rate) * rates.effective_parents) * direction;
    stored = values_of(path);
    return path;
  };
  const VectorXd white_move = whitened.leftCols(rates.parents) * rates.weights.head(rates.parents);
  const double random_length = std::sqrt(size) * (1 - 1 / (4 * size) + 1 / (21 * size * size));
  const double stride =
      follow(step_path_, rates.step_path, axes * white_move).norm() / random_length;
  const double warmed =
      std::sqrt(1 - std::pow(1 - rates.step_path, 2.0 * static_cast<double>(++generation_)));
  // While the step size is catching up, the covariance must not grow as well.
  const bool steady = stride / warmed < 1.4 + 2 / (size + 1);
  const VectorXd path =
      follow(covariance_path_, rates.covariance_path, steady ? move : VectorXd::Zero(n));

  VectorXd weights = rates.weights;
  for (Eigen::Index i = rates.parents; i < weights.size(); ++i) {
    weights[i] *= size / std::max(whitened.col(i).squaredNorm(), 1e-30);
  }
  const double lost = steady ? 0 : rates.covariance_path * (2 - rates.covariance_path);
  const double kept = 1 + rates.rank_one * (lost - 1) - rates.rank_many * rates.weights.sum();
  const MatrixXd weighted = steps * (rates.rank_many * weights).asDiagonal();
  covariance_ = values_of(kept * matrix_of(covariance_, n) +
                          rates.rank_one * path * path.transpose() + weighted * steps.transpose());
  step_ *= std::exp(std::min(rates.step_path / rates.step_damping * (stride - 1), 1.0));

  // Decomposing takes n^3, so it waits until the covariance has changed enough to matter.
  drift_ += rates.rank_one + rates.rank_many;
  if (drift_ * size > 0.5) decompose();
}

void Cma::decompose() {
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(matrix_of(covariance_, std::ssize(mean_)));
  axes_ = values_of(solver.eigenvectors());
  lengths_ = values_of(solver.eigenvalues().cwiseMax(1e-300).cwiseSqrt());
  drift_ = 0;
}

double Cma::spread() const {
  return lengths_.empty() ? 0 : step_ * vector_of(lengths_).norm() / std::sqrt(lengths_.size());
}

void Cma::keep_spread_above(double lowest) {
  if (const double now = spread(); now > 0 && now < lowest) step_ *= lowest / now;
}

bool Cma::is_degenerate() const {
  if (lengths_.empty()) return true;
  const auto [shortest, longest] = std::ranges::minmax(lengths_);
  const double size = spread();
  return !std::isfinite(size) || size < 1e-14 || size > 1e14 || longest > 1e7 * shortest;
}

}  // namespace strider
