#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"
#include "gp/operators/breeding.hpp"
#include "gp/operators/survival.hpp"

namespace strider {
namespace {

enum class Survival : std::uint8_t {
  spread,    ///< the best of parents and children, kept apart by a radius that shrinks to nothing
  children,  ///< all children, and now and then an earlier best, as in Moalic and Gondran's HEAD
};

std::uint64_t scaled(std::uint64_t count, double factor) {
  return static_cast<std::uint64_t>(std::min(static_cast<double>(count) * factor, 1e15));
}

/// In the pedigree, a child before its tabu search is a step of its own.
std::uint64_t raw_id(const Origin& origin) { return Stream(origin.id).key(); }

/// A child in the course of its tabu search.
struct Child {
  std::unique_ptr<AnyState> state;  ///< null until it is born
  TabuMemory memory;
  Rng rng{0};
  bool finished = false;
  Tally tally;  ///< of the present round

  void serialize(Archive& archive, const AnyProblem& problem) {
    AnySolution current = state ? state->solution() : AnySolution();
    archive(current, memory, rng, finished);
    if (archive.loading()) tally = {};
    if (archive.loading()) state = current.empty() ? nullptr : problem.moves.state(current);
    if (state) state->serialize(archive);
  }
};

/// Crossover with a tabu search for each child. The searches of a brood run side by side, a slice
/// in each round, so rounds are short however long the searches are. A cycle ends when the members
/// have drawn together or are stuck; the next starts afresh, and is longer.
class Memetic final : public Engine {
 public:
  struct Settings {
    std::size_t population;
    Survival survival;
    std::uint64_t broods;
    double radius;
    double second_tenure;
    TabuSettings tabu;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      Settings settings{
          options.integer<std::size_t>("population", 8, {2, 1000}, "members, and so children"),
          options.choice("survival", Survival::spread, {"spread", "children"},
                         "the best that lie far enough apart, or all children"),
          options.integer<std::uint64_t>(
              "broods", 10, {1, 1'000'000},
              "broods in the first cycle; with survival=children, between returns of a best"),
          options.real("radius", 0.3, {0, 1},
                       "distance to keep at first, as a share of that between founders"),
          options.real("second_tenure", 1, {0, 1000}, "the factor on bans in every second cycle"),
          TabuSettings::read(options, abilities, 1000),
          TrajectorySettings::read_with_restarts(options, abilities)};
      settings.tabu.latest = true;  // it lies farthest from the parents
      return settings;
    }
  };

  Memetic(const SearchContext& context, const Settings& settings)
      : context_(context),
        settings_(settings),
        children_(settings.population),
        origins_(settings.population),
        newborn_(settings.population),
        paces_(settings.population) {}

  void advance(const Round& round) override {
    // Rounds start small and founders come one a round, so that a short budget is kept.
    slice_ = std::min(slice_ + slice_ / 4 + 16, settings_.trajectory.round / children_.size() + 1);
    const auto active = std::span(children_).first(std::min(round.number + 1, children_.size()));
    const double target = std::max(round.target_cost, context_.problem.objective.lowest_cost());
    context_.evaluator.for_each_slot(active.size(),
                                     [&](std::size_t slot) { improve(slot, target); });
    for (Child& child : active) context_.evaluator.tally() += std::exchange(child.tally, {});
    for (Individual& born : newborn_) {
      if (!born.solution.empty()) context_.note_birth(std::exchange(born, {}));
    }
    if (std::ranges::all_of(children_, &Child::finished)) close_brood();
  }

