#pragma once

// What a problem may offer. It is a plain struct, immutable and shared between threads, and gets
// every engine that its members allow. Costs are minimised.

#include <concepts>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gp/core/random.hpp"
#include "gp/core/source.hpp"
#include "gp/search/gauss_newton.hpp"
#include "gp/search/graft.hpp"
#include "gp/search/state_concepts.hpp"
#include "gp/search/trial.hpp"
#include "gp/search/variation.hpp"

namespace strider {

/// How users see a cost.
struct Measure {
  std::string name = "cost";
  std::string unit;
  bool maximised = false;  ///< then the cost is minus the value
  /// Words for a noisy problem's cases and for those that fail.
  std::string cases = "cases";
  std::string failures = "failures";
  /// The names of the axes of Outcome::behaviour.
  std::array<std::string, 2> behaviour{"x", "y"};
  /// Whether any cost above 0 is no solution at all, as when queens still attack.
  bool all_or_nothing = false;
  /// Whether the fraction of a cost only guides the search towards the next whole number below.
  bool rounded_up = false;
  /// Set if the field's tools read an answer from standard output. The solution is then always
  /// printed in full, and every other line starts with this.
  std::string comment;
  /// Why the input may not be what its author meant, as when a file seems cut short. Every output
  /// repeats these sentences, and none claims an optimum.
  std::vector<std::string> doubts;
  /// For people: the unit of each axis of the behaviour, and what 1 is in that unit.
  std::array<std::pair<std::string, double>, 2> behaviour_units{{{"", 1}, {"", 1}}};
  /// With two or more names, the result is the front of trade-offs between so many costs.
  std::vector<std::string> objectives;
  /// The point up to which that front's hypervolume is measured, unless the user gives another.
  std::vector<double> reference;

  static constexpr int most_objectives = 32;

