#include "gp/operators/imitation.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

#include "gp/operators/breeding.hpp"
#include "gp/operators/eigen_vector.hpp"

namespace strider {
namespace {

/// How the responses follow the constants.
struct Slopes {
  std::vector<double> constants;
  std::vector<std::size_t> probed;  ///< the constants that the columns stand for
  Eigen::VectorXd responses;
  Eigen::MatrixXd columns;  ///< each with a root mean square of at most 1
  Eigen::VectorXd units;    ///< the change of each constant that its column shows

  Slopes(const AnySolution& solution, const Probe& probe, const Evaluator& evaluator)
      : constants(probe.constants(solution)), responses(vector_of(probe.responses(solution))) {
    const std::size_t size = std::max<std::size_t>(evaluator.problem().size(solution), 1);
    const std::size_t most = std::clamp<std::size_t>(200'000 / size, 1, 150);  // to bound the time
    const std::size_t stride = std::max<std::size_t>((constants.size() + most - 1) / most, 1);
    for (std::size_t i = 0; i < constants.size(); i += stride) probed.push_back(i);
    columns.resize(responses.size(), std::ssize(probed));
    units.resize(columns.cols());
    for (Eigen::Index k = 0; const std::size_t i : probed) {
      evaluator.check_interrupt();
      // A finite step also feels a threshold, whose derivative is 0.
      const double step = 0.05 * std::max(std::abs(constants[i]), 0.2);
      std::vector<double> moved = constants;
      moved[i] += step;
      AnySolution other = solution;
      evaluator.problem().parameters.set(other, moved);
      const Eigen::VectorXd slope = (vector_of(probe.responses(other)) - responses) / step;
      const double effect = slope.norm() / std::sqrt(slope.size());
      const double widest = 4 * std::max(std::abs(constants[i]), 1.0);
      units[k] = effect > 0 ? std::min(1 / effect, widest) : 0;
      columns.col(k) = units[k] * slope;
      ++k;
    }
  }

  /// `ridge` holds back combinations of constants that cancel each other.
  [[nodiscard]] Eigen::LLT<Eigen::MatrixXd> gram(double ridge) const {
    Eigen::MatrixXd products = columns.transpose() * columns / responses.size();
    products.diagonal().array() += ridge;
    return Eigen::LLT<Eigen::MatrixXd>(products);
  }
};

}  // namespace

Imitation::Imitation(const Evaluator& evaluator, const AnySolution& model)
    : evaluator_(evaluator),
      problem_(evaluator.problem()),
      probe_(problem_.parameters.probe(model)),
      wanted_(probe_.responses(model)) {}

double Imitation::unlikeness(const AnySolution& solution) const {
  evaluator_.check_interrupt();
  const Eigen::VectorXd gaps = vector_of(probe_.responses(solution)) - vector_of(wanted_);
  return comparable(gaps.norm() / std::sqrt(gaps.size()));
}

double Imitation::fit(AnySolution& solution) const {
  const double before = unlikeness(solution);
  if (before == 0 || problem_.size(solution) > largest) return before;
  Slopes slopes(solution, probe_, evaluator_);
  if (slopes.probed.empty()) return before;
  const Eigen::VectorXd gaps = vector_of(wanted_) - slopes.responses;
  const Eigen::VectorXd move =
      slopes.gram(1e-5).solve(slopes.columns.transpose() * gaps / gaps.size());
  for (Eigen::Index k = 0; k < move.size(); ++k)
    slopes.constants[slopes.probed[k]] += slopes.units[k] * move[k];
  AnySolution fitted = solution;
  problem_.parameters.set(fitted, slopes.constants);
  const double after = unlikeness(fitted);
  if (after < before) solution = std::move(fitted);
  return std::min(before, after);
}

void Imitation::thin(AnySolution& solution, std::size_t size, double tolerance) const {
  const Slopes slopes(solution, probe_, evaluator_);
  const Eigen::Index count = slopes.units.size();
  if (count == 0) return;
  const auto tidied_with = [&](const std::vector<double>& constants) {
    AnySolution changed = solution;
    problem_.parameters.set(changed, constants);
    Rng unused;
    vary(changed, "tidy", problem_, {changed, unused});
    return changed;
  };
  auto nodes = static_cast<double>(problem_.size(solution));
  Eigen::ArrayXd values = Eigen::ArrayXd::Zero(count);  // in the slopes' units
  Eigen::ArrayXd saved = values;                        // nodes
  for (Eigen::Index k = 0; k < count; ++k) {
    if (slopes.units[k] == 0) continue;
    std::vector<double> constants = slopes.constants;
    values[k] = std::exchange(constants[slopes.probed[k]], 0) / slopes.units[k];
    saved[k] = nodes - static_cast<double>(problem_.size(tidied_with(constants)));
  }
  Eigen::MatrixXd inverse = slopes.gram(1e-4).solve(Eigen::MatrixXd::Identity(count, count));
  std::vector<Eigen::Index> gone;
  for (double lost = 0;;) {
    Eigen::Index k = 0;
    const double price = (saved > 0)
                             .select(values.square() / inverse.diagonal().array() / saved, no_cost)
                             .minCoeff(&k);
    lost += price * saved[k];
    if (!std::isfinite(price) ||
        (nodes <= static_cast<double>(size) && lost >= tolerance * tolerance))
      break;
    const Eigen::VectorXd column = inverse.col(k);
    values -= values[k] / column[k] * column.array();
    inverse -= column * column.transpose() / column[k];
    nodes -= std::exchange(saved[k], 0);
    gone.push_back(k);
  }
  values(gone) = 0;
  std::vector<double> constants = slopes.constants;
  for (Eigen::Index k = 0; k < count; ++k) {
    if (slopes.units[k] > 0) constants[slopes.probed[k]] = values[k] * slopes.units[k];
  }
  solution = tidied_with(constants);
  fit(solution);
}

std::vector<double> Imitation::directions(const AnySolution& solution) const {
  const Slopes slopes(solution, probe_, evaluator_);
  const Eigen::Index count = slopes.units.size();
  if (count == 0) return {};
  const Eigen::MatrixXd white =
      slopes.gram(0.01).matrixU().solve(Eigen::MatrixXd::Identity(count, count));
  const std::size_t length = slopes.constants.size();
  std::vector<double> all(length * count);
  for (Eigen::Index direction = 0; direction < count; ++direction) {
    for (Eigen::Index k = 0; k < count; ++k)
      all[direction * length + slopes.probed[k]] = slopes.units[k] * white(k, direction);
  }
  return all;
}

}  // namespace strider