  [[nodiscard]] double best_cost() const override {
    return std::min(best_.cost, record_of(leader()));
  }
  [[nodiscard]] AnySolution best() const override {
    const bool is_ahead = leader().state && record_of(leader()) <= best_.cost;
    return is_ahead ? leader().state->record() : best_.solution;
  }
  [[nodiscard]] std::uint64_t best_id() const override {
    if (!leader().state || record_of(leader()) > best_.cost) return best_.origin.id;
    return raw_id(origins_[&leader() - children_.data()]);
  }
  [[nodiscard]] std::vector<std::uint64_t> living() const override {
    std::vector<std::uint64_t> ids = Engine::living();
    ids.insert(ids.end(), {best_.origin.id, elite_.origin.id, old_elite_.origin.id});
    for (const Origin& origin : origins_) ids.push_back(raw_id(origin));
    return ids;
  }
  [[nodiscard]] bool finished() const override { return finished_; }
  [[nodiscard]] std::span<const Individual> population() const override { return members_; }
  void receive_migrants(std::span<const Individual> migrants) override {
    replace_worst(members_, migrants);
  }
  [[nodiscard]] Facts facts() const override { return {{"restarts", cycle_}, {"broods", brood_}}; }

  void serialize(Archive& archive) override {
    archive.section("memetic", 1);
    archive(origins_, members_, best_, elite_, old_elite_, slice_, brood_, cycle_, age_, last_gain_,
            growth_, breadth_, finished_);
    origins_.resize(children_.size());
    if (archive.loading()) newborn_.assign(children_.size(), {});
    for (Child& child : children_) child.serialize(archive, context_.problem);
  }

 private:
  static double record_of(const Child& child) {
    return child.state ? child.state->record_cost() : no_cost;
  }
  [[nodiscard]] const Child& leader() const {
    return *std::ranges::min_element(children_, {}, record_of);
  }

  [[nodiscard]] double tenure_factor() const {
    return cycle_ % 2 == 1 ? settings_.second_tenure : 1;
  }

  /// The tabu search that a child gets now.
  [[nodiscard]] TabuSettings tabu_settings() const {
    TabuSettings tabu = settings_.tabu;
    // Where the whole search hangs on a pair, long first searches are cheap, and often enough.
    const bool leads = members_.empty() && settings_.survival == Survival::children;
    tabu.patience = scaled(tabu.patience, growth_) * (leads ? 16 : 1);
    const double factor = tenure_factor();
    tabu.tenure = scaled(tabu.tenure, factor);
    tabu.spread = scaled(tabu.spread, factor);
    tabu.tenure_per_cost *= factor;
    return tabu;
  }

  /// Each member mates with the next; their order is shuffled for every brood.
  Rng conceive(Individual& child, std::size_t slot) const {
    const AnyProblem& problem = context_.problem;
    const Stream stream = context_.stream / brood_ / slot;
    if (!members_.empty()) {
      std::size_t next = slot;
      const auto in_turn = [&](Rng& /*rng*/) -> auto& {
        return members_[next++ % members_.size()];
      };
      return breed(child, in_turn, {Breeding::Mix::only_crossed}, context_.evaluator, {}, stream);
    }
    if (cycle_ == 0 || !problem.variation("afresh")) {
      const auto seeds = context_.seeds.first(cycle_ == 0 ? context_.seeds.size() : 0);
      return found(child, seeds, slot, children_.size(), problem, stream);
    }
    Rng rng(stream);
    child = best_;
    child.origin =
        best_.heir(stream.key(), vary(child.solution, "afresh", problem, {best_.solution, rng}));
    return rng;
  }

  void improve(std::size_t slot, double target_cost) {
    Child& child = children_[slot];
    if (child.finished) return;
    if (!child.state) {
      Individual born;
      child.rng = conceive(born, slot);
      child.state = context_.problem.moves.state(born.solution);
      origins_[slot] = born.origin;
      ++child.tally.evaluations;
      born.cost = child.state->cost();
      born.origin.id = raw_id(born.origin);
      if (context_.births != nullptr) newborn_[slot] = std::move(born);
    }
    const Meter meter{child.tally, slice_, target_cost};
    const TabuSettings tabu = tabu_settings();
    do {
      paces_[slot].run_slice(meter, context_.evaluator, [&](Meter part) {
        child.finished = child.state->tabu(tabu, child.memory, child.rng, part);
      });
    } while (!child.finished && meter.allows(child.state->cost()));
  }

