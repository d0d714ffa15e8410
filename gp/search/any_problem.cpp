#include "gp/search/any_problem.hpp"

#include <algorithm>

namespace strider {

std::vector<std::string> numbered_costs(std::size_t count) {
  std::vector<std::string> names;
  while (names.size() < count) names.push_back("cost " + std::to_string(names.size() + 1));
  return names;
}

Outcome Objective::outcome(const AnySolution& solution) const {
  Evaluation evaluation{&solution};
  evaluate({&evaluation, 1});
  Outcome& result = evaluation.outcome;
  result.cost = result.violation <= 0 ? comparable(result.cost) : no_cost;
  return std::move(result);
}

Abilities AnyProblem::abilities() const {
  const auto breeds_from = [&](int parents) {
    return std::ranges::any_of(
        variations, [&](const Variation& v) { return v.parents == parents && v.weight > 0; });
  };
  return {.noisy = objective.noisy,
          .mutates = breeds_from(1),
          .crosses = breeds_from(2),
          .tunable = parameters.get != nullptr,
          .incremental = moves.state != nullptr,
          .grows = descriptors.size != nullptr,
          .focuses = moves.focuses,
          .featured = descriptors.features || descriptors.size,
          .grafts = variation("graft") != nullptr,
          .weighs = moves.weighs,
          .has_errors = objective.noisy || objective.has_errors,
          .objectives = std::max(static_cast<int>(measure.objectives.size()), 1)};
}

const Variation* AnyProblem::variation(std::string_view name) const {
  const auto found = std::ranges::find(variations, name, &Variation::name);
  return found == variations.end() ? nullptr : &*found;
}

}  // namespace strider
