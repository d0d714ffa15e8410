#include "gp/operators/ascent.hpp"

#include <algorithm>
#include <cmath>

#include "gp/core/statistics.hpp"
#include "gp/operators/imitation.hpp"
#include "gp/operators/tuner.hpp"

namespace strider {
namespace {

/// Each sample's say in the gradient, with a mean of 0 and a standard deviation of 1. The lead over
/// the worst is squared, so that the noise of when a failure came counts for little.
std::vector<double> say_of(std::span<const Individual> samples) {
  double worst = -no_cost;
  for (const Individual& sample : samples) {
    if (std::isfinite(sample.cost)) worst = std::max(worst, sample.cost);
  }
  std::vector<double> says;
  for (const Individual& sample : samples)
    says.push_back(std::isfinite(sample.cost) ? std::pow(worst - sample.cost, 2) : 0);
  const double average = mean(says);
  const double spread = standard_error(says) * std::sqrt(says.size());
  for (double& say : says) say = std::isnormal(spread) ? (say - average) / spread : 0;
  return says;
}

}  // namespace

Ascent::Ascent(const Evaluator& evaluator, AnySolution solution) : base_(std::move(solution)) {
  const Parameters& parameters = evaluator.problem().parameters;
  if (parameters.probe) {
    const Imitation imitation(evaluator, base_);
    mean_ = imitation.constants(base_);
    directions_ = imitation.directions(base_);
  } else {
    for (const Parameter& parameter : parameters.get(base_)) {
      mean_.push_back(parameter.value);
      lows_.push_back(parameter.low);
      highs_.push_back(parameter.high);
      directions_.push_back(parameter.scale);
    }
  }
  smoothed_ = mean_;
}

std::vector<double> Ascent::offset(double step, Stream stream) const {
  Rng rng(stream);
  const std::size_t length = mean_.size();
  const bool by_axis = !lows_.empty();
  const std::size_t count = by_axis || length == 0 ? length : directions_.size() / length;
  std::vector<double> sum(length);
  for (std::size_t k = 0; k < count; ++k) {
    const double along = step / std::sqrt(count) * rng.normal();
    if (by_axis) sum[k] = along * directions_[k];
    for (std::size_t i = 0; i < length && !by_axis; ++i)
      sum[i] += along * directions_[k * length + i];
  }
  return sum;
}

AnySolution Ascent::at(const AnyProblem& problem, std::vector<double> values) const {
  for (std::size_t i = 0; i < lows_.size(); ++i)
    values[i] = reflect(values[i], lows_[i], highs_[i]);
  AnySolution solution = base_;
  problem.parameters.set(solution, values);
  return solution;
}

void Ascent::advance(Evaluator& evaluator, std::size_t count, double step, const Cases& cases,
                     Stream stream) {
  std::vector<Individual> samples(count);
  const auto build = [&](std::size_t slot) {
    std::vector<double> values = offset(step, stream / slot);
    std::ranges::transform(values, mean_, values.begin(), std::plus());
    return at(evaluator.problem(), std::move(values));
  };
  evaluator.evaluate(samples, cases, {}, 0, build);
  evaluator.tally().steps += count;

  constexpr double stride = 1.5;  // in steps, if all the differences in cost came from the slope
  const double rate = stride / static_cast<double>(count);
  for (std::size_t slot = 0; const double say : say_of(samples)) {
    const std::vector<double> away = offset(step, stream / slot++);
    for (std::size_t i = 0; i < mean_.size(); ++i) mean_[i] += rate * say * away[i];
  }
  const double smoothing = std::max(0.1, 4.0 / static_cast<double>(4 + generations_++));
  for (std::size_t i = 0; i < mean_.size(); ++i)
    smoothed_[i] += smoothing * (mean_[i] - smoothed_[i]);
}

}  // namespace strider
