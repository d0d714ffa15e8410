#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <set>

#include "gp/operators/trait_counts.hpp"
#include "gp/problems/tsp/tour.hpp"
#include "gp/search/any_parent.hpp"
#include "gp/search/check_moves.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

using tsp::City;
using tsp::Order;

/// Random distances, which obey no geometry, and perhaps a fixed edge between the first two cities.
struct Matrix {
  Matrix(int count, Rng& rng, bool fixed = false) : rows(count, std::vector<int>(count)) {
    text = fmt::format(
        "DIMENSION: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: LOWER_ROW\n{}"
        "EDGE_WEIGHT_SECTION\n",
        count, fixed ? "FIXED_EDGES_SECTION\n1 2\n-1\n" : "");
    for (int a = 0; a < count; ++a) {
      for (int b = 0; b < a; ++b) {
        rows[a][b] = rows[b][a] = fixed && a == 1 ? 5000 : rng.below(1000);
        text += fmt::format("{} ", rows[a][b]);
      }
    }
  }

  [[nodiscard]] int length(const auto& order) const {
    int sum = 0;
    for (std::size_t i = 0; i < order.size(); ++i)
      sum += rows[order[i]][order[(i + 1) % order.size()]];
    return sum;
  }

  /// By brute force, with the first `kept` cities in their places.
  [[nodiscard]] int shortest(int kept) const {
    Order order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    int best = length(order);
    while (std::next_permutation(order.begin() + kept, order.end()))
      best = std::min(best, length(order));
    return best;
  }

  std::vector<std::vector<int>> rows;
  std::string text;
};

TEST(TspTour, FlipsAsAPlainArrayDoes) {
  Rng rng(1);
  for (const City n : {4, 5, 17, 300}) {
    Order plain(n);
    std::iota(plain.begin(), plain.end(), 0);
    rng.shuffle(plain);
    tsp::Tour tour(plain);
    for (int step = 0; step < 1000; ++step) {
      const City low = 1 + rng.below(n - 1);
      const City high = low + rng.below(n - low);
      const tsp::Flip inside{plain[low - 1], plain[low], plain[high], plain[(high + 1) % n]};
      if (inside.before == inside.after) continue;
      const std::array alike{inside,
                             tsp::Flip{inside.after, inside.last, inside.first, inside.before},
                             tsp::Flip{inside.last, inside.after, inside.before, inside.first}};
      tour.flip(rng.pick(alike));
      std::reverse(plain.begin() + low, plain.begin() + high + 1);
      ASSERT_EQ(tour.order(), plain);
      const City i = rng.below(n);
      ASSERT_EQ(tour.position(plain[i]), i);
      ASSERT_EQ(tour.beside(plain[i], 1), plain[(i + 1) % n]);
      ASSERT_EQ(tour.beside(plain[i], -1), plain[(i + n - 1) % n]);
    }
  }
}

TEST(TspMoves, CostWhatAFullRecomputationSays) {
  for (const char* setting : {"moves=2opt", "moves=lk", "all_pairs=true"}) {
    for (const char* input : {"random:1", "random:2", "random:5", "random:6", "random:20"}) {
      Rng rng(2);
      EXPECT_EQ(check_moves(*load("tsp", input, {setting, "start=random"}), 40, rng), std::nullopt)
          << setting << input;
    }
  }
}

TEST(TspMoves, OfARicherKindClimbHigher) {
  double before = no_cost;
  for (const std::string moves : {"2opt", "oropt", "3opt", "lk"}) {
    const double length =
        solve("tsp random:3000 --engine hill restarts=0 moves=" + moves).number("value");
    EXPECT_LT(length, before) << moves;
    before = length;
  }
  // The optimum of so many uniform cities is within 0.5 % of 0.7124 sqrt(n A) (1 + 0.9 / sqrt(n)).
  EXPECT_LT(before, 1.03 * 0.7124 * 1e6 * (std::sqrt(3000) + 0.9));
}

