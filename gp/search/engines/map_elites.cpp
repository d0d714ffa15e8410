#include <algorithm>

#include "gp/search/engines/engines.hpp"
#include "gp/search/population.hpp"
#include "gp/search/tuner.hpp"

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
    const Exam glance{.first_case = round.number * (settings_.cases + 1), .caution = 0.2};
    const Exam exam{.first_case = glance.first_case + 1, .cases = settings_.cases};
    constexpr std::uint64_t rounds_per_breeding = 3;
    const bool tunes = settings_.stint > 0 && round.number % rounds_per_breeding != 0;
    std::vector<Candidate> field = applicants(tunes ? tune(glance, stream) : breed(glance, stream));
    if (round.number == 0) {
      for (const AnySolution& seed : context_.seeds) field.push_back({seed});
    }
    if (tunes) field.push_back({tuner_.centre(context_.problem)});
    context_.evaluator.evaluate(field, exam);
    for (const Candidate& candidate : field) offer(candidate);
    retest(round.number % elites_.size(), exam);
  }

  [[nodiscard]] double best_cost() const override { return leader().cost; }
  [[nodiscard]] AnySolution best() const override { return leader().solution; }
  [[nodiscard]] std::span<const Candidate> population() const override { return elites_; }
  [[nodiscard]] Facts facts() const override { return {{"cells", elites_.size()}}; }

  void welcome(std::span<const Candidate> migrants) override {
    for (const Candidate& migrant : migrants) offer(migrant);
  }

  [[nodiscard]] std::vector<MapCell> map() const override {
    std::vector<MapCell> cells;
    for (const Candidate& elite : elites_) {
      const auto [column, row] = cell_of(elite);
      cells.push_back({column, row, settings_.side, elite});
    }
    return cells;
  }

  void serialize(Archive& archive) override {
    archive.section("map-elites", 1);
    archive(elites_, tuner_);
  }

 private:
  [[nodiscard]] const Candidate& leader() const {
    return *std::ranges::min_element(elites_, {}, &Candidate::cost);
  }

  [[nodiscard]] std::array<int, 2> cell_of(const Candidate& candidate) const {
    const auto along = [&](double share) {
      return share > 0
                 ? static_cast<int>(std::min<double>(share * settings_.side, settings_.side - 1))
                 : 0;
    };
    return {along(candidate.behaviour[0]), along(candidate.behaviour[1])};
  }

  Candidate* holder_of_cell(const Candidate& candidate) {
    const auto holder = std::ranges::find(elites_, cell_of(candidate),
                                          [&](const Candidate& elite) { return cell_of(elite); });
    return holder == elites_.end() ? nullptr : &*holder;
  }

  void offer(const Candidate& candidate) {
    Candidate* holder = holder_of_cell(candidate);
    if (holder == nullptr) {
      elites_.push_back(candidate);
    } else if (candidate.cost < holder->cost) {
      *holder = candidate;
    }
  }

  /// The few that seem to gain most over the holder of their cell; an empty cell comes first.
  std::vector<Candidate> applicants(std::vector<Candidate> batch) {
    for (Candidate& candidate : batch) {
      const Candidate* holder = holder_of_cell(candidate);
      candidate.cost = holder == nullptr               ? -no_cost
                       : candidate.cost < holder->cost ? candidate.cost - holder->cost
                                                       : 0;
    }
    std::vector<Candidate> chosen;
    for (const std::size_t i : best_indices(batch, batch.size() / 12 + 1)) {
      if (batch[i].cost < 0) chosen.push_back(std::move(batch[i]));
    }
    return chosen;
  }

  /// Moves an elite's cost towards a fresh result, so that a lucky one cannot hold its cell for
  /// ever.
  void retest(std::size_t index, Exam exam) {
    exam.first_case += std::uint64_t{1} << 48;
    Candidate again = elites_[index];
    context_.evaluator.evaluate({&again, 1}, exam);
    elites_[index].cost = (elites_[index].cost + again.cost) / 2;
  }

  std::vector<Candidate> breed(const Exam& exam, Stream stream) {
    const AnyProblem& problem = context_.problem;
    std::vector<Candidate> children(settings_.population);
    context_.evaluator.evaluate(children, exam, [&](std::size_t slot) {
      Rng rng(stream / slot);
      AnySolution& child = children[slot].solution;
      if (elites_.empty()) {
        child = problem.random(rng);
        return;
      }
      child = rng.pick(elites_).solution;
      if (rng.chance(settings_.crossover)) problem.cross(child, rng.pick(elites_).solution, rng);
      problem.mutate(child, rng);
    });
    context_.evaluator.tally().steps += children.size();
    return children;
  }

  std::vector<Candidate> tune(const Exam& exam, Stream stream) {
    constexpr double step = 0.2;
    if (tuner_.is_idle() || tuner_.generations() >= settings_.stint) {
      Rng rng(stream / 0);
      const bool afresh = tuner_.is_idle() ? context_.seeds.empty() : rng.chance(0.4);
      tuner_ =
          Tuner(context_.problem,
                afresh ? random_seedling(context_.problem, rng) : rng.pick(elites_).solution, step);
    }
    return tuner_.advance(context_.evaluator, settings_.population, exam, stream / 1);
  }

  SearchContext context_;
  Settings settings_;
  std::vector<Candidate> elites_;  ///< at most one for each cell
  Tuner tuner_;
};

}  // namespace

EngineEntry map_elites_engine() {
  return {"map-elites", "keeps the best solution of each kind of behaviour",
          [](const Abilities& abilities) { return abilities.noisy && abilities.mutates; },
          configure_engine<MapElites>};
}

}  // namespace strider
