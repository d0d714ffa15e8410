#include "gp/operators/lexicase.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <stdexcept>

namespace strider {
namespace {

double lower_median(std::vector<double>& values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

Lexicase::Lexicase(std::span<const Individual> population) {
  const Individual& best = *std::min_element(population.begin(), population.end());
  std::map<std::reference_wrapper<const std::vector<double>>, std::size_t,
           std::less<std::vector<double>>>
      places;
  for (const Individual& member : population) {
    if (member.violation != best.violation || member.missed_cases != best.missed_cases) continue;
    if (member.errors.size() != best.errors.size())
      throw std::logic_error("errors must have the same length for every solution");
    const std::size_t place = places.try_emplace(member.errors, places.size()).first->second;
    groups_.resize(places.size());
    groups_[place].push_back(&member);
  }
  std::vector<double> column;
  for (std::size_t i = 0; i < best.errors.size(); ++i) {
    for (const auto& group : groups_) errors_.push_back(group[0]->errors[i]);
    column.assign(errors_.end() - std::ssize(groups_), errors_.end());
    const double middle = lower_median(column);
    for (double& error : column)
      error = std::isfinite(error - middle) ? std::abs(error - middle) : 0;
    epsilons_.push_back(lower_median(column));
  }
}

const Individual& Lexicase::pick(Rng& rng) const {
  std::vector<std::uint32_t> left(groups_.size());
  std::vector<std::uint32_t> cases(epsilons_.size());
  std::iota(left.begin(), left.end(), 0);
  std::iota(cases.begin(), cases.end(), 0);
  for (; left.size() > 1 && !cases.empty(); cases.pop_back()) {
    std::swap(rng.pick(cases), cases.back());
    const auto error = [&](std::size_t i) { return errors_[cases.back() * groups_.size() + i]; };
    const double worst_kept = error(std::ranges::min(left, {}, error)) + epsilons_[cases.back()];
    std::erase_if(left, [&](std::size_t i) { return error(i) > worst_kept; });
  }
  return *rng.pick(groups_[rng.pick(left)]);
}

}  // namespace strider