TEST(TspMoves, OfTheTextbookEndWhereNoSwapGains) {
  const Scratch scratch;
  Rng rng(3);
  const Matrix matrix(40, rng);
  const std::string line = "tsp " + scratch.write("in", matrix.text) + " --preset textbook climb=";
  for (const char* climb : {"first", "steepest"}) {
    const Finished run = solve(line + climb);
    EXPECT_EQ(run.text("stop"), "engine");
    const std::vector<double> numbers = run.numbers("solution");
    for (int low = 1; low < 40; ++low) {
      for (int high = low + 2; high <= 40; ++high) {
        Order other(numbers.begin(), numbers.end());
        std::reverse(other.begin() + low, other.begin() + high);
        ASSERT_GE(matrix.length(other), run.number("value")) << climb;
      }
    }
  }
}

TEST(Tsp, FindsWhatBruteForceFinds) {
  const Scratch scratch;
  Rng rng(4);
  for (int n = 1; n <= 10; ++n) {
    const Matrix matrix(n, rng);
    EXPECT_EQ(solve("tsp " + scratch.write("in", matrix.text) + " restarts=1").number("value"),
              matrix.shortest(1))
        << n;
  }
}

TEST(Tsp, KeepsAFixedEdgeUnderEveryKindOfSearch) {
  const Scratch scratch;
  Rng rng(5);
  const Matrix matrix(9, rng, true);
  const std::string input = scratch.write("in", matrix.text);
  for (const char* search : {"", "--engine anneal", "--engine tabu", "--engine random start=random",
                             "--engine ga", "--engine ga cross=order", "--preset textbook"}) {
    EXPECT_GE(solve("tsp " + input + " --generations 20 " + search).number("value"), 5000)
        << search;
  }
  EXPECT_EQ(solve("tsp " + input + " restarts=0").number("value"), matrix.shortest(2));
  expect_refusal(run_strider({"check", "tsp", input, scratch.write("tour", "1 3 2 4 5 6 7 8 9")}),
                 "lacks the fixed edge between cities 1 and 2");
}

TEST(Tsp, SolvesClustersRowsAndPilesOfCities) {
  // Four far piles at the corners of a square, and a dense row along one side.
  std::string text = "x,y\n";
  for (int i = 0; i < 200; ++i)
    text += fmt::format("{},{}\n{},0\n", i % 2 * 1000, i / 2 % 2 * 1000, 400 + i);
  const Scratch scratch;
  EXPECT_EQ(solve("tsp " + scratch.write("in", text) + " restarts=0").number("value"), 4000);
}

TEST(Tsp, IsNoLongerForCitiesThatShareSites) {
  Rng rng(7);
  std::string rows;
  for (int site = 0; site < 60; ++site)
    rows += fmt::format("{},{}\n", rng.below(999), rng.below(999));
  std::string piled;
  for (int copy = 0; copy < 12; ++copy) piled += rows;
  const Scratch scratch;
  const std::string input = scratch.write("piled", piled);
  const double shortest =
      solve("tsp " + scratch.write("plain", rows) + " restarts=0").number("value");
  EXPECT_EQ(solve("tsp " + input + " restarts=0 --solution " + scratch / "tour").number("value"),
            shortest);
  EXPECT_EQ(run_strider({"check", "tsp", input, scratch / "tour", "--json"}).number("value"),
            shortest);
  EXPECT_EQ(check_moves(*load("tsp", input), 20, rng), std::nullopt);

  // A tour in the order of the file goes round twelve times, and is measured as it stands.
  const auto in_order = [](int count) {
    std::vector<int> cities(count);
    std::iota(cities.begin(), cities.end(), 0);
    return fmt::format("{}", fmt::join(cities, " "));
  };
  EXPECT_NEAR(cost_of(*load("tsp", input), in_order(720)),
              12 * cost_of(*load("tsp", scratch / "plain"), in_order(60)), 1e-6);
}

TEST(TspCrossover, GivesChildrenThatAreWhatTheyClaim) {
  const auto problem = load("tsp", "random:150", {"start=random"});
  const auto edges = [](const std::vector<Trait>& traits) {
    std::set<std::pair<int, int>> set;
    for (const auto [a, b] : traits) set.emplace(a, b);
    return set;
  };
  Rng rng(6);
  const std::array pair{problem->variation("graft")->parent(problem->random(rng)),
                        problem->variation("graft")->parent(problem->random(rng))};
  int children = 0;
  for (int turn = 0; turn < 200; ++turn) {
    const AnyParent& parent = *pair[turn % 2];
    std::vector<Graft> brood;
    parent.breed(*pair[1 - turn % 2], 10, rng, [&](const Graft& one) { brood.push_back(one); });
    for (const Graft& graft : brood) {
      const auto child = problem->variation("graft")->parent(parent.solution());
      child->apply(graft);
      ASSERT_EQ(cost_of(*problem, problem->presenter.print(child->solution())), graft.cost);
      ASSERT_LT(graft.cost, parent.cost());
      auto expected = edges(parent.traits());
      for (const auto& edge : edges(graft.lost)) ASSERT_EQ(expected.erase(edge), 1);
      expected.merge(edges(graft.gained));
      ASSERT_EQ(edges(child->traits()), expected);
      ++children;
    }
    if (!brood.empty()) pair[turn % 2]->apply(brood[0]);
  }
  EXPECT_GT(children, 20);
}

