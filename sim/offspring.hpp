#pragma once

#include "gp/tree/breeder.hpp"
#include "sim/entrant.hpp"

namespace strider {

/// A child of one subtree crossover or one mutation, as plain GP makes it: nothing is merged,
/// mirrored or tuned.
struct Offspring {
  /// It differs from the first parent, and has that one's physics. Parents whose bodies have other
  /// parts, or that can have no such child, are an InputError.
  Offspring(std::vector<Entrant> parents, const BreederSettings& settings, std::uint64_t seed);

  [[nodiscard]] bool is_crossed() const { return family.size() == 3; }

  /// The place of the changed subtree in the program of a member of the family.
  [[nodiscard]] std::size_t place_in(std::size_t member) const {
    return is_crossed() && member == 1 ? cut.from : cut.at;
  }

  /// "subtree crossover in push1: foot1.x gives way to 0.3 * body.vy"
  [[nodiscard]] std::string description() const;

  std::vector<Entrant> family;  ///< the parents, and then the child
  Crossing cut;
  std::string operation;  ///< such as "point mutation"
};

}  // namespace strider
