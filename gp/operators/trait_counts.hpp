#pragma once

#include <vector>

#include "gp/search/graft.hpp"

namespace strider {

/// How many members of a population have each trait, and from that its entropy.
class TraitCounts {
 public:
  explicit TraitCounts(std::size_t population = 0);

  void add(const std::vector<Trait>& traits);
  void remove(const std::vector<Trait>& traits);

  /// How much the entropy would fall if a member became this child of its own.
  [[nodiscard]] double entropy_lost(const Graft& graft) const;

 private:
  struct Count {
    std::int32_t value;
    std::int32_t members;
  };

  [[nodiscard]] std::int32_t members_with(Trait trait) const;

  std::vector<std::vector<Count>> counts_;  ///< by item
  std::vector<double> rises_;  ///< of the entropy, when a trait's count goes from k to k + 1
};

}  // namespace strider
