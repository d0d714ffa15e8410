#include "gp/operators/selection.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

void expect_shares(const std::vector<double>& costs, SelectionSettings settings,
                   double highest_cost, const std::vector<double>& expected) {
  constexpr int draws = 100'000;
  std::vector<Individual> population(costs.size());
  for (std::size_t i = 0; i < costs.size(); ++i) population[i].cost = costs[i];
  const Selector selector(population, settings, highest_cost);
  Rng rng(1);
  std::vector<double> shares(costs.size());
  for (int i = 0; i < draws; ++i) shares[&selector(rng) - population.data()] += 1.0 / draws;
  EXPECT_THAT(shares, testing::Pointwise(testing::DoubleNear(0.008), expected));
}

TEST(Selection, RouletteGivesTheTextbookBoardsTheirShares) {
  const auto queens = load("queens", "8");
  // 24748552, 32752411, 24415124 and 32543213, with 24, 23, 20 and 11 non-attacking pairs.
  std::vector<double> costs;
  for (const char* rows :
       {"1 3 6 3 7 4 4 1", "2 1 6 4 1 3 0 0", "1 3 3 0 4 0 1 3", "2 1 4 3 2 1 0 2"})
    costs.push_back(cost_of(*queens, rows));
  expect_shares(costs, {SelectionRule::roulette}, queens->objective.highest_cost(),
                {0.31, 0.295, 0.256, 0.14});
}

TEST(Selection, RouletteMeasuresNegativeFitnessFromTheWorst) {
  expect_shares({-1, 1, 2, no_cost}, {SelectionRule::roulette}, 0, {0.75, 0.25, 0, 0});
  expect_shares({3, 3}, {SelectionRule::roulette}, 0, {0.5, 0.5});
}

TEST(Selection, RankAndTournamentLookOnlyAtTheOrder) {
  expect_shares({1e9, -5, 0}, {SelectionRule::rank}, 0, {1 / 6.0, 3 / 6.0, 2 / 6.0});
  expect_shares({1e9, -5, 0}, {SelectionRule::tournament, 2}, 0, {1 / 9.0, 5 / 9.0, 3 / 9.0});
}

/// Whether the best member was ever worse than a generation earlier.
bool loses_ground(const std::string& settings) {
  const std::string trace =
      solve("onemax 80 --engine ga population=6 flip_rate=0.3 --generations 50 --trace " + settings)
          .err;
  std::vector<std::int64_t> leaders;
  for (const std::string_view line : split(trace, "\n")) {
    if (line.starts_with("generation")) leaders.push_back(*parse_integer(split(line, " ").at(3)));
  }
  EXPECT_EQ(leaders.size(), 50);
  return !std::ranges::is_sorted(leaders);
}

TEST(Ga, ElitismKeepsTheBestMember) {
  EXPECT_TRUE(loses_ground("elites=0"));
  for (const char* settings : {"elites=1", "scheme=plus", "scheme=steady_state"})
    EXPECT_FALSE(loses_ground(settings)) << settings;
}

TEST(Ga, EverySchemeAndCrossoverSolvesAnEasyProblem) {
  for (const std::string line :
       {"onemax 100 scheme=generational cross=one_point",
        "onemax 100 scheme=steady_state cross=two_point",
        "onemax 100 scheme=plus population=5 offspring=20",
        "onemax 100 scheme=one_plus_one flip_rate=0.01", "queens 10 start=random cross=order",
        "queens 10 start=random cross=pmx"}) {
    EXPECT_EQ(solve(line + " --engine ga --evaluations 200000").text("stop"), "optimum") << line;
  }
}

TEST(Ga, OnePlusOneEvaluatesOneChildAGeneration) {
  EXPECT_EQ(
      solve("onemax 1000 --engine ga scheme=one_plus_one --generations 70").number("evaluations"),
      70);
}

TEST(Memetic, AnyLocalEngineImprovesTheChildrenWhateverTheThreads) {
  const std::string line =
      "queens 60 start=random --engine ga population=4 --generations 2 local_evaluations=20000 ";
  const double plain = solve(line).number("value");
  for (const std::string local : {"hill", "anneal", "metropolis", "tempering", "ils", "tabu",
                                  "beam", "explore", "focused", "stage"}) {
    const std::string memetic = (line + "local=").append(local);
    const Finished one = solve(memetic + " --threads 1");
    const Finished three = solve(memetic + " --threads 3");
    EXPECT_LT(one.number("value"), plain) << local;
    EXPECT_EQ(one.json("solution"), three.json("solution")) << local;
    EXPECT_EQ(one.json("evaluations"), three.json("evaluations")) << local;
  }
}

}  // namespace
}  // namespace strider::test
