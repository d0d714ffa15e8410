#include <numeric>
#include <ranges>

#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"
#include "gp/engines/local_search.hpp"
#include "gp/operators/survival.hpp"
#include "gp/operators/trait_counts.hpp"
#include "gp/search/any_parent.hpp"

namespace strider {
namespace {

/// A population has converged when no member has changed for this many generations.
constexpr std::uint64_t longest_idling = 5;

/// Nagata and Kobayashi's edge-assembly GA. In each generation the members stand in a random ring,
/// and each is crossed with the next. It is replaced by the child that gains most for the diversity
/// that it removes. A population that has converged makes room for a larger one.
///
/// A population is slow to pay, so one iterated local search runs first.
class Brood final : public Engine {
 public:
  struct Settings {
    std::uint64_t solo;
    std::size_t population;
    int children;
    int grafts;
    std::optional<std::uint64_t> restarts;
    LocalSearch founding;

    static Settings read(Options& options, const Abilities& abilities) {
      return {options.integer<std::uint64_t>("solo", 10'000, {1, longest_count},
                                             "evaluations of ils before there is a population"),
              options.integer<std::size_t>("population", 100, {2, 100'000},
                                           "members at first; restarts double it, up to 1,000"),
              options.integer("children", 20, {1, 100'000}, "children of a pair"),
              options.integer("grafts", 0, {0, 100'000},
                              "most that the best tour takes from a member, while it leads"),
              read_restarts(options),
              {ils_engine().configure(options, abilities, {}),
               options.integer<std::uint64_t>("founding", 1000, {1, longest_count},
                                              "evaluations of ils that make a first member")}};
    }
  };

  Brood(const SearchContext& context, Settings settings)
      : context_(context),
        graft_(*context.problem.variation("graft")),
        settings_(std::move(settings)),
        solo_search_(settings_.founding.make_engine(context)),
        size_(settings_.population) {}

  void advance(const Round& round) override {
    if (solo_search_) return play_solo(round);
    const Stream stream = context_.stream / turns_++;
    if (members_.size() < size_) {
      found(stream, round.target_cost);
    } else {
      breed(stream);
      improve_record(turns_ % size_, stream / 0 / 0);
    }
    if (idle_turns_ >= longest_idling && !finished()) restart();
  }

  [[nodiscard]] double best_cost() const override {
    if (solo_search_) return solo_search_->best_cost();
    return leader() != nullptr ? leader()->cost() : record_.cost;
  }

  [[nodiscard]] AnySolution best() const override {
    if (solo_search_) return solo_search_->best();
    return leader() != nullptr ? leader()->solution() : record_.solution;
  }

  [[nodiscard]] std::uint64_t best_id() const override {
    if (leader() == nullptr) return record_.origin.id;
    const auto best = std::ranges::min_element(members_, {}, &AnyParent::cost);
    return origins_[best - members_.begin()].id;
  }

  [[nodiscard]] std::vector<std::uint64_t> living() const override {
    std::vector ids(std::from_range, origins_ | std::views::transform(&Origin::id));
    ids.push_back(record_.origin.id);
    return ids;
  }

  [[nodiscard]] bool is_sudden(std::uint64_t /*round*/) const override {
    return !solo_search_ && members_.size() <= 1;
  }

  [[nodiscard]] bool finished() const override {
    return idle_turns_ >= longest_idling && restarts_ == settings_.restarts;
  }

  [[nodiscard]] std::span<const Individual> population() const override {
    shown_.clear();
    for (std::size_t i = 0; const auto& member : members_)
      shown_.emplace_back(member->solution(), member->cost()).origin = origins_[i++];
    return shown_;
  }

  void receive_migrants(std::span<const Individual> migrants) override {
    if (members_.size() < size_) return;
    const std::vector<std::size_t> ranking = best_indices(population(), size_);
    for (std::size_t i = 0; i < migrants.size() && i + 1 < size_; ++i) {
      auto& member = members_[ranking[size_ - 1 - i]];
      counts_.remove(member->traits());
      member = graft_.parent(migrants[i].solution);
      origins_[ranking[size_ - 1 - i]] = migrants[i].origin;
      counts_.add(member->traits());
    }
  }

  [[nodiscard]] Facts facts() const override {
    return {{"restarts", restarts_}, {"population", members_.size()}};
  }

  void serialize(Archive& archive) override {
    archive.section("brood", 1);
    bool solo = solo_search_ != nullptr;
    std::ignore = population();
    archive(solo, shown_, record_, size_, turns_, idle_turns_, restarts_);
    if (archive.loading()) {
      solo_search_ = solo ? settings_.founding.make_engine(context_) : nullptr;
      members_.clear();
      for (const Individual& member : shown_) admit(graft_.parent(member.solution), member.origin);
    }
    if (solo) solo_search_->serialize(archive);
  }

 private:
  /// The member that beats the record, if one does. Members never get worse.
  [[nodiscard]] const AnyParent* leader() const {
    const auto best = std::ranges::min_element(members_, {}, &AnyParent::cost);
    return best != members_.end() && (*best)->cost() < record_.cost ? best->get() : nullptr;
  }

  void play_solo(Round round) {
    round.evaluation_limit = std::min(round.evaluation_limit, settings_.solo);
    solo_search_->advance(round);
    if (context_.evaluator.tally().evaluations < settings_.solo) return;
    record_ = {solo_search_->best(), solo_search_->best_cost()};
    solo_search_.reset();
    record_.origin = {context_.stream.key()};
    admit(graft_.parent(record_.solution), record_.origin);
    note_birth(0);
  }

  void note_birth(std::size_t place) const {
    if (context_.births == nullptr) return;
    const AnyParent& member = *members_[place];
    context_.births->note(origins_[place], member.cost(), record_.solution.length(),
                          [&] { return member.solution(); });
  }

  void admit(std::unique_ptr<AnyParent> member, const Origin& origin) {
    if (members_.empty()) counts_ = TraitCounts(size_);
    counts_.add(member->traits());
    origins_.resize(members_.size());
    origins_.push_back(origin);
    members_.push_back(std::move(member));
  }

  /// Adds a few members.
  void found(Stream stream, double target_cost) {
    constexpr std::size_t largest_batch = 8;
    const std::size_t batch = std::min(largest_batch, size_ - members_.size());
    std::vector<std::unique_ptr<AnyParent>> founders(batch);
    const auto make = [&](std::size_t slot) {
      Rng rng(stream / slot);
      const std::size_t place = members_.size() + slot;
      AnySolution solution = restarts_ == 0 && place < context_.seeds.size()
                                 ? context_.seeds[place]
                                 : context_.problem.random(rng);
      settings_.founding.improve(solution, context_.evaluator, Stream(rng()),
                                 settings_.founding.evaluations, target_cost);
      founders[slot] = graft_.parent(solution);
    };
    context_.evaluator.for_each_slot(batch, make, settings_.founding.evaluations);
    for (std::size_t i = 0; i < batch; ++i) {
      admit(std::move(founders[i]), {(stream / i).key()});
      note_birth(members_.size() - 1);
      improve_record(members_.size() - 1, stream / i / 0);
    }
  }

  /// Until a member beats it, the record takes what grafts from one gain, so that a search gains
  /// all along. It stays outside the population, whose diversity it would spoil.
  void improve_record(std::size_t mate, Stream stream) {
    const int children = 10 * settings_.children;  // few of them gain on so good a solution
    if (settings_.grafts == 0 || leader() != nullptr) return;
    const auto record = graft_.parent(record_.solution);
    Rng rng(stream);
    for (int i = 0; i < settings_.grafts; ++i) {
      Graft best{record->cost()};
      context_.evaluator.tally().evaluations += children;
      record->breed(*members_[mate], children, rng, [&](const Graft& child) {
        if (child.cost < best.cost) best = child;
      });
      if (best.cost == record->cost()) break;
      record->apply(best);
    }
    if (record->cost() >= record_.cost) return;
    const Origin origin{
        stream.key(), {record_.origin.id, origins_[mate].id}, context_.problem.bit_of(graft_)};
    record_ = {record->solution(), record->cost()};
    record_.origin = origin;
    context_.note_birth(record_);
  }

  /// The child that gains most for each unit of entropy lost; one that loses none comes first.
  std::optional<Graft> best_child_of(const AnyParent& member, const AnyParent& mate,
                                     Rng& rng) const {
    constexpr double next_to_nothing = 1e-9;
    std::optional<Graft> best;
    double best_merit = 0;
    member.breed(mate, settings_.children, rng, [&](const Graft& child) {
      const double merit =
          (member.cost() - child.cost) / std::max(counts_.entropy_lost(child), next_to_nothing);
      if (merit <= best_merit) return;
      best_merit = merit;
      best = child;
    });
    return best;
  }

  void breed(Stream stream) {
    std::vector<std::size_t> ring(size_);
    std::iota(ring.begin(), ring.end(), 0);
    Rng(stream).shuffle(ring);
    std::vector<std::optional<Graft>> chosen(size_);
    context_.evaluator.for_each_slot(size_, [&](std::size_t slot) {
      Rng rng(stream / (slot + 1));
      chosen[ring[slot]] =
          best_child_of(*members_[ring[slot]], *members_[ring[(slot + 1) % size_]], rng);
    });
    context_.evaluator.for_each_slot(size_, [&](std::size_t i) {
      if (chosen[i]) members_[i]->apply(*chosen[i]);
    });
    Tally& tally = context_.evaluator.tally();
    tally.evaluations += size_ * settings_.children;
    ++idle_turns_;
    const std::vector<Origin> parents = origins_;
    for (std::size_t slot = 0; slot < size_; ++slot) {
      const std::optional<Graft>& best = chosen[ring[slot]];
      if (!best) continue;
      origins_[ring[slot]] = {(stream / (slot + 1)).key(),
                              {parents[ring[slot]].id, parents[ring[(slot + 1) % size_]].id},
                              context_.problem.bit_of(graft_)};
      note_birth(ring[slot]);
      counts_.remove(best->lost);
      counts_.add(best->gained);
      ++tally.steps;
      idle_turns_ = 0;
    }
  }

  void restart() {
    const std::uint64_t id = best_id();
    record_ = {best(), best_cost()};
    record_.origin = {id};
    members_.clear();
    constexpr std::size_t most_members = 1000;
    constexpr std::size_t most_items = 30'000'000;  // in all members together
    if (2 * size_ <= std::min(most_members, most_items / record_.solution.length())) size_ *= 2;
    idle_turns_ = 0;
    ++restarts_;
  }

  SearchContext context_;
  const Variation& graft_;
  Settings settings_;
  std::unique_ptr<Engine> solo_search_;  ///< null when its time is over
  Individual record_;                    ///< the best of the solo search and of earlier populations
  std::vector<std::unique_ptr<AnyParent>> members_;
  std::vector<Origin> origins_;  ///< of the members
  TraitCounts counts_;
  std::uint64_t size_;            ///< of the population, once it is complete
  std::uint64_t turns_ = 0;       ///< rounds since the solo
  std::uint64_t idle_turns_ = 0;  ///< generations in a row in which no member changed
  std::uint64_t restarts_ = 0;
  mutable std::vector<Individual> shown_;  ///< what population() last gave
};

}  // namespace

EngineEntry brood_engine() {
  return {"brood", "iterated local search, then a GA of small grafts that keeps diversity",
          [](const Abilities& abilities) { return abilities.grafts && abilities.incremental; },
          configure_engine<Brood>, false};
}

}  // namespace strider
