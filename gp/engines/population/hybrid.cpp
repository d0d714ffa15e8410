#include <algorithm>
#include <cmath>

#include "gp/engines/engines.hpp"
#include "gp/engines/population/founding.hpp"
#include "gp/evaluate/validator.hpp"
#include "gp/operators/reshaping.hpp"
#include "gp/operators/survival.hpp"

namespace strider {
namespace {

/// Genetic programming for noisy problems, in which every child is tuned before it is judged. That
/// is dear, so the population is small, and a round is one generation of one child's tuning.
class Hybrid final : public Engine {
 public:
  struct Settings {
    Training training;
    bool crossover;
    bool mutation;
    double exploration;
    double trimming;
    int rivals;
    std::size_t founders;
    std::size_t young_size;

    static Settings read(Options& options, const Abilities& abilities) {
      return {
          Training::read(options),
          options.flag("grow_by_crossover", true, "cross each child with other members") &&
              abilities.crosses,
          options.flag("grow_by_mutation", true, "mutate each child") && abilities.mutates,
          options.real("exploration", 0.3, {0, 0.99},
                       "share of the work that goes to new families"),
          options.real("trimming", 0.1, {0, 0.99},
                       "share of the other work that goes to smaller solutions"),
          options.integer("rivals", 2, {2, 1000}, "members on a rung, of which one goes up"),
          options.integer<std::size_t>("founders", 100, {1, 100'000},
                                       "random solutions, of which the best starts a family"),
          options.integer<std::size_t>("young_size", 150, {1, 3'000'000},
                                       "nodes that a young family may have, whatever max_size is")};
    }
  };

  Hybrid(const SearchContext& context, const Settings& settings)
      : context_(context), problem_(context.problem), settings_(settings) {
    for (const AnySolution& seed : context.seeds)
      largest_seed_ = std::max(largest_seed_, problem_.size(seed));
    max_size_ = std::max(problem_.descriptors.max_size, largest_seed_);
  }

  void advance(const Round& round) override {
    round_ = round.number;
    Rng rng(context_.stream / round_ / 0);
    const std::uint64_t work_before = context_.evaluator.tally().work;
    if (leader_.head.empty()) start();
    if (!migrant_.empty()) challenge(std::exchange(migrant_, {}));
    const Shares shares = work_shares();
    const Track track = next_track(shares);
    Stint& stint = stints_[track];
    if (stint.is_idle()) stint = begin(track, rng);
    stint.advance(context_.evaluator, settings_.training, round_, context_.stream / round_ / 1);
    if (stint.is_over(settings_.training)) settle(track, std::exchange(stint, {}));

    const auto work = static_cast<double>(context_.evaluator.tally().work - work_before);
    for (std::size_t i = 0; i < tracks; ++i) credit_[i] += shares[i] * work;
    credit_[track] -= work;
    if (is_too_large(leader_.head.solution) && answer_.origin.id != leader_.head.origin.id) {
      answer_ = leader_.head;
      if (settings_.training.thins) {
        thin(answer_, max_size_, 0, context_.evaluator, rng);
      } else {
        cut(answer_, max_size_, 0, context_.evaluator, rng);
      }
    }
    gather_population();
  }

  [[nodiscard]] double best_cost() const override { return leader_.head.cost; }

  [[nodiscard]] AnySolution best() const override { return favourite().solution; }
  [[nodiscard]] std::uint64_t best_id() const override { return favourite().origin.id; }

  [[nodiscard]] std::vector<std::uint64_t> living() const override {
    std::vector<std::uint64_t> ids = Engine::living();
    ids.push_back(migrant_.origin.id);
    for (const Stint& stint : stints_) ids.push_back(stint.child_id());
    return ids;
  }

  [[nodiscard]] std::span<const Individual> population() const override { return population_; }
  [[nodiscard]] std::span<const Individual> front() const override { return front_; }

  void receive_migrants(std::span<const Individual> migrants) override {
    migrant_ = {migrants.front(), leader_.head.age, leader_.head.method};
  }

  void serialize(Archive& archive) override {
    archive.section("hybrid", 2);
    archive(leader_, rival_, outsider_, ladder_, climber_, migrant_, answer_, front_, stints_,
            credit_);
    if (archive.loading()) gather_population();
  }

