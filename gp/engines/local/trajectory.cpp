#include "gp/engines/local/trajectory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "gp/engines/local/black_box.hpp"

namespace strider {

std::optional<std::uint64_t> read_restarts(Options& options) {
  return options.optional_integer("restarts", {0, longest_count},
                                  "most restarts; unlimited if not set");
}

Cases read_fixed_cases(Options& options, const Abilities& abilities) {
  if (!abilities.noisy) return {};
  return {.count = options.integer("fixed_cases", 4, {1, 4096},
                                   "training cases (a walker's starts) that never change")};
}

TrajectorySettings TrajectorySettings::read(Options& options, const Abilities& abilities) {
  const std::uint64_t round = abilities.noisy ? 16 : abilities.incremental ? 65536 : 1024;
  return {
      options.integer<std::uint64_t>("round", round, {1, 100'000'000},
                                     "most evaluations in one generation"),
      read_fixed_cases(options, abilities),
      abilities.noisy ? options.integer("batch", 4, {1, 4096}, "neighbours evaluated at once") : 1};
}

TrajectorySettings TrajectorySettings::read_with_restarts(Options& options,
                                                          const Abilities& abilities) {
  const auto restarts = read_restarts(options);
  TrajectorySettings settings = read(options, abilities);
  settings.restarts = restarts;
  return settings;
}

TrajectoryEngine::TrajectoryEngine(const SearchContext& context, const TrajectorySettings& settings,
                                   std::size_t states)
    : context_(context), settings_(settings), rng_(context.stream), states_(states) {}

void TrajectoryEngine::advance(const Round& round) {
  try {
    if (!states_[0]) start();
    play(round);
  } catch (const Interrupted&) {
    for (const auto& state : states_) {
      if (state && (round.number == 0 || round.may_be_cut))
        context_.evaluator.offer({state->record(), state->record_cost()});
    }
    throw;
  }
}

void TrajectoryEngine::start() {
  for (auto& state : states_) {
    context_.evaluator.check_limit();
    state = make_state(fresh_solution());
    ++tally().evaluations;
  }
  show("start");
  begin();
}

void TrajectoryEngine::play(const Round& round) {
  // Rounds start small, so that a short search has a history. Their ends are absolute counts, so
  // a round that a budget cut short shifts none of the later ones.
  round_end_ += std::min(settings_.round, round_end_ / 4 + 16);
  round_end_ = std::max(round_end_, tally().evaluations + 1);
  const Meter meter{tally(), std::min(round_end_, round.evaluation_limit),
                    std::max(round.target_cost, context_.problem.objective.lowest_cost())};
  const auto goes_on = [&](const Meter& part) { return !finished_ && part.allows(best_cost()); };
  while (goes_on(meter)) {
    pace_.run_slice(meter, context_.evaluator, [&](Meter slice) {
      while (goes_on(slice)) tracing() ? search_one_step(slice) : search(slice);
    });
  }
}

/// A loop takes the same course wherever it is cut, so the trace needs no hook in it.
void TrajectoryEngine::search_one_step(Meter meter) {
  search(meter.until(tally().evaluations + 1));
  show_step();
}

void TrajectoryEngine::show_step() {
  if (tracing() && tally().steps > shown_steps_) show(fmt::format("step {}", tally().steps));
}

void TrajectoryEngine::show(std::string_view event) {
  if (!tracing()) return;
  shown_steps_ = tally().steps;
  context_.trace->show(event, state().solution(), state().cost());
}

const AnyState& TrajectoryEngine::leader() const {
  return **std::ranges::min_element(states_, {}, &AnyState::record_cost);
}

bool TrajectoryEngine::may_restart() {
  finished_ = restarts_ == settings_.restarts;
  restarts_ += finished_ ? 0 : 1;
  return !finished_;
}

bool TrajectoryEngine::restart() {
  show_step();
  if (!may_restart()) return false;
  jump(fresh_solution());
  show("restart");
  return true;
}

AnySolution TrajectoryEngine::fresh_solution() {
  context_.evaluator.check_interrupt();
  return starts_ < context_.seeds.size() ? context_.seeds[starts_++]
                                         : context_.problem.random(rng_);
}

void TrajectoryEngine::jump(const AnySolution& solution) {
  context_.evaluator.check_interrupt();
  state().reset(solution);
  ++tally().evaluations;
}

MoveSizes TrajectoryEngine::measure_moves() {
  const int probes = context_.problem.objective.noisy ? 8 : 100;
  std::vector<double> sizes;
  for (int i = 0; i < probes; ++i, ++tally().evaluations) {
    context_.evaluator.check_interrupt();
    context_.evaluator.check_limit();
    const double size = std::abs(state().probe(rng_) - state().cost());
    if (size > 0 && std::isfinite(size)) sizes.push_back(size);
  }
  return sizes.empty() ? MoveSizes{} : MoveSizes{mean(sizes), std::ranges::min(sizes)};
}

void TrajectoryEngine::swap_states(std::size_t a, std::size_t b) {
  std::swap(states_[a], states_[b]);
  std::swap(states_[a]->visits(), states_[b]->visits());  // they belong to the place
}

std::vector<double> TrajectoryEngine::visit_shares(std::size_t index) const {
  const std::vector<std::uint64_t>& visits = states_[index]->visits();
  std::vector<double> shares(visits.begin(), visits.end());
  const double total = std::max(std::reduce(shares.begin(), shares.end()), 1.0);
  for (double& share : shares) share /= total;
  return shares;
}

Facts TrajectoryEngine::facts_with(const Facts& own) const {
  Facts facts{{"restarts", restarts_}};
  if (const auto shares = visit_shares(0); !shares.empty()) facts.push_back({"visits", shares});
  facts.insert(facts.end(), own.begin(), own.end());
  return facts;
}

std::unique_ptr<AnyState> TrajectoryEngine::make_state(const AnySolution& solution,
                                                       std::optional<double> known_cost) const {
  if (context_.problem.moves.state) return context_.problem.moves.state(solution);
  return make_black_box_state(context_.evaluator, settings_.cases, settings_.batch, solution,
                              known_cost);
}

void TrajectoryEngine::serialize(Archive& archive) {
  archive.section("trajectory", 1);
  archive(rng_, starts_, restarts_, finished_, round_end_);
  for (auto& state : states_) {
    AnySolution current = state ? state->solution() : AnySolution();
    std::optional<double> cost = state ? std::optional(state->cost()) : std::nullopt;
    archive(current, cost);
    if (archive.loading()) state = current.empty() ? nullptr : make_state(current, cost);
    if (state) state->serialize(archive);
  }
}

}  // namespace strider
