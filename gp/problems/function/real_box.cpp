#include "gp/problems/function/real_box.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/real_variation.hpp"

namespace strider {

RealBox::Settings RealBox::Settings::read(Options& options) {
  constexpr Range<double> bounds{-1e100, 1e100};
  // These two sample a distribution, and so need symmetric mutations.
  options.suggest("metropolis.reflect", "true");
  options.suggest("tempering.reflect", "true");
  return {
      options.optional_real("low", bounds, "bound of every variable; -10 for a formula"),
      options.optional_real("high", bounds, "bound of every variable; 10 for a formula"),
      read_string_crossover(options, Crossover::uniform), read_instance(options),
      options.flag("reflect", false, "a mutation bounces off a bound, and does not stop at it")};
}

Range<double> RealBox::Settings::bounds(Range<double> usual) const {
  const Range<double> box{low.value_or(usual.low), high.value_or(usual.high)};
  if (box.low >= box.high)
    throw InputError(fmt::format("--set: low, {}, must be below high, {}", box.low, box.high));
  return box;
}

RealBox::Solution RealBox::random(Rng& rng) const {
  Solution x;
  x.reserve(bounds_.size());
  for (const auto [low, high] : bounds_) x.push_back(rng.uniform(low, high));
  return x;
}

void RealBox::mutate(Solution& x, Rng& rng) const {
  const double share = any_reach(rng);
  const std::size_t i = rng.below(x.size());
  const double moved = x[i] + width(i) * share * rng.uniform(-0.5, 0.5);
  const double within = std::clamp(moved, bounds_[i].low, bounds_[i].high);
  // Stopping at a bound finds a minimum there, but would pile samples on it.
  x[i] = reflects_ ? within + (within - moved) : within;
}

void RealBox::blend(Solution& child, const Solution& other, Rng& rng) const {
  for (std::size_t i = 0; i < child.size(); ++i) {
    if (child[i] != other[i])
      child[i] =
          std::clamp(simulated_binary(child[i], other[i], rng), bounds_[i].low, bounds_[i].high);
  }
}

std::vector<Parameter> RealBox::parameters(const Solution& x) const {
  std::vector<Parameter> parameters;
  parameters.reserve(x.size());
  for (std::size_t i = 0; i < x.size(); ++i)
    parameters.push_back({x[i], width(i) / 4, bounds_[i].low, bounds_[i].high});
  return parameters;
}

std::vector<double> RealBox::features(const Solution& x) const {
  std::vector<double> moments(2);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double offset = (x[i] - bounds_[i].low) / width(i) - 0.5;
    moments[0] += offset / static_cast<double>(x.size());
    moments[1] += offset * offset / static_cast<double>(x.size());
  }
  return moments;
}

std::string RealBox::print(const Solution& x) { return fmt::format("{}\n", fmt::join(x, " ")); }

RealBox::Solution RealBox::parse(const Source& source) const {
  Solution x = read_reals(source);
  require_count(source, x.size(), bounds_.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (const auto [low, high] = bounds_[i]; x[i] < low || x[i] > high)
      source.fail(items_of(source)[i], fmt::format("{} is outside {} to {}", x[i], low, high));
  }
  return x;
}

std::string function_of(std::span<const std::string> variables) {
  return "f(" + (variables.empty() || variables.size() > 10 ? "x" : join(variables, ", ")) + ')';
}

}  // namespace strider
