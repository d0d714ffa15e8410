#include <algorithm>

#include "gp/engines/engines.hpp"
#include "gp/operators/breeding.hpp"
#include "gp/operators/selection.hpp"
#include "gp/operators/survival.hpp"
#include "gp/operators/tuner.hpp"

namespace strider {
namespace {

/// MAP-Elites: keeps the best solution of each kind of behaviour, and breeds from all of them.
/// Where the problem is tunable, CMA-ES makes offers too, starting from one elite after another.
class MapElites final : public Engine {
 public:
  struct Settings {
    int side;
    std::size_t population;
    double crossover;
    int cases;
    std::uint64_t stint;

    static Settings read(Options& options, const Abilities& abilities) {
      return {
          options.integer("side", 10, {2, 100}, "cells along each axis of the map"),
          options.integer<std::size_t>("population", 48, {4, 100'000}, "children in a generation"),
          abilities.crosses
              ? options.real("crossover", 0.3, {0, 1}, "chance that a child has two parents")
              : 0,
          options.integer("cases", 8, {1, 4096},
                          "training cases (a walker's starts) to win a cell"),
          abilities.tunable
              ? options.integer<std::uint64_t>("stint", 60, {0, 1'000'000},
                                               "generations of CMA-ES from one elite; 0 is none")
              : 0};
    }
  };

  MapElites(const SearchContext& context, const Settings& settings)
      : context_(context), settings_(settings) {}

  void advance(const Round& round) override {
    const Stream stream = context_.stream / round.number;
    // One case picks the applicants, and fresh ones then judge them, so that luck wins no cell.
    const Cases glance{.first = round.number * (settings_.cases + 1), .caution = 0.2};
    const Cases cases{.first = glance.first + 1, .count = settings_.cases};
    constexpr std::uint64_t rounds_per_breeding = 3;
    const bool tunes = settings_.stint > 0 && round.number % rounds_per_breeding != 0;
    std::vector<Individual> field =
        applicants(tunes ? tune(glance, stream) : make_children(glance, stream));
    if (round.number == 0) {
      for (const AnySolution& seed : context_.seeds)
        field.emplace_back(seed).origin = {(stream / settings_.population / field.size()).key()};
    }
    if (tunes) {
      field.emplace_back(tuner_.centre(context_.problem)).origin = {
          stream.key(), {}, Origin::tuning};
      for (Individual& sample : field) sample.origin.parents[0] = tuned_from_;
    }
    context_.evaluator.evaluate(field, cases);
    context_.note_births(field);
    for (const Individual& candidate : field) offer(candidate);
    retest(round.number % elites_.size(), cases);
  }

  [[nodiscard]] double best_cost() const override { return fittest(elites_).cost; }
  [[nodiscard]] AnySolution best() const override { return fittest(elites_).solution; }
  [[nodiscard]] std::uint64_t best_id() const override { return fittest(elites_).origin.id; }
  [[nodiscard]] std::vector<std::uint64_t> living() const override {
    std::vector<std::uint64_t> ids = Engine::living();
    ids.push_back(tuned_from_);
    return ids;
  }
  [[nodiscard]] std::span<const Individual> population() const override { return elites_; }
  [[nodiscard]] Facts facts() const override { return {{"cells", elites_.size()}}; }

  void receive_migrants(std::span<const Individual> migrants) override {
    for (const Individual& migrant : migrants) offer(migrant);
  }

  [[nodiscard]] std::vector<MapCell> map() const override {
    std::vector<MapCell> cells;
    for (const Individual& elite : elites_) {
      const auto [column, row] = cell_of(elite);
      cells.push_back({column, row, settings_.side, elite});
    }
    return cells;
  }

  void serialize(Archive& archive) override {
    archive.section("map-elites", 1);
    archive(elites_, tuner_, tuned_from_);
  }

 private:
  [[nodiscard]] std::array<int, 2> cell_of(const Individual& candidate) const {
    const auto along = [&](double share) {
      return share > 0
                 ? static_cast<int>(std::min<double>(share * settings_.side, settings_.side - 1))
                 : 0;
    };
    return {along(candidate.behaviour[0]), along(candidate.behaviour[1])};
  }

  Individual* holder_of_cell(const Individual& candidate) {
    const auto holder = std::ranges::find(elites_, cell_of(candidate),
                                          [&](const Individual& elite) { return cell_of(elite); });
    return holder == elites_.end() ? nullptr : &*holder;
  }

  void offer(const Individual& candidate) {
    Individual* holder = holder_of_cell(candidate);
    if (holder == nullptr) {
      elites_.push_back(candidate);
    } else if (candidate.cost < holder->cost) {
      *holder = candidate;
    }
  }

  /// The few that seem to gain most over the holder of their cell; an empty cell comes first.
  std::vector<Individual> applicants(std::vector<Individual> batch) {
    for (Individual& candidate : batch) {
      const Individual* holder = holder_of_cell(candidate);
      candidate.cost = holder == nullptr               ? -no_cost
                       : candidate.cost < holder->cost ? candidate.cost - holder->cost
                                                       : 0;
    }
    std::vector<Individual> chosen;
    for (const std::size_t i : best_indices(batch, batch.size() / 12 + 1)) {
      if (batch[i].cost < 0) chosen.push_back(std::move(batch[i]));
    }
    return chosen;
  }

  /// Moves an elite's cost towards a fresh result, so that a lucky one cannot hold its cell for
  /// ever.
  void retest(std::size_t index, Cases cases) {
    cases.first += std::uint64_t{1} << 48;
    Individual again = elites_[index];
    context_.evaluator.evaluate({&again, 1}, cases);
    elites_[index].cost = (elites_[index].cost + again.cost) / 2;
  }

  std::vector<Individual> make_children(const Cases& cases, Stream stream) {
    const Breeding breeding{Breeding::Mix::always_mutated, settings_.crossover};
    const Selector any(elites_, {.tournament = 1});
    std::vector<Individual> children(settings_.population);
    context_.evaluator.evaluate(children, cases, [&](std::size_t slot) {
      if (elites_.empty()) {
        found(children[slot], {}, slot, children.size(), context_.problem, stream / slot);
      } else {
        breed(children[slot], std::cref(any), breeding, context_.evaluator, cases, stream / slot);
      }
    });
    context_.evaluator.tally().steps += children.size();
    return children;
  }

  std::vector<Individual> tune(const Cases& cases, Stream stream) {
    constexpr double step = 0.2;
    if (tuner_.is_idle() || tuner_.generations() >= settings_.stint) {
      Rng rng(stream / 0);
      const bool afresh = tuner_.is_idle() ? context_.seeds.empty() : rng.chance(0.4);
      const AnyProblem& problem = context_.problem;
      Individual start = afresh ? Individual(tuning_start(problem, rng)) : rng.pick(elites_);
      if (afresh) {
        start.origin = {(stream / 0).key()};
        context_.note_birth(start);
      }
      tuned_from_ = start.origin.id;
      tuner_ = Tuner(problem, widened(start.solution, problem), step);
    }
    return tuner_.advance(context_.evaluator, settings_.population, cases, stream / 1);
  }

  SearchContext context_;
  Settings settings_;
  std::vector<Individual> elites_;  ///< at most one for each cell
  Tuner tuner_;
  std::uint64_t tuned_from_ = 0;  ///< the id of the solution at which it started
};

}  // namespace

EngineEntry map_elites_engine() {
  return {"map-elites", "keeps the best solution of each kind of behaviour",
          [](const Abilities& abilities) { return abilities.noisy && abilities.mutates; },
          configure_engine<MapElites>, false};
}

}  // namespace strider
