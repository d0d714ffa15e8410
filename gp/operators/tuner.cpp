#include "gp/operators/tuner.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gp/core/error.hpp"
#include "gp/operators/breeding.hpp"
#include "gp/operators/survival.hpp"

namespace strider {

double reflect(double value, double low, double high) {
  if (value >= low && value <= high) return value;
  if (!std::isfinite(high - low)) return value < low ? 2 * low - value : 2 * high - value;
  return low == high ? low : low + std::abs(std::remainder(value - low, 2 * (high - low)));
}

AnySolution widened(AnySolution solution, const AnyProblem& problem) {
  Rng unused;
  vary(solution, "widen", problem, {solution, unused});
  return solution;
}

AnySolution tuning_start(const AnyProblem& problem, Rng& rng) {
  if (!problem.variation("widen")) return problem.random(rng);
  AnySolution start = widened(problem.blank, problem);
  return problem.size(start) > problem.size(problem.blank) ? start : problem.random(rng);
}

Tuner::Tuner(const AnyProblem& problem, AnySolution solution, double step)
    : base_(std::move(solution)) {
  for (const Parameter& parameter : problem.parameters.get(base_)) {
    if (parameter.scale > 0)
      axes_.push_back({values_.size(), parameter.scale, parameter.low, parameter.high});
    values_.push_back(parameter.value);
  }
  if (axes_.size() > most_parameters) {
    throw InputError(fmt::format("CMA-ES tunes at most {} parameters, and there are {}",
                                 most_parameters, axes_.size()));
  }
  cma_ = Cma(axes_.size(), step);
  smoothed_ = cma_.mean();
}

std::vector<Individual> Tuner::advance(Evaluator& evaluator, std::size_t population,
                                       const Cases& cases, Stream stream, std::size_t kept) {
  std::vector<Cma::Point> points(population);
  std::vector<Individual> batch(population);
  const auto build = [&](std::size_t slot) { return at(evaluator.problem(), points[slot]); };
  const auto sample = [&](std::size_t slot) {
    Rng rng(stream / slot);
    points[slot] = cma_.sample(rng);
    batch[slot].origin = {.id = (stream / slot).key(), .made_by = Origin::tuning};
    if (slot < kept) batch[slot].solution = build(slot);
  };
  evaluator.evaluate(batch, cases, sample, 0, build);
  evaluator.tally().steps += population;

  std::vector<Cma::Point> ranked_points;
  std::vector<Individual> ranked;
  for (const std::size_t i : best_indices(batch, population)) {
    if (ranked.empty() && batch[i].solution.empty()) batch[i].solution = build(i);
    if (!batch[i].solution.empty()) ranked.push_back(std::move(batch[i]));
    ranked_points.push_back(std::move(points[i]));
  }
  cma_.update(ranked_points);
  ++generations_;
  // Noise shakes the mean from one generation to the next; an average is steadier.
  constexpr double smoothing = 0.25;
  for (std::size_t i = 0; i < smoothed_.size(); ++i)
    smoothed_[i] += smoothing * (cma_.mean()[i] - smoothed_[i]);
  return ranked;
}

AnySolution Tuner::at(const AnyProblem& problem, const Cma::Point& point) const {
  std::vector<double> values = values_;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const Axis& axis = axes_[i];
    values[axis.index] = reflect(values[axis.index] + axis.scale * point[i], axis.low, axis.high);
  }
  AnySolution solution = base_;
  problem.parameters.set(solution, values);
  return solution;
}

}  // namespace strider
