#pragma once

#include <functional>
#include <memory>
#include <string>

#include "gp/core/random.hpp"
#include "gp/search/any_solution.hpp"

namespace strider {

class AnyParent;

/// A variation may return this, to have its child's constants tuned by the shared, counted step.
enum class Tuning : std::uint8_t { unwanted, wanted };

/// A named way to make a child from one parent or two.
struct Variation {
  struct Inputs {
    const AnySolution& mate;
    Rng& rng;
    /// The nodes by which the child may pass the problem's `max_size`, since it will be cut down.
    std::size_t room = 0;
  };

  std::string name;
  int parents = 1;
  /// Breeding draws by weight among those with as many parents. One without weight is used only
  /// by engines that ask for it by name.
  double weight = 1;
  /// Changes a copy of the first parent in place.
  std::function<Tuning(AnySolution& child, const Inputs&)> apply;
  /// In place of `apply`, for a crossover whose children can be scored without being built.
  std::function<std::unique_ptr<AnyParent>(const AnySolution&)> parent;
  bool may_want_tuning = false;
};

/// A variation from change(Solution& child, const Variation::Inputs&).
template <class Solution>
Variation make_variation(std::string name, int parents, double weight, auto change) {
  using Result = std::invoke_result_t<decltype(change), Solution&, const Variation::Inputs&>;
  constexpr bool may_want_tuning = std::is_same_v<Result, Tuning>;
  const auto apply = [change](AnySolution& child, const Variation::Inputs& inputs) {
    if constexpr (may_want_tuning) return change(child.as<Solution>(), inputs);
    if constexpr (!may_want_tuning) change(child.as<Solution>(), inputs);
    return Tuning::unwanted;
  };
  return {std::move(name), parents, weight, apply, {}, may_want_tuning};
}

/// From change(Solution&, Rng&).
template <class Solution>
Variation make_mutation(std::string name, double weight, auto change) {
  using F = decltype(change);
  static_assert(!std::invocable<F, Solution, Rng&> && !std::invocable<F, Solution&, Rng>,
                "a mutation must take (Solution&, Rng&), or it would change a copy");
  return make_variation<Solution>(
      std::move(name), 1, weight,
      [change](Solution& child, const Variation::Inputs& in) { return change(child, in.rng); });
}

/// From change(Solution& child, const Solution& other, Rng&).
template <class Solution>
Variation make_crossover(std::string name, double weight, auto change) {
  using F = decltype(change);
  static_assert(
      !std::invocable<F, Solution, const Solution&, Rng&> &&
          !std::invocable<F, Solution&, const Solution&, Rng>,
      "a crossover must take (Solution&, const Solution&, Rng&), or it would change a copy");
  return make_variation<Solution>(std::move(name), 2, weight,
                                  [change](Solution& child, const Variation::Inputs& in) {
                                    return change(child, in.mate.as<Solution>(), in.rng);
                                  });
}

}  // namespace strider