TEST(TraitCounts, PriceAChildByTheEntropyThatItCosts) {
  TraitCounts counts(2);
  counts.add({{0, 1}});
  counts.add({{0, 2}});
  EXPECT_DOUBLE_EQ(counts.entropy_lost({.lost = {{0, 1}}, .gained = {{0, 2}}}), std::log(2));
  EXPECT_DOUBLE_EQ(counts.entropy_lost({.lost = {{0, 1}}, .gained = {{7, 2}}}), 0);
}

TEST(Brood, GivesOneResultWhereverItIsStopped) {
  const std::string line =
      "tsp random:300 seed=3 solo=200 population=6 grafts=2 --json --generations ";
  const Scratch scratch;
  const Finished unbroken = run_strider(solve_words(line + "120 --threads 1"));
  ASSERT_GT(unbroken.number("restarts"), 0);
  run_strider(solve_words(line + "4 --threads 3 --out " + scratch / "run"));
  for (const char* stop : {"9", "16", "41"})
    run_strider({"resume", scratch / "run", "--generations", stop});
  const Finished resumed =
      run_strider({"resume", scratch / "run", "--generations", "120", "--json"});
  for (const char* key : {"solution", "evaluations", "steps", "restarts"})
    EXPECT_EQ(resumed.json(key), unbroken.json(key)) << key;
}

TEST(Brood, GainsWhileItsPopulationIsFounded) {
  const std::string line =
      "tsp random:1000 solo=20000 founding=500 population=400 grafts=20 --generations ";
  const Finished early = solve(line + "30");
  const Finished late = solve(line + "40");
  EXPECT_GT(early.number("population"), 0);
  EXPECT_LT(late.number("population"), 400);
  EXPECT_LT(late.number("value"), early.number("value"));
}

TEST(Brood, TradesMembersBetweenIslands) {
  const std::string line = "tsp random:300 solo=200 population=6 --islands 3 --generations 40 ";
  EXPECT_NE(solve(line + "migrants=0").json("steps"), solve(line + "migrants=2").json("steps"));
}

TEST(Brood, ReachesOptimaThatAreKnownByConstruction) {
  Rng rng(8);
  // No edge of a grid is shorter than its spacing, and one with an even side has a tour of such.
  std::vector<std::string> rows;
  rows.reserve(18 * 17);
  for (int i = 0; i < 18 * 17; ++i) rows.push_back(fmt::format("{},{}\n", i % 18 * 7, i / 18 * 7));
  rng.shuffle(rows);
  // One tour has the edge 100 throughout, and every other edge is longer.
  constexpr int count = 175;
  Order places(count);
  std::iota(places.begin(), places.end(), 0);
  rng.shuffle(places);
  std::string planted = fmt::format(
      "DIMENSION: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: LOWER_ROW\n"
      "EDGE_WEIGHT_SECTION\n",
      count);
  for (int a = 0; a < count; ++a) {
    for (int b = 0; b < a; ++b) {
      const int gap = std::abs(places[a] - places[b]);
      planted += fmt::format("{} ", gap == 1 || gap == count - 1 ? 100 : 101 + rng.below(200));
    }
  }
  const Scratch scratch;
  for (const auto& [text, optimum] : std::map<std::string, int>{
           {"x,y\n" + join(rows, ""), 18 * 17 * 7}, {planted, count * 100}}) {
    const Finished run = solve(fmt::format("tsp {} start=random --evaluations 1e7 --target {}",
                                           scratch.write("in", text), optimum));
    EXPECT_EQ(run.number("value"), optimum);
  }
}

}  // namespace
}  // namespace strider::test
