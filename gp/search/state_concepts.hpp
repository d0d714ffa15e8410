#pragma once

// What a problem's State may offer. MoveState is enough for every local engine but `focused`;
// the rest make engines faster or better informed.

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>

#include "gp/core/random.hpp"

namespace strider {

/// A solution with the caches that make a move cheap to score. Each search owns one, and may copy
/// it. cost_after gives an absolute cost, so that rounding errors never add up.
///
/// Optional members: `kick(rng)`, a Move that `ils` makes in place of a proposal; `fingerprint()`,
/// a hash, where different solutions lead to one state; `serialize(archive)`, for what cannot be
/// rebuilt from the solution, such as a list's order.
template <class S>
concept MoveState =
    std::copy_constructible<S> && requires(S state, typename S::Move move, Rng rng) {
      state.solution();
      { state.cost() } -> std::convertible_to<double>;
      { state.propose(rng) } -> std::same_as<typename S::Move>;
      { state.cost_after(move) } -> std::convertible_to<double>;
      state.apply(move);
    };

/// A chain samples exp(-cost / T) only if each move is proposed as often as its reverse. Where
/// propose() is not like that, propose_symmetric(rng) is; nothing stands for a step that stays.
template <class S>
concept Balanced = MoveState<S> && requires(S state, Rng rng) {
  { state.propose_symmetric(rng) } -> std::same_as<std::optional<typename S::Move>>;
};

/// for_each_move(visit) calls visit(move, cost after it) for every move from the present state.
/// With `move_count()` as well, a neighbourhood that is too large to list is sampled.
template <class S>
concept Enumerable = MoveState<S> && requires(S state, void (*visit)(typename S::Move, double)) {
  state.for_each_move(visit);
};

/// for_each_move(visit, bound) may skip the moves that cost more than `bound`, as a vectorised
/// scan does. `bound` is a reference, and falls as moves are visited.
template <class S>
concept Screened =
    MoveState<S> && requires(S state, void (*visit)(typename S::Move, double), const double bound) {
      state.for_each_move(visit, bound);
      { state.move_count() } -> std::convertible_to<std::uint64_t>;
    };

/// The state leads a first-choice climb: next_candidate(rng) looks in one more place for a move
/// that gains, until it is settled(). This is the place for don't-look bits and compound moves.
template <class S>
concept Guided = MoveState<S> && requires(S state, Rng rng) {
  { state.settled() } -> std::same_as<bool>;
  { state.next_candidate(rng) } -> std::same_as<std::optional<typename S::Move>>;
};

/// inverse(move), asked before the move is made, undoes it. Engines then keep trails of moves in
/// place of copies of solutions. A Move must be serialisable. An optional
/// `solution_after(moves)` follows a trail without a copy of the state.
template <class S>
concept Reversible = MoveState<S> && requires(const S state, typename S::Move move) {
  { state.inverse(move) } -> std::same_as<typename S::Move>;
};

/// Attributes are numbers below attribute_count(), such as a vertex with a colour.
/// for_each_lost(move, ban) names those that a move gives up, and is_tabu(move, is_banned) says
/// whether it would bring banned ones back. An optional `strain()` takes the place of the cost
/// where bans last longer in a worse state.
template <class S>
concept TabuKeyed =
    MoveState<S> && requires(const S state, typename S::Move move, void (*ban)(std::uint64_t),
                             bool (*is_banned)(std::uint64_t)) {
      { state.attribute_count() } -> std::convertible_to<std::uint64_t>;
      state.for_each_lost(move, ban);
      { state.is_tabu(move, is_banned) } -> std::same_as<bool>;
    };

/// for_each_estimate(rng, visit) calls visit(move, estimated cost after it) for the promising
/// moves. Only tabu search uses it, which makes the best move whatever it turns out to cost.
template <class S>
concept Estimating =
    MoveState<S> && requires(S state, Rng rng, void (*visit)(typename S::Move, double)) {
      state.for_each_estimate(rng, visit);
    };

/// hash_change(move) is the exclusive or of the states' hashes before and after a move.
template <class S>
concept Hashed = MoveState<S> && requires(const S state, typename S::Move move) {
  { state.hash_change(move) } -> std::same_as<std::uint64_t>;
};

/// pick_violation(rng) picks a broken constraint, and is asked only above the lowest cost.
/// for_each_repair(violation, rng, visit) calls visit(move) for moves that bear on it; it may end
/// early at one that cannot be beaten. An optional `damage(move)` counts what a move would break.
template <class S>
concept Focused = MoveState<S> && requires(S state, Rng rng, void (*visit)(typename S::Move)) {
  state.for_each_repair(state.pick_violation(rng), rng, visit);
};

/// Constraints have numbers, and weights from the first weigh(weight) on. for_each_gain(most,
/// visit) calls visit(move, gain) for at most that many of the moves that mend more weight than
/// they break. allies(violation, rng) lists constraints that one of its repairs would also serve.
template <class S>
concept Weighted = Focused<S> && requires(S state, std::uint32_t constraint, std::int64_t weight,
                                          Rng rng, void (*visit)(typename S::Move, std::int64_t)) {
  state.weigh(weight);
  state.add_weight(constraint, weight);
  state.for_each_gain(1, visit);
  { state.weights() } -> std::same_as<std::span<const std::int64_t>>;
  { state.is_violated(constraint) } -> std::same_as<bool>;
  { state.violations() } -> std::same_as<std::span<const std::uint32_t>>;
  { state.allies(constraint, rng) } -> std::same_as<std::span<const std::uint32_t>>;
};

/// A Weighted state in which some constraints are hard, and the cost is the price of the other
/// violated ones, or infinite. relative_price() is 1 on average. price_paid() ignores the hard
/// ones, and age(move) counts the steps since it was last made or undone.
template <class S>
concept Priced =
    Weighted<S> && requires(const S state, std::uint32_t constraint, typename S::Move move) {
      { state.is_hard(constraint) } -> std::same_as<bool>;
      { state.relative_price(constraint) } -> std::same_as<double>;
      { state.price_paid() } -> std::same_as<double>;
      { state.hard_violations() } -> std::same_as<std::span<const std::uint32_t>>;
      { state.gain(move) } -> std::same_as<std::int64_t>;
      { state.age(move) } -> std::same_as<std::uint64_t>;
    };

/// The moves keep to deductions, which hold only for solutions that break no constraint.
/// relaxed(true) is the present solution as the start of a state that ignores them, and
/// relaxed(false) the nearest that keeps to them; nothing if the state is of that kind already.
template <class S>
concept Narrowed = Focused<S> && requires(const S state) { *state.relaxed(true); };

/// The states are few and have numbers, so that a search can count its visits to each.
template <class S>
concept Numbered = MoveState<S> && requires(const S state) {
  { state.state_count() } -> std::convertible_to<std::size_t>;
  { state.state_number() } -> std::convertible_to<std::size_t>;
};

}  // namespace strider
