#pragma once

// Turns a slip in a problem into one short compiler error that names the member. A failed concept
// would print pages, and an optional member of the wrong form would be ignored in silence.

#include "gp/core/archive.hpp"
#include "gp/core/options.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

// A member that is meant to change an argument must not accept a temporary in its place: it would
// then change a copy. `call` is the proper call, and `loose` has the temporary. A template or an
// overloaded name has no address, and is not judged.
#define STRIDER_REQUIRE_FORM(member, call, loose, form)                                      \
  static_assert(                                                                             \
      !requires { &P::member; } ||                                                           \
          (!requires(P p, Solution s, Rng rng, Options options) { p.member call; }) ||       \
          ((requires(const P p, Solution s, Rng rng, Options options) { p.member call; }) && \
           !requires(const P p, Solution s, Rng rng, Options options) { p.member loose; }),  \
      #member " must be: " form)

/// A hook that lacks its `const` would be taken for absent.
#define STRIDER_REQUIRE_CONST(member, call)                                   \
  static_assert((requires(const P p, const Solution s) { p.member call; }) || \
                    !requires(P p, const Solution s) { p.member call; },      \
                #member " must be const or static")

template <class S>
consteval void diagnose_state() {
  static_assert(requires { typename S::Move; }, "State lacks the type Move");
  if constexpr (requires { typename S::Move; }) {
    using Move = typename S::Move;
    static_assert(requires(S s) { s.solution(); }, "State lacks: Solution solution() const");
    static_assert(requires(S s) { s.cost(); }, "State lacks: double cost() const");
    static_assert(requires(S s, Rng rng) { s.propose(rng); }, "State lacks: Move propose(Rng&)");
    static_assert(
        !requires(S s) {
          &S::propose;
          s.propose(Rng());
        }, "propose must be: Move propose(Rng&)");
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
      !requires(const P p) {
        &P::random;
        p.random(Rng());
      }, "random must be: Solution random(Rng&) const");
  static_assert(
      !requires { &P::mutate; } || (Mutable<P> && !requires(const P p, Rng rng) { p.mutate(Solution(), rng); } && !requires(const P p, Solution s) { p.mutate(s, Rng()); }),
      "mutate must be: void mutate(Solution&, Rng&) const");
  static_assert(
      !requires { &P::cross; } || (Crossable<P> && !requires(const P p, Solution s, Rng rng) { p.cross(Solution(), s, rng); } && !requires(const P p, Solution s) { p.cross(s, s, Rng()); }),
      "cross must be: void cross(Solution& child, const Solution& other, Rng&) const");
  static_assert(
      requires(const P p) { p.measure(); } || !requires { &P::measure; },
      "measure must be: Measure measure() const");
  static_assert(
      Batched<P> || !requires { &P::batch_cost; },
      "batch_cost must be: std::vector<double> batch_cost(std::span<const Solution>) const");
  STRIDER_REQUIRE_FORM(suggest, (options), (Options()), "void suggest(Options&) const");
  STRIDER_REQUIRE_FORM(set_parameters, (s, std::span<const double>()),
                       (Solution(), std::span<const double>()),
                       "void set_parameters(Solution&, std::span<const double>) const");
  STRIDER_REQUIRE_FORM(finish, (s), (Solution()), "void finish(Solution&) const");
  STRIDER_REQUIRE_FORM(widen, (s), (Solution()), "void widen(Solution&) const");
  STRIDER_REQUIRE_CONST(probe, (s));
  STRIDER_REQUIRE_CONST(max_size, ());
  STRIDER_REQUIRE_CONST(variations, ());
  STRIDER_REQUIRE_CONST(errors, (s));
  STRIDER_REQUIRE_CONST(violation, (s));
  STRIDER_REQUIRE_CONST(default_engine, ());
  STRIDER_REQUIRE_CONST(lowest_cost, ());
  STRIDER_REQUIRE_CONST(highest_cost, ());
  STRIDER_REQUIRE_CONST(parameters, (s));
  STRIDER_REQUIRE_CONST(gradient, (s));
  STRIDER_REQUIRE_CONST(features, (s));
  STRIDER_REQUIRE_CONST(size, (s));
  STRIDER_REQUIRE_CONST(distance, (s, s));
  STRIDER_REQUIRE_CONST(remarks, (s));
  STRIDER_REQUIRE_CONST(picture, (s));
  if constexpr (requires { typename P::State; }) {
    static_assert(std::constructible_from<typename P::State, const P&, const Solution&>,
                  "State lacks a constructor from the problem and a Solution");
    diagnose_state<typename P::State>();
  }
}

#undef STRIDER_REQUIRE_FORM
#undef STRIDER_REQUIRE_CONST

/// Whether to go on and build the problem's model, which after an error would only add more.
template <class P>
consteval bool diagnose() {
  static_assert(requires { typename P::Solution; }, "the problem lacks the type Solution");
  if constexpr (requires { typename P::Solution; }) diagnose_members<P>();
  return Problem<P>;
}

}  // namespace strider