 private:
  /// Whose children get the work.
  enum Track : std::uint8_t {
    explore,  ///< new families, on the ladder
    lead,     ///< the leader
    trim,     ///< members of the front, whose children are smaller
    chase,    ///< the best of the other families, once the leader has stalled
    stray,    ///< a family that begins in another way than those on the ladder
    tracks
  };
  static constexpr int patience = 3;  ///< stints without a gain, after which a lineage has stalled
  static constexpr int outsiders_age = 7;  ///< has stints as long as an outsider's first
  using Shares = std::array<double, tracks>;

  /// Where a family ends up is mostly settled by its founder, so a search first tries several.
  [[nodiscard]] bool is_opening() const {
    constexpr std::uint64_t evaluations = 1500;
    return context_.seeds.empty() && settings_.exploration > 0 &&
           context_.evaluator.tally().evaluations < evaluations;
  }

  /// A child that is still being tuned is as a rule ahead of its parent already.
  [[nodiscard]] Individual favourite() const {
    const Stint& stint = stints_[leader_.head.age == 0 && is_opening() ? explore : lead];
    if (stint.is_in_shape(problem_)) {
      if (Individual child = stint.current(problem_); !is_too_large(child.solution)) return child;
    }
    return is_too_large(leader_.head.solution) ? answer_ : leader_.head;
  }

  [[nodiscard]] Shares work_shares() const {
    if (is_opening()) return {1};
    // The longer the leader has stood still, the less it gets.
    const double zeal = std::clamp(1 - 0.3 * (leader_.idle() - patience), 0.15, 1.0);
    const double trimming = can_cut(problem_) && !front_.empty() && leader_.head.age >= grown_age
                                ? settings_.trimming
                                : 0;
    const double rest = 1 - settings_.exploration;
    const double spare = rest * (1 - trimming) * (1 - zeal);
    const double abroad = settings_.exploration > 0 ? 0.9 * spare : 0;
    const double smaller = rest * trimming + (trimming > 0 ? spare - abroad : 0);
    const double chasing = rival_.head.empty() ? 0 : abroad / 2;
    Shares shares{settings_.exploration + abroad - chasing, rest - abroad - smaller, smaller,
                  chasing};
    // A leader that needs CMA-ES shows that the ladder's way does not suit the problem.
    if (leader_.head.method == Method::covariance) {
      shares[lead] += 0.8 * shares[explore];
      shares[explore] *= 0.2;
    }
    const double straying = outsiders_share();
    for (double& share : shares) share *= 1 - straying;
    shares[stray] = straying;
    return shares;
  }

  /// It is large only where the ladder's way has failed, or an outsider has shown promise.
  [[nodiscard]] double outsiders_share() const {
    const Member& leader = leader_.head;
    if (settings_.exploration == 0) return 0;
    if (leader.mostly_fails()) return 0.6;
    if (!outsider_.head.empty() || leader.method == Method::covariance) return 0.3;
    return leader.age > grown_age ? 0.05 : 0;
  }

  [[nodiscard]] Track next_track(const Shares& shares) const {
    Track next = explore;
    for (const Track track : {lead, trim, chase, stray}) {
      if (shares[track] > 0 && (shares[next] == 0 || credit_[track] > credit_[next])) next = track;
    }
    return next;
  }

  void gather_population() {
    population_ = ladder_.members();
    for (const Member* member : {&leader_.head, &rival_.head, &outsider_.head, &climber_}) {
      if (!member->empty()) population_.push_back(*member);
    }
    for (const Individual& member : front_) {
      if (!std::ranges::contains(population_, member.origin.id,
                                 [](const Individual& other) { return other.origin.id; }))
        population_.push_back(member);
    }
  }

  /// The best seed leads, and the others stand in the front as far as they belong there.
  void start() {
    if (context_.seeds.empty()) {
      leader_ = Lineage(found());
      stints_[is_opening() ? explore : lead] = first_stint(leader_.head);
    }
    for (std::size_t slot = 0; slot < context_.seeds.size(); ++slot) {
      Member seed{context_.seeds[slot], grown_age};
      seed.origin = {(context_.stream / round_ / 2 / slot).key()};
      assess(seed, settings_.training.test_for(slot < 8 ? grown_age : 0, 0), context_.evaluator);
      context_.note_birth(seed);
      join_front(front_, seed, problem_);
      if (leader_.head.empty() || seed.cost < leader_.head.cost) leader_ = Lineage(seed);
    }
    gather_population();
  }

