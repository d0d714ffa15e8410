#include "gp/search/trajectory.hpp"

#include <algorithm>

#include "gp/search/black_box.hpp"

namespace strider {

TrajectorySettings TrajectorySettings::read(Options& options, const Abilities& abilities) {
  TrajectorySettings settings;
  const std::uint64_t round = abilities.noisy ? 16 : abilities.incremental ? 65536 : 1024;
  settings.round = options.integer<std::uint64_t>("round", round, {1, 100'000'000},
                                                  "most evaluations in one generation");
  if (!abilities.noisy) return settings;
  settings.cases =
      options.integer("cases", 4, {1, 4096}, "fixed training cases (a walker's starts)");
  settings.batch = options.integer("batch", 4, {1, 4096}, "neighbours evaluated at once");
  return settings;
}

TrajectoryEngine::TrajectoryEngine(const SearchContext& context, TrajectorySettings settings)
    : context_(context), settings_(settings), rng_(context.stream) {}

void TrajectoryEngine::advance(const Round& round) {
  if (!state_) restart();
  // Rounds start small, so that a short search has a history. Their ends are absolute counts, so
  // a round that a budget cut short shifts none of the later ones.
  Tally& tally = context_.evaluator.tally();
  round_end_ += std::min(settings_.round, round_end_ / 4 + 16);
  round_end_ = std::max(round_end_, tally.evaluations + 1);
  search({tally, std::min(round_end_, round.evaluation_limit), round.target_cost});
}

bool TrajectoryEngine::state_is_best() const {
  return state_ && (best_.solution.empty() || state_->cost() < best_.cost);
}

double TrajectoryEngine::best_cost() const { return state_is_best() ? state_->cost() : best_.cost; }

AnySolution TrajectoryEngine::best() const {
  return state_is_best() ? state_->solution() : best_.solution;
}

void TrajectoryEngine::restart() {
  if (state_is_best()) best_ = {state_->solution(), state_->cost()};
  state_ = make_state(starts_ < context_.seeds.size() ? context_.seeds[starts_]
                                                      : context_.problem.random(rng_));
  ++starts_;
  ++context_.evaluator.tally().evaluations;
}

std::unique_ptr<AnyState> TrajectoryEngine::make_state(const AnySolution& solution) const {
  if (context_.problem.abilities().incremental) return context_.problem.state(solution);
  return make_black_box_state(context_.evaluator, {.cases = settings_.cases}, settings_.batch,
                              solution);
}

void TrajectoryEngine::serialize(Archive& archive) {
  archive.section("trajectory", 1);
  AnySolution current = state_ ? state_->solution() : AnySolution();
  archive(rng_, best_, starts_, round_end_, current);
  if (archive.loading()) state_ = current.empty() ? nullptr : make_state(current);
  if (state_) state_->serialize(archive);
}

}  // namespace strider
