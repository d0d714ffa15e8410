#include <unordered_set>

#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"

namespace strider {
namespace {

/// Grows a tree of the states seen. Every few levels a subtree begins a region of its own, and the
/// next state to expand is the best one after a penalty for the work already done in its region.
class Explore final : public TrajectoryEngine {
 public:
  struct Settings {
    double curiosity;
    std::uint32_t region_depth;
    std::size_t children;
    std::size_t capacity;
    std::uint64_t sample;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      return {options.real("curiosity", 0.5, {0, 1e6},
                           "penalty, in typical moves, for each doubling of a region's visits"),
              options.integer<std::uint32_t>("region_depth", 8, {1, 1'000'000},
                                             "levels of the tree in one region"),
              options.integer<std::size_t>("children", 4, {1, 1000},
                                           "best neighbours that an expansion adds"),
              options.integer<std::size_t>("capacity", 100'000, {2, 100'000'000},
                                           "states kept; a full tree starts again from its best"),
              read_sample(options, abilities),
              TrajectorySettings::read_with_restarts(options, abilities)};
    }
  };

  Explore(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), settings_(settings) {}

  void serialize(Archive& archive) override {
    TrajectoryEngine::serialize(archive);
    archive.section("explore", 1);
    archive(tree_, open_, region_visits_, items_, penalty_);
    if (!archive.loading()) return;
    seen_.clear();
    for (const Node& node : tree_) seen_.insert(node.state.fingerprint);
  }

 private:
  /// Bounds the memory of a tree of long solutions.
  static constexpr std::size_t most_items = 50'000'000;
  static constexpr std::uint32_t most_expansions = 8;

  struct Node {
    Successor state;
    std::uint32_t depth = 0;
    std::uint32_t region = 0;
    std::uint32_t expansions = 0;

    void serialize(auto& archive) { archive(state, depth, region, expansions); }
  };

  /// A priority and a node. Priorities only rise, so a stale one is corrected when it comes up.
  using Entry = std::pair<double, std::size_t>;

  void begin() override {
    penalty_ = settings_.curiosity * measure_moves().mean;
    plant();
  }

  /// A new tree, rooted at the present state.
  void plant() {
    tree_.clear();
    open_.clear();
    region_visits_.clear();
    seen_.clear();
    items_ = 0;
    add({state().solution(), state().cost(), state().fingerprint()}, 0, 0);
  }

  void add(Successor successor, std::uint32_t depth, std::uint32_t region) {
    if (!seen_.insert(successor.fingerprint).second) return;
    if (depth % settings_.region_depth == 0) {
      region = region_visits_.size();
      region_visits_.push_back(0);
    }
    items_ += successor.solution.length() + context().problem.size(successor.solution);
    tree_.push_back({std::move(successor), depth, region});
    open(tree_.size() - 1);
  }

  [[nodiscard]] double priority(const Node& node) const {
    const auto visits = static_cast<double>(region_visits_[node.region]);
    return node.state.cost + penalty_ * (std::log2(1 + visits) + 2 * node.expansions);
  }

  void open(std::size_t index) {
    open_.emplace_back(priority(tree_[index]), index);
    std::ranges::push_heap(open_, std::greater());
  }

  std::size_t take_most_promising() {
    while (true) {
      std::ranges::pop_heap(open_, std::greater());
      const auto [promised, index] = open_.back();
      open_.pop_back();
      if (priority(tree_[index]) <= promised) return index;
      open(index);
    }
  }

  /// A node that comes up again offers more of its neighbours.
  void expand(std::size_t index) {
    Node& node = tree_[index];
    jump(node.state.solution);
    ++tally().steps;
    ++region_visits_[node.region];
    const SuccessorQuery query{.count = settings_.children * ++node.expansions,
                               .sample = settings_.sample};
    std::vector<Successor> children = state().successors(query, rng(), tally());
    if (children.size() == query.count && node.expansions < most_expansions) open(index);
    if (!children.empty() && children[0].cost < best_cost()) jump(children[0].solution);
    const std::uint32_t depth = node.depth + 1;
    const std::uint32_t region = node.region;
    for (Successor& child : children) add(std::move(child), depth, region);
  }

  void search(Meter /*meter*/) override {
    expand(take_most_promising());
    // Where no cost is defined, nothing shows which state is promising.
    const bool is_lost = best_cost() == no_cost && tree_.size() >= settings_.children;
    if (open_.empty() || is_lost) {
      if (restart()) plant();
    } else if ((tree_.size() >= settings_.capacity || items_ >= most_items) && may_restart()) {
      // The newest of equals, so that the next tree grows somewhere else.
      jump(std::ranges::min_element(tree_.rbegin(), tree_.rend(), {}, [](const Node& node) {
             return node.state.cost;
           })->state.solution);
      show("new tree");
      plant();
    }
  }

  Settings settings_;
  std::vector<Node> tree_;
  std::vector<Entry> open_;  ///< a heap, lowest first
  std::vector<std::uint64_t> region_visits_;
  std::unordered_set<std::uint64_t> seen_;
  std::size_t items_ = 0;  ///< in all the tree's solutions
  double penalty_ = 0;
};

}  // namespace

EngineEntry explore_engine() {
  return {"explore",
          "keeps the states seen in a tree, and expands good ones in little-known regions",
          &Abilities::has_neighbours, configure_engine<Explore>};
}

}  // namespace strider
