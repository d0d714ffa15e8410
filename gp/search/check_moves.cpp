#include "gp/search/check_moves.hpp"

#include <fmt/format.h>

#include "gp/search/moves/any_state.hpp"

namespace strider {

std::optional<std::string> check_moves(const AnyProblem& problem, int steps, Rng& rng) {
  std::optional<std::string> fault;
  const auto compare = [&](std::string_view source, double claimed, const AnySolution& solution) {
    const double cost = problem.objective.cost(solution);
    if (fault || claimed == cost || std::abs(claimed - cost) <= 1e-9 * std::abs(cost)) return;
    fault = fmt::format("{} gave {}, and the full cost is {}, for {}", source, claimed, cost,
                        problem.presenter.print(solution));
  };
  const auto state = problem.moves.state(problem.random(rng));
  Tally tally;
  for (int step = 0; step < steps && !fault; ++step) {
    for (const Successor& next : state->successors({.count = 1000, .sample = 8}, rng, tally))
      compare("for_each_move", next.cost, next.solution);

    const double before = state->cost();
    state->mark();
    state->kick(rng);
    compare("cost, after a kick,", state->cost(), state->solution());
    state->rewind();
    compare("the state before a move and its inverse", before, state->solution());

    // A walk at an infinite temperature makes the very move that was probed.
    Rng twin = rng;
    const double promised = state->probe(twin);
    state->metropolis(no_cost, rng, {tally, tally.evaluations + 1, -no_cost});
    if (std::isfinite(promised)) compare("cost_after", promised, state->solution());
    compare("cost", state->cost(), state->solution());
  }
  compare("the record", state->record_cost(), state->record());
  return fault;
}

}  // namespace strider
