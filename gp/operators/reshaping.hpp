#pragma once

#include <optional>

#include "gp/operators/imitation.hpp"

namespace strider {

/// How a child that is to be tuned gets its structure.
struct Growth {
  double crossover = 0;       ///< the chance that a change is a crossover, and not a mutation
  std::size_t constants = 0;  ///< about how many the child gains
};

/// Applies the problem's crossovers and mutations, one after another. After each the child's
/// constants are fitted to its parent's responses, and the change is kept only if that succeeds. So
/// the child starts about as good as its parent, with new parts for tuning to put to use. It may
/// outgrow the problem's largest size. Without a probe the child gets one change, unseen.
void grow(Individual& child, std::span<const Individual> mates, const Growth& growth,
          const Evaluator& evaluator, Rng& rng);

/// Whether the problem has a probe and a variation "drop".
bool can_cut(const AnyProblem& problem);

/// Removes parts by the variation "drop", first those that the rest can best make up for, until the
/// child has at most `size` nodes and no part is left whose loss would stay within `tolerance`.
/// A part that the rest cannot make up for may be vital, so with `trials` the likeliest few such
/// cuts race each other. It does nothing unless can_cut().
void cut(Individual& child, std::size_t size, double tolerance, Evaluator& evaluator, Rng& rng,
         const std::optional<Cases>& trials = std::nullopt);

/// The same, but many terms at once by Imitation::thin, if the problem has a variation "tidy". That
/// is far faster where there are many constants, and finds those that others can make up for.
void thin(Individual& child, std::size_t size, double tolerance, Evaluator& evaluator, Rng& rng);

}  // namespace strider
