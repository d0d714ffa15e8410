// The 0-1 knapsack, with incremental moves. docs/tutorial-knapsack.md walks through it.

#include <gp/problems/scanner.hpp>
#include <gp/strider.hpp>

using namespace strider;

struct Load {
  std::int64_t value = 0;
  std::int64_t weight = 0;
};

struct Knapsack {
  using Solution = std::vector<std::int32_t>;  // 1 for each item that is packed
  struct State;

  std::int64_t capacity;
  std::vector<Load> items;

  explicit Knapsack(const Source& input) {
    Scanner words(input);
    const std::int64_t count = words.integer({1, 1'000'000}, "the number of items");
    capacity = words.integer({0, 1'000'000'000'000'000}, "the capacity");
    while (std::ssize(items) < count) {
      items.push_back({words.integer({0, 1'000'000'000}, "a value"),
                       words.integer({0, 1'000'000'000}, "a weight")});
    }
    words.require_end("the last item");
  }

  static Measure measure() { return {.name = "value", .maximised = true}; }

  // Any load that fits beats any that does not, and among those the lightest is best.
  double cost(Load load) const {
    return static_cast<double>(load.weight <= capacity ? -load.value : load.weight - capacity);
  }
  double cost(const Solution& packed) const { return cost(load_of(packed)); }

  Load load_of(const Solution& packed) const {
    Load load;
    for (std::size_t i = 0; i < items.size(); ++i) load = with(load, i, packed[i]);
    return load;
  }

  Load with(Load load, std::size_t item, int copies) const {
    return {load.value + copies * items[item].value, load.weight + copies * items[item].weight};
  }

  Solution random(Rng& rng) const {
    Solution packed(items.size());
    for (std::int32_t& bit : packed) bit = rng.below(2);
    return packed;
  }

  static std::string print(const Solution& packed) {
    std::string text;
    for (const std::int32_t bit : packed) text += bit == 1 ? "1 " : "0 ";
    return text + '\n';
  }

  Solution parse(const Source& text) const {
    return read_integers(text, items.size(), {0, 1}, "a bit");
  }
};

// A solution with its load, so that a move is scored without a look at the other items.
struct Knapsack::State {
  struct Move {
    std::size_t first, second;  // the items to flip; only one if they are the same
  };

  State(const Knapsack& problem, const Solution& start)
      : problem(problem), packed(start), load(problem.load_of(start)) {}

  const Solution& solution() const { return packed; }
  double cost() const { return problem.cost(load); }
  double cost_after(Move move) const { return problem.cost(load_after(move)); }

  Move propose(Rng& rng) const {
    const std::size_t first = rng.below(packed.size());
    return {first, rng.chance(0.5) ? first : rng.below(packed.size())};
  }

  void apply(Move move) {
    load = load_after(move);
    packed[move.first] ^= 1;
    if (move.second != move.first) packed[move.second] ^= 1;
  }

  Load load_after(Move move) const {
    const Load once = problem.with(load, move.first, 1 - 2 * packed[move.first]);
    if (move.second == move.first) return once;
    return problem.with(once, move.second, 1 - 2 * packed[move.second]);
  }

  const Knapsack& problem;
  Solution packed;
  Load load;
};

int main(int argc, char** argv) {
  return run_main<Knapsack>(argc, argv,
                            {.name = "knapsack",
                             .summary = "the most valuable load that fits",
                             .input = "a file: count, capacity, and each item's value and weight",
                             .engine = "ils",
                             .default_seconds = 1,
                             .open = open_instance});
}
