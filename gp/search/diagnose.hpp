#pragma once

// Turns a slip in a problem into one short compiler error that names the member. A failed concept
// would print pages, and an optional member of the wrong form would be ignored in silence.

#include "gp/core/archive.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

template <class S>
consteval void diagnose_state() {
  static_assert(requires { typename S::Move; }, "State lacks the type Move");
  if constexpr (requires { typename S::Move; }) {
    using Move = typename S::Move;
    static_assert(requires(S s) { s.solution(); }, "State lacks: Solution solution() const");
    static_assert(requires(S s) { s.cost(); }, "State lacks: double cost() const");
    static_assert(requires(S s, Rng rng) { s.propose(rng); }, "State lacks: Move propose(Rng&)");
    static_assert(
        requires(S s, Move m) { s.cost_after(m); }, "State lacks: double cost_after(Move)");
    static_assert(requires(S s, Move m) { s.apply(m); }, "State lacks: void apply(Move)");
  }
}

template <class P, class Solution = typename P::Solution>
consteval void diagnose_members() {
  static_assert(std::semiregular<Solution>, "Solution must be copyable and have a default value");
  static_assert(cereal::traits::is_output_serializable<Solution, Writer>::value,
                "Solution lacks, for checkpoints: void serialize(auto& archive)");
  static_assert(Exact<P> || Noisy<P>,
                "the problem lacks: double cost(const Solution&) const, or evaluate() if noisy");
  static_assert(
      requires(const P p, Rng rng) { requires std::same_as<decltype(p.random(rng)), Solution>; },
      "the problem lacks: Solution random(Rng&) const");
  static_assert(
      requires(const P p, const Solution s) { std::string(p.print(s)); },
      "the problem lacks: std::string print(const Solution&) const");
  static_assert(
      requires(const P p, Source text) {
        requires std::same_as<decltype(p.parse(text)), Solution>;
      }, "the problem lacks: Solution parse(const Source&) const");
  static_assert(
      Mutable<P> || !requires { &P::mutate; },
      "mutate must be: void mutate(Solution&, Rng&) const");
  static_assert(
      Crossable<P> || !requires { &P::cross; },
      "cross must be: void cross(Solution& child, const Solution& other, Rng&) const");
  static_assert(
      requires(const P p) { p.measure(); } || !requires { &P::measure; },
      "measure must be: Measure measure() const");
  if constexpr (requires { typename P::State; }) {
    static_assert(std::constructible_from<typename P::State, const P&, const Solution&>,
                  "State lacks a constructor from the problem and a Solution");
    diagnose_state<typename P::State>();
  }
}

/// Whether to go on and build the problem's model, which after an error would only add more.
template <class P>
consteval bool diagnose() {
  static_assert(requires { typename P::Solution; }, "the problem lacks the type Solution");
  if constexpr (requires { typename P::Solution; }) diagnose_members<P>();
  return Problem<P>;
}

}  // namespace strider