  [[nodiscard]] double value(double cost) const {
    if (rounded_up) cost = std::ceil(cost);
    return maximised ? 0 - cost : cost;
  }
  [[nodiscard]] double cost(double value) const {
    const double cost = maximised ? 0 - value : value;
    return rounded_up ? std::floor(cost) : cost;
  }
};

/// "cost 1", "cost 2" and so on.
std::vector<std::string> numbered_costs(std::size_t count);

/// A real number in a solution, as the continuous engines see it.
struct Parameter {
  double value = 0;
  double scale = 1;  ///< a change that makes a large difference
  double low = -no_cost;
  double high = no_cost;
  int choices = 0;  ///< if above 0, equal parts of the range stand for so many things of no order
};

/// A look at solutions without a trial: what they would do in the situations that one of them, the
/// model, meets.
template <class Solution>
struct ProbeOf {
  std::function<std::vector<double>(const Solution&)> constants;  ///< the parameters' values
  /// As many finite numbers for every solution. A change of 1 in each is a large one.
  std::function<std::vector<double>(const Solution&)> responses;
};

/// cost(solution) gives a number, or an Outcome, which can say more.
template <class P>
concept HasCost = requires(const P p, const typename P::Solution s) {
  requires std::convertible_to<decltype(p.cost(s)), double> ||
               std::same_as<decltype(p.cost(s)), Outcome>;
};

/// costs(solution) gives an array or a vector, with a cost for each objective.
template <class P>
concept HasCosts = !HasCost<P> && requires(const P p, const typename P::Solution s) {
  std::span<const double>(p.costs(s));
};

/// cost(solution, interrupt) may take long, and calls interrupt.check() meanwhile.
template <class P>
concept Slow = !HasCost<P> && requires(const P p, const typename P::Solution s) {
  { p.cost(s, never_interrupt) } -> std::same_as<Outcome>;
};

/// The cost is known exactly from one call.
template <class P>
concept Exact = HasCost<P> || HasCosts<P> || Slow<P>;

/// batch_cost(solutions) gives the costs of a whole generation at once.
template <class P>
concept Batched = Exact<P> && requires(const P p, const std::vector<typename P::Solution> batch) {
  { p.batch_cost(batch) } -> std::same_as<std::vector<double>>;
};

/// errors(solution) gives an error for each case, for lexicase selection.
template <class P>
concept CaseWise = Exact<P> && requires(const P p, const typename P::Solution s) {
  { p.errors(s) } -> std::same_as<std::vector<double>>;
};

/// The cost is a mean over cases, each of them expensive.
template <class P>
concept Noisy = requires(const P p, const typename P::Solution s, Trial trial) {
  { p.evaluate(s, trial) } -> std::same_as<Outcome>;
};

template <class P>
concept Problem = (Exact<P> || Noisy<P>) &&
                  requires(const P p, const typename P::Solution s, Rng rng, Source text) {
                    { p.random(rng) } -> std::same_as<typename P::Solution>;
                    { p.print(s) } -> std::convertible_to<std::string>;
                    { p.parse(text) } -> std::same_as<typename P::Solution>;
                  };

template <class P>
concept Mutable = requires(const P p, typename P::Solution s, Rng rng) { p.mutate(s, rng); };

/// cross(child, other, rng) changes `child`, a copy of the first parent, in place.
template <class P>
concept Crossable =
    requires(const P p, typename P::Solution child, const typename P::Solution other, Rng rng) {
      p.cross(child, other, rng);
    };

/// variations() lists named mutations and crossovers, beside or in place of those two.
template <class P>
concept Varied = requires(const P p) {
  { p.variations() } -> std::same_as<std::vector<Variation>>;
};

/// fit(solution) begins a least-squares fit of its constants, which changes it in place.
template <class P>
concept Fitting = requires(const P p, typename P::Solution s) {
  { p.fit(s) } -> LeastSquaresFit;
};

template <class P>
concept Tunable = requires(const P p, typename P::Solution s, std::span<const double> values) {
  { p.parameters(s) } -> std::same_as<std::vector<Parameter>>;
  p.set_parameters(s, values);
};

/// Solutions differ in size, as trees do.
template <class P>
concept Growing = requires(const P p, const typename P::Solution s) {
  { p.size(s) } -> std::convertible_to<std::size_t>;
};

/// gradient(solution) gives the exact derivative of the cost by each parameter.
template <class P>
concept Differentiable = Tunable<P> && requires(const P p, const typename P::Solution s) {
  { p.gradient(s) } -> std::same_as<std::vector<double>>;
};

/// A few numbers that describe a solution, from which STAGE learns where to start a descent.
template <class P>
concept Featured = requires(const P p, const typename P::Solution s) {
  { p.features(s) } -> std::same_as<std::vector<double>>;
};

/// P::State(problem, solution) is a MoveState.
template <class P>
concept Incremental =
    MoveState<typename P::State> &&
    std::constructible_from<typename P::State, const P&, const typename P::Solution&>;

template <class P>
concept Repairable = Incremental<P> && Focused<typename P::State>;

template <class P>
concept Weighable = Incremental<P> && Weighted<typename P::State>;

/// P::Parent(problem, solution) has children at a cost that does not grow with the solution.
/// breed(mate, children, rng, visit) tries at most that many, each with a few traits of the mate,
/// and visits those that cost less than it does. apply(graft) turns it into one of them.
template <class P>
concept Grafting = requires(typename P::Parent parent, const typename P::Parent mate, Rng rng,
                            GraftVisitor visit, Graft graft) {
  { mate.cost() } -> std::convertible_to<double>;
  { mate.solution() } -> std::convertible_to<typename P::Solution>;
  { mate.traits() } -> std::same_as<std::vector<Trait>>;
  mate.breed(mate, 1, rng, visit);
  parent.apply(graft);
};

/// What a problem can do, for matching it with engines.
struct Abilities {
  bool noisy = false;
  bool mutates = false;
  bool crosses = false;
  bool tunable = false;
  bool incremental = false;
  bool grows = false;
  bool focuses = false;
  bool featured = false;
  bool grafts = false;
  bool weighs = false;
  bool has_errors = false;
  int objectives = 1;

  /// Whether a solution has neighbours, by moves or by mutation.
  [[nodiscard]] bool has_neighbours() const { return incremental || mutates; }

  /// The most that an instance of P may be able to do. AnyProblem::abilities() has the last word.
  template <Problem P>
  static constexpr Abilities of() {
    return {.noisy = Noisy<P>,
            .mutates = Mutable<P> || Incremental<P> || Varied<P>,
            .crosses = Crossable<P> || Varied<P>,
            .tunable = Tunable<P>,
            .incremental = Incremental<P>,
            .grows = Growing<P>,
            .focuses = Repairable<P>,
            .featured = Featured<P> || Growing<P>,
            .grafts = Grafting<P>,
            .weighs = Weighable<P>,
            .has_errors = Noisy<P> || CaseWise<P>,
            .objectives = HasCosts<P> ? 2 : 1};
  }
};

}  // namespace strider