  void close_brood() {
    std::vector<Individual> children;
    for (Child& child : children_) {
      children.push_back({child.state->record(), child.state->record_cost()});
      const Origin& origin = origins_[children.size() - 1];
      children.back().origin = {origin.id, {raw_id(origin)}, Origin::tuning};
      context_.note_birth(children.back());
      children.back().origin = origin;
      if (children.back().cost <= best_.cost) best_ = children.back();
      child = Child();
    }
    Rng rng(context_.stream / brood_++ / children_.size());
    if (age_++ == 0) breadth_ = mean_distance(children, context_.problem);
    const bool goes_on = settings_.survival == Survival::spread ? keep_spread(std::move(children))
                                                                : keep_all(std::move(children));
    rng.shuffle(members_);
    if (!goes_on) restart();
  }

  /// These two return whether the cycle goes on.
  bool keep_spread(std::vector<Individual> field) {
    const double left =
        1 - static_cast<double>(age_) / static_cast<double>(scaled(settings_.broods, growth_));
    std::ranges::move(members_, std::back_inserter(field));
    members_ = spread_survivors(std::move(field), children_.size(),
                                settings_.radius * breadth_ * left, context_.problem);
    return left > 0;
  }

  bool keep_all(std::vector<Individual> children) {
    members_ = std::move(children);
    for (const Individual& member : members_) {
      if (member.cost <= elite_.cost) elite_ = member;
      last_gain_ = std::min(last_gain_, {member.cost, age_});
    }
    if (age_ % settings_.broods == 0) {
      // The best of the period before the last one returns.
      if (!old_elite_.solution.empty()) members_[0] = old_elite_;
      old_elite_ = std::exchange(elite_, {});
    }
    constexpr double merged = 0.02;  // of the distance between founders
    // Other bans than the usual ones either help at once or not at all.
    const std::uint64_t grace = (tenure_factor() == 1 ? 40 : 2) * settings_.broods;
    const bool is_stuck = age_ > 2 * last_gain_.second + grace;
    return !is_stuck && mean_distance(members_, context_.problem) > merged * breadth_;
  }

  void restart() {
    finished_ = cycle_ == settings_.trajectory.restarts;
    if (finished_) return;
    ++cycle_;
    growth_ = std::min(1.5 * growth_, 1e6);
    age_ = 0;
    last_gain_ = {no_cost, 0};
    members_.clear();
    elite_ = old_elite_ = {};
  }

  SearchContext context_;
  Settings settings_;
  std::vector<Child> children_;
  std::vector<Origin> origins_;      ///< of those children
  std::vector<Individual> newborn_;  ///< those that this round has begun, for the pedigree
  std::vector<Pace> paces_;
  std::vector<Individual> members_;  ///< empty while a cycle's founders are improved
  Individual best_;                  ///< of all closed broods
  Individual elite_;                 ///< the best of this period, for Survival::children
  Individual old_elite_;
  std::uint64_t slice_ = 0;  ///< evaluations for each child in a round
  std::uint64_t brood_ = 0;
  std::uint64_t cycle_ = 0;
  std::uint64_t age_ = 0;                                   ///< broods closed in this cycle
  std::pair<double, std::uint64_t> last_gain_{no_cost, 0};  ///< this cycle's best cost, and its age
  double growth_ = 1;   ///< of this cycle and of its searches, against the first
  double breadth_ = 0;  ///< the mean distance between this cycle's founders
  bool finished_ = false;
};

}  // namespace

EngineEntry memetic_engine() {
  return {"memetic", "crossover with a tabu search for each child, in a small, varied population",
          [](const Abilities& can) { return can.crosses && can.incremental; },
          configure_engine<Memetic>, false};
}

}  // namespace strider
