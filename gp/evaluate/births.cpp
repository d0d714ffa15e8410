#include "gp/evaluate/births.hpp"

namespace strider {

bool Births::wants_all() const {
  constexpr std::uint64_t young = 10'000;  // evaluations
  return problem_.objective.noisy || evaluations_ < young;
}

bool Births::affords(std::size_t bulk) {
  constexpr std::uint64_t most_debt = 1 << 20;
  constexpr std::uint64_t items_for_an_evaluation = 4;
  if (evaluations_ > paid_until_)
    debt_ -= std::min(debt_, items_for_an_evaluation * (evaluations_ - paid_until_));
  paid_until_ = evaluations_;
  if (problem_.objective.noisy) return true;
  if (debt_ + bulk > most_debt) return false;
  debt_ += bulk;
  return true;
}

void Births::note(std::span<const Individual> children) {
  const bool all = wants_all();
  for (const Individual& child : children) {
    const Origin& origin = child.origin;
    Birth& birth =
        births_.emplace_back(origin.id, origin.parents[0], origin.made_by, child.feasible_cost());
    if ((all || birth.cost < origin.record) && affords(bulk_of(child.solution, problem_)))
      birth.solution = child.solution;
  }
}

void Births::note(const Origin& origin, double cost, std::size_t bulk,
                  const std::function<AnySolution()>& build) {
  Birth& birth = births_.emplace_back(origin.id, origin.parents[0], origin.made_by, cost);
  if ((wants_all() || cost < origin.record) && affords(bulk)) birth.solution = build();
}

}  // namespace strider