  Member found() {
    Cases cases = settings_.training.cases_for(0, round_);
    cases.survivors = settings_.training.survivors;
    const std::size_t room = std::max(size_at(0), max_size_) - max_size_;
    const std::vector<Individual> field = random_founders(
        settings_.founders, room, cases, context_.evaluator, context_.stream / round_ / 2);
    const Individual& best = fittest(field);
    // The first generation is shown whole.
    context_.note_births(round_ == 0 ? std::span(field) : std::span(&best, 1));
    return {best};
  }

  [[nodiscard]] Stint first_stint(const Member& founder) const {
    return {founder, 0, std::max(size_at(0), max_size_), founder.method};
  }

  Stint begin(Track track, Rng& rng) {
    if (track == trim) {
      const Member parent{to_trim(rng), std::clamp(leader_.head.age / 3, grown_age, 9),
                          leader_.head.method};
      const auto size = static_cast<double>(problem_.size(parent.solution));
      return child_of(parent, static_cast<std::size_t>(size * rng.uniform(0.75, 0.95)), rng);
    }
    const Member parent = track == explore ? std::exchange(climber_, {}) : lineage_of(track).head;
    if (!parent.empty()) return child_of(parent, room_for(parent), rng);
    if (track == explore && problem_.variation("leap") != nullptr && leader_.head.age > grown_age &&
        rng.chance(0.3)) {
      const Member child = best_leap(leader_.head, settings_.founders / 4 + 1,
                                     settings_.training.cases_for(0, round_), context_.evaluator,
                                     context_.stream / round_ / 2);
      context_.note_birth(child);
      return child_of(child, room_for(child), rng);
    }
    if (track == explore) return first_stint(found());
    const Member founder =
        quiet_founder(settings_.founders, problem_, context_.stream / round_ / 2);
    context_.note_birth(founder);
    return first_stint(founder);
  }

  Lineage& lineage_of(Track track) {
    return track == lead ? leader_ : track == chase ? rival_ : outsider_;
  }

  /// Half of the time the smallest member that is still good, so that the front reaches far down.
  const Individual& to_trim(Rng& rng) const {
    const double good = leader_.head.cost + 0.3 * std::abs(leader_.head.cost);
    const auto smallest =
        std::ranges::find_if(front_, [&](const Individual& member) { return member.cost <= good; });
    if (smallest != front_.end() && rng.chance(0.5)) return *smallest;
    const Individual& first = rng.pick(front_);
    const Individual& second = rng.pick(front_);
    return second.cost < first.cost ? second : first;
  }

  /// The young cannot yet put many constants to use. Nor do they find a way with very few, so they
  /// come down to a small limit by steps.
  [[nodiscard]] std::size_t size_at(int age) const {
    constexpr int ripe_age = 20;
    const std::size_t most = problem_.descriptors.max_size;
    if (age >= ripe_age || !can_cut(problem_)) return most;
    const std::size_t young_size = settings_.young_size;
    if (most >= young_size) return young_size;
    const double share = std::pow(0.79, std::max(age + 1 - grown_age, 0));
    return std::max(most, static_cast<std::size_t>(share * static_cast<double>(young_size)));
  }

  /// The size that a child may keep.
  [[nodiscard]] std::size_t room_for(const Member& parent) const {
    const std::size_t size = problem_.size(parent.solution);
    const bool is_limited = parent.method == Method::covariance && size <= max_size_;
    return std::max(is_limited ? problem_.descriptors.max_size : size_at(parent.age),
                    std::min(size, largest_seed_));
  }

  [[nodiscard]] bool is_too_large(const AnySolution& solution) const {
    return problem_.size(solution) > max_size_;
  }

  Stint child_of(const Member& parent, std::size_t size, Rng& rng) {
    Individual child = parent;
    child.origin = parent.heir(rng());
    if (is_reshaped(parent.age, parent.method) && (settings_.crossover || settings_.mutation)) {
      const double crossover = !settings_.mutation ? 1 : settings_.crossover ? 0.5 : 0;
      grow(child, population_, {crossover, settings_.training.new_constants(parent.age)},
           context_.evaluator, rng);
    }
    if (child.origin.made_by == 0) {
      child.origin = parent.origin;
    } else {
      context_.note_birth(child);
    }
    return {std::move(child), parent.age, size, parent.method,
            size < std::min(problem_.size(parent.solution), settings_.young_size)};
  }

