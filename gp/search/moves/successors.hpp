#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "gp/search/any_solution.hpp"
#include "gp/search/moves/neighbours.hpp"

namespace strider {

/// Orders neighbours: a cost, perhaps with noise, and then a lot that breaks ties.
using Rank = std::pair<double, std::uint64_t>;

struct SuccessorQuery {
  std::size_t count = 1;
  /// Above 0, successors are drawn with chances in proportion to exp(-cost / temperature).
  double temperature = 0;
  std::uint64_t sample = 1;
  Rank bound{no_cost, ~std::uint64_t{0}};  ///< only those that rank before this are wanted
};

struct Successor {
  AnySolution solution;
  double cost = no_cost;
  std::uint64_t fingerprint = 0;
  Rank rank;

  void serialize(auto& archive) { archive(solution, cost, fingerprint, rank); }
};

template <class Solution>
std::uint64_t hash_of(const Solution& solution) {
  if constexpr (requires { requires std::integral<std::decay_t<decltype(*solution.data())>>; }) {
    return hash_bytes({reinterpret_cast<const char*>(solution.data()),
                       solution.size() * sizeof *solution.data()});
  } else {
    return hash_bytes(to_bytes(solution));
  }
}

/// Equal for equal states.
template <MoveState State>
std::uint64_t fingerprint_of(const State& state) {
  if constexpr (requires { state.fingerprint(); }) {
    return state.fingerprint();
  } else {
    return hash_of(state.solution());
  }
}

/// The neighbours that rank first, in order. Only those are built as solutions.
template <MoveState State>
std::vector<Successor> successors(State& state, SuccessorQuery query, Rng& rng, Tally& tally) {
  struct Entry {
    Rank rank;
    double cost;
    typename State::Move move;
  };
  std::vector<Entry> leaders;
  const bool drawn = query.temperature > 0;
  const auto consider = [&](const auto& move, double cost) {
    // The lowest k after Gumbel noise are a Boltzmann sample without replacement.
    const double key =
        drawn ? cost + query.temperature * std::log(-std::log1p(-rng.uniform())) : cost;
    if (!(key <= query.bound.first)) return;
    const Rank rank{key, rng()};
    if (rank >= query.bound) return;
    leaders.insert(std::ranges::upper_bound(leaders, rank, {}, &Entry::rank), {rank, cost, move});
    if (leaders.size() > query.count) leaders.pop_back();
    if (leaders.size() == query.count) query.bound = leaders.back().rank;
  };
  for_each_neighbour(state, query.sample, drawn ? no_cost : query.bound.first, rng, tally,
                     consider);

  std::vector<Successor> found;
  found.reserve(leaders.size());
  for (const Entry& entry : leaders) {
    State next = state;
    next.apply(entry.move);
    found.push_back(
        {AnySolution::of(next.solution()), entry.cost, fingerprint_of(next), entry.rank});
  }
  return found;
}

}  // namespace strider
