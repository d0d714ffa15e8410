#include "gp/operators/trait_counts.hpp"

#include <algorithm>
#include <cmath>

namespace strider {

TraitCounts::TraitCounts(std::size_t population) {
  const auto entropy = [&](std::size_t members) {
    const double share = static_cast<double>(members) / static_cast<double>(population);
    return members == 0 ? 0 : -share * std::log(share);
  };
  for (std::size_t k = 0; k < population; ++k) rises_.push_back(entropy(k + 1) - entropy(k));
}

void TraitCounts::add(const std::vector<Trait>& traits) {
  for (const auto [item, value] : traits) {
    counts_.resize(std::max<std::size_t>(counts_.size(), item + 1));
    std::vector<Count>& counts = counts_[item];
    if (const auto count = std::ranges::find(counts, value, &Count::value); count != counts.end()) {
      ++count->members;
    } else {
      counts.push_back({value, 1});
    }
  }
}

void TraitCounts::remove(const std::vector<Trait>& traits) {
  for (const auto [item, value] : traits) {
    const auto count = std::ranges::find(counts_[item], value, &Count::value);
    if (--count->members == 0) counts_[item].erase(count);
  }
}

std::int32_t TraitCounts::members_with(Trait trait) const {
  if (static_cast<std::size_t>(trait.item) >= counts_.size()) return 0;
  const auto count = std::ranges::find(counts_[trait.item], trait.value, &Count::value);
  return count == counts_[trait.item].end() ? 0 : count->members;
}

double TraitCounts::entropy_lost(const Graft& graft) const {
  double lost = 0;
  for (const Trait trait : graft.lost) lost += rises_[members_with(trait) - 1];
  for (const Trait trait : graft.gained) lost -= rises_[members_with(trait)];
  return lost;
}

}  // namespace strider