  void settle(Track track, const Stint& stint) {
    const int age = track == stray ? std::max(stint.age(), outsiders_age) : stint.age();
    Member child{stint.current(problem_), age + 1, stint.method()};
    child.origin = {(context_.stream / round_ / 3).key(), {stint.child_id()}, Origin::tuning};
    const bool is_grown = child.age >= grown_age;
    if (is_grown && problem_.presenter.finish) problem_.presenter.finish(child.solution);
    const Cases test = settings_.training.test_for(age, round_);
    const std::vector<double> merits = assess(child, test, context_.evaluator);
    context_.note_birth(child);
    if (is_grown && problem_.descriptors.size && !is_too_large(child.solution))
      join_front(front_, child, problem_);

    if (track == trim) {
      child.age = leader_.head.age;
      challenge(child);
    } else if (track == explore) {
      // A family that has lost the lead is still a good one, and goes on the ladder.
      const Member loser = challenge(child);
      climber_ = ladder_.enter(is_opening() ? child : loser, settings_.rivals);
    } else {
      Lineage& lineage = lineage_of(track);
      // A parent that is too large has to give way, and its record with it.
      if (!lineage.head.empty() && is_too_large(lineage.head.solution)) lineage = {};
      lineage.follow(child, lineage.head.empty()
                                ? no_cost
                                : lead_of(merits, assess(lineage.head, test, context_.evaluator)));
      if (track != lead) review(lineage);
    }
    if (rival_.head.empty() && leader_.idle() > patience) rival_ = Lineage(ladder_.take_oldest());
  }

  /// A lineage that follows the leader may take its place, or be given up.
  void review(Lineage& lineage) {
    if (beats_leader(lineage.head)) {
      std::swap(leader_, lineage);
      stints_[lead] = {};
    }
    const Member& head = lineage.head;
    const bool is_trapped = head.mostly_fails() && head.age > outsiders_age + 1;
    const bool is_behind = !head.is_within(0.4, leader_.head) && !leader_.head.mostly_fails();
    if (lineage.idle() > patience || is_trapped || is_behind) lineage = {};
  }

  /// Returns whichever is not the leader afterwards.
  Member challenge(Member challenger) {
    if (!beats_leader(challenger)) return challenger;
    stints_[lead] = {};
    return std::exchange(leader_, Lineage(std::move(challenger))).head;
  }

  /// On cases of their own, since luck may have brought the challenger this far.
  bool beats_leader(Member& challenger) {
    constexpr double hopeless = 0.03;  // of the leader's cost
    Member& leader = leader_.head;
    if (leader.age == 0) return true;
    // It has yet to show what it keeps when it is cut as far.
    if (is_too_large(challenger.solution) && leader.age > std::max(challenger.age, grown_age))
      return false;
    const bool is_steadier = leader.mostly_fails() && !challenger.mostly_fails();
    if (!challenger.is_within(hopeless, leader) && challenger.merit >= leader.merit && !is_steadier)
      return false;
    Cases test = settings_.training.test_for(std::max(challenger.age, leader.age) - 1, round_);
    test.first += test.count;
    // Failures are forgiven only while a family may still outgrow them.
    if (challenger.age > outsiders_age) test.caution = std::max(test.caution, 1.0);
    const std::vector<double> merits = assess(challenger, test, context_.evaluator);
    return lead_of(merits, assess(leader, test, context_.evaluator)) > 0;
  }

  SearchContext context_;
  const AnyProblem& problem_;
  Settings settings_;
  std::size_t largest_seed_ = 0;
  std::size_t max_size_ = 0;  ///< of the answer
  Lineage leader_;
  Lineage rival_;
  Lineage outsider_;
  Ladder ladder_;
  Member climber_;  ///< has won a rung, and waits for its stint
  Member migrant_;
  Individual answer_;  ///< the leader, cut to size, while it is too large
  std::vector<Individual> front_;
  std::array<Stint, tracks> stints_;
  Shares credit_{};                     ///< the work that each track is owed
  std::vector<Individual> population_;  ///< copies of all the members above
  std::uint64_t round_ = 0;             ///< the one under way
};

}  // namespace

EngineEntry hybrid_engine() {
  return {"hybrid", "genetic programming with tuned constants, under noise",
          [](const Abilities& abilities) { return abilities.noisy && abilities.tunable; },
          configure_engine<Hybrid>, false};
}

}  // namespace strider
