#include "gp/engines/local/quadratic_fit.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace strider {
namespace {

/// 1, each feature, and each product of two.
std::vector<double> terms_of(std::span<const double> features) {
  std::vector<double> terms{1};
  for (std::size_t i = 0; i < features.size(); ++i) {
    terms.push_back(features[i]);
    for (std::size_t j = 0; j <= i; ++j) terms.push_back(features[i] * features[j]);
  }
  return terms;
}

}  // namespace

void QuadraticFit::add(std::span<const double> features, double value) {
  const std::vector<double> terms = terms_of(features);
  if (!std::isfinite(std::inner_product(terms.begin(), terms.end(), terms.begin(), value))) return;
  const std::size_t n = terms.size();
  products_.resize(n * n);
  moments_.resize(n);
  for (std::size_t i = 0; i < n; ++i) {
    moments_[i] += terms[i] * value;
    for (std::size_t j = 0; j < n; ++j) products_[i * n + j] += terms[i] * terms[j];
  }
}

void QuadraticFit::solve() {
  const auto n = std::ssize(moments_);
  if (n == 0) return;
  Eigen::MatrixXd products = Eigen::Map<Eigen::MatrixXd>(products_.data(), n, n);
  products.diagonal() *= 1 + 1e-9;  // a ridge, for terms that depend on each other
  weights_.resize(n);
  Eigen::Map<Eigen::VectorXd>(weights_.data(), n) =
      products.ldlt().solve(Eigen::Map<Eigen::VectorXd>(moments_.data(), n));
}

double QuadraticFit::operator()(std::span<const double> features) const {
  const std::vector<double> terms = terms_of(features);
  return std::inner_product(weights_.begin(), weights_.end(), terms.begin(), 0.0);
}

}  // namespace strider
