#include "gp/tree/controller_breeder.hpp"

#include <algorithm>
#include <cmath>

#include "gp/core/statistics.hpp"
#include "gp/tree/simplifier.hpp"

namespace strider {

ControllerSettings ControllerSettings::read(Options& options, std::size_t trees,
                                            std::size_t usual_size) {
  return {BreederSettings::read(options),
          options.integer<std::size_t>("max_size", usual_size,
                                       {static_cast<std::int64_t>(trees), 3'000'000},
                                       "most nodes in all programs together"),
          options.integer("founder_terms", 30, {0, 1000},
                          "most random terms in a founder's sums; 0 is ramped half-and-half"),
          options.real("symmetry", 0.95, {0, 1},
                       "share of founders that are symmetric; 0 makes no use of symmetry"),
          options.flag("merge_terms", true, "merge the like terms of each child")};
}

ControllerBreeder::ControllerBreeder(const PrimitiveSet& set, Type real, const Mirror& mirror,
                                     Samples typical, const ControllerSettings& settings)
    : set_(set),
      real_(real),
      count_(mirror.trees.size()),
      settings_(settings),
      breeder_(set, std::vector(count_, real), settings.trees),
      generator_(set),
      sums_(set, real),
      symmetry_(set, real, mirror),
      typical_(std::move(typical)) {}

Forest ControllerBreeder::essence(const Forest& forest) const {
  return uses_symmetry() ? symmetry_.half(forest).value_or(forest) : forest;
}

Forest ControllerBreeder::expressed(Forest essence) const {
  return is_half(essence) ? symmetry_.whole(essence) : std::move(essence);
}

Forest ControllerBreeder::tidied(Forest essence) const {
  essence = simplify(essence, set_);
  if (is_half(essence)) return symmetry_.merged(std::move(essence));
  for (Tree& tree : essence) tree = sums_.merged(tree);
  return essence;
}

bool ControllerBreeder::accept(Forest& forest, Forest essence, std::size_t room) const {
  Forest changed = expressed(settings_.merges ? tidied(std::move(essence)) : std::move(essence));
  if (node_count(changed) > std::max(settings_.max_size, node_count(forest)) + room) return false;
  for (std::size_t i = 0; i < count_; ++i) {
    if (!breeder_.admits(forest[i], 0, changed[i])) return false;
  }
  forest = std::move(changed);
  return true;
}

void ControllerBreeder::vary(Forest& forest, const Forest& essence, std::size_t room,
                             const std::function<void(Forest&)>& change) const {
  for (int attempt = 0; attempt < Breeder::attempts; ++attempt) {
    Forest changed = essence;
    change(changed);
    if (accept(forest, std::move(changed), room)) return;
  }
}

/// Random trees saturate their outputs, and tuning seldom tames them. In these sums each term
/// moves the output by about as much as any other.
Tree ControllerBreeder::random_sum(int terms, Rng& rng) const {
  constexpr double effect = 0.45;
  std::vector<Term> sum{{effect * rng.normal()}};
  for (; terms > 0; --terms) {
    Tree factor = generator_.grow(real_, 0, rng);
    if (factor.size() == 1 && set_[factor[0].primitive].is_constant()) continue;
    if (std::ranges::contains(sum, factor, &Term::factor)) continue;
    const std::vector<double> values = outputs_on(factor, set_, typical_);
    const double spread = standard_error(values) * std::sqrt(values.size());
    const double weight = effect * rng.normal() / std::max(spread, 0.3);
    sum[0].weight -= weight * mean(values);
    sum.push_back({weight, std::move(factor)});
  }
  return sums_.sum(sum);
}

Forest ControllerBreeder::random(Rng& rng, std::size_t room) const {
  const bool symmetric = uses_symmetry() && rng.chance(settings_.symmetry);
  Forest forest(count_, sums_.sum({}));
  // Each try that is too large is followed by a smaller one.
  for (int terms = settings_.founder_terms, tries = 0; tries < 64; ++tries, terms = terms * 7 / 8) {
    Forest drawn = settings_.founder_terms == 0 ? breeder_.random(rng) : forest;
    if (settings_.founder_terms > 0)
      std::ranges::generate(drawn, [&] { return random_sum(terms, rng); });
    if (accept(forest, symmetric ? symmetry_.nearest_half(drawn) : drawn, room)) break;
  }
  return forest;
}

void ControllerBreeder::mutate(Forest& forest, Rng& rng, std::size_t room) const {
  vary(forest, essence(forest), room, [&](Forest& trees) { breeder_.mutate(trees, rng); });
}

void ControllerBreeder::mutate_one_side(Forest& forest, Rng& rng, std::size_t room) const {
  vary(forest, Forest(forest), room, [&](Forest& trees) { breeder_.mutate(trees, rng); });
}

void ControllerBreeder::drop(Forest& forest, Rng& rng) const {
  vary(forest, essence(forest), 0, [&](Forest& trees) { breeder_.drop(trees, rng); });
}

/// The donor's trees, in the form of this essence.
Forest ControllerBreeder::offer(const Forest& donor, const Forest& essence) const {
  return is_half(essence) ? symmetry_.nearest_half(donor) : donor;
}

void ControllerBreeder::cross(Forest& child, const Forest& donor, Rng& rng,
                              std::size_t room) const {
  const Forest own = essence(child);
  const Forest other = offer(donor, own);
  vary(child, own, room, [&](Forest& trees) { breeder_.cross(trees, other, rng); });
}

void ControllerBreeder::splice(Forest& child, const Forest& donor, Rng& rng,
                               std::size_t room) const {
  const Forest own = essence(child);
  const Forest other = offer(donor, own);
  vary(child, own, room, [&](Forest& trees) { breeder_.splice(trees, other, rng); });
}

void ControllerBreeder::mirror(Forest& forest, Rng& rng, std::size_t room) const {
  if (is_half(essence(forest))) return;
  accept(forest, symmetry_.nearest_half(rng.chance(0.5) ? symmetry_.image(forest) : forest), room);
}

}  // namespace strider
