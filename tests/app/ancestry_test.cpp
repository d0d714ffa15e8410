#include <map>

#include "gp/run/pedigree.hpp"
#include "gp/store/generations.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

Finished ancestry_of(const std::string& run) { return run_strider({"ancestry", run, "--json"}); }

/// A member of each step of the line.
std::vector<double> along(const Finished& ancestry, const std::string& key) {
  std::vector<double> values;
  const std::string line = ancestry.json("line");
  for (std::size_t at = 0; (at = line.find("\"operator\":", at + 1)) != std::string::npos;)
    values.push_back(ancestry.number("line/" + std::to_string(values.size()) + '/' + key));
  return values;
}

class Ancestry : public testing::TestWithParam<std::string> {};

TEST_P(Ancestry, LeadsFromAFounderToTheChampionAndItsFilesHaveTheirValues) {
  const Scratch scratch;
  const Finished run = solve(GetParam() + " --out " + scratch / "run");
  const Finished ancestry = ancestry_of(scratch / "run");
  const std::vector<double> values = along(ancestry, "value");
  ASSERT_GE(values.size(), 2);
  EXPECT_EQ(ancestry.text("line/0/operator"), "founder");
  EXPECT_NEAR(values.back(), run.number("value"), 1e-9);
  EXPECT_TRUE(std::ranges::is_sorted(along(ancestry, "generation")));
  double gain = 0;
  for (const std::string kind : {"0", "1", "2"})
    gain += ancestry.number("operators/" + kind + "/gain");
  EXPECT_NEAR(gain, std::abs(values.back() - values[0]), 1e-6);

  const auto words = split(GetParam(), " ");
  for (const std::size_t step :
       {0UZ, std::ranges::find(values, values.back()) - values.begin() + 0UZ}) {
    const std::string file = ancestry.text("line/" + std::to_string(step) + "/file");
    EXPECT_NEAR(run_strider({"check", std::string(words[0]), std::string(words[1]), file, "--json"})
                    .number("value"),
                values[step], 1e-9);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Engines, Ancestry,
    testing::Values("onemax 200 --engine ga --generations 40",
                    "onemax 200 --engine ga scheme=steady_state --generations 5",
                    "onemax 200 --engine ga islands=3 migration_interval=2 --generations 20",
                    "qap random:40 --engine ga local=hill population=10 --generations 8",
                    "function rastrigin:5 --engine de --generations 50",
                    "function sphere:5 --engine cmaes --generations 30",
                    "qap random:20 --engine memetic --generations 100",
                    "tsp random:400 solo=50 founding=50 population=16 --generations 40",
                    "ant random:40 --engine pareto population=50 --generations 20"));

TEST(AncestryOfARun, IsTheSameAfterAResume) {
  const Scratch scratch;
  const std::string search = "onemax 300 --engine ga islands=2 --out ";
  solve(search + scratch / "whole --generations 30");
  solve(search + scratch / "parted --generations 11");
  run_strider({"resume", scratch / "parted", "--generations", "30"});
  EXPECT_EQ(along(ancestry_of(scratch / "parted"), "value"),
            along(ancestry_of(scratch / "whole"), "value"));
}

TEST(AncestryOfARun, ScoresAWalkersAncestorsOnUnseenStartsAndDrawsThem) {
  for (const std::string engine : {"hybrid", "map-elites"}) {
    const Scratch scratch;
    solve("walker seconds=1 --generations 25 --engine " + engine + " --out " + scratch / "run");
    const Finished ancestry =
        run_strider({"ancestry", scratch / "run", "--json", "--out", scratch / "a.png"});
    const auto score = [&](const std::string& file) {
      return run_strider({"score", file, "--starts", ancestry.json("starts"), "--json"})
          .number("score");
    };
    EXPECT_NEAR(score(ancestry.text("line/0/file")), ancestry.number("line/0/value"), 1e-9);
    EXPECT_NEAR(score(scratch / "run"), along(ancestry, "value").back(), 1e-9);
    EXPECT_GT(decode(scratch / "a.png").at(0).find(first_leg).pixels, 500) << "tuning's colour";
  }
}

TEST(AncestryOfARun, NeedsAPopulation) {
  const Scratch scratch;
  solve("onemax 50 --engine hill --out " + scratch / "run");
  expect_refusal(ancestry_of(scratch / "run"), "not bred in a population");
}

/// Against a record of every birth in a population that drifts for long.
TEST(Pedigree, StaysSmallAndKeepsTheSumsOfItsLine) {
  AnyProblem problem;
  problem.variations = {{"mutate", 1}, {"cross", 2}};
  Pedigree pedigree(problem);
  std::map<std::uint64_t, Birth> all;
  std::vector<std::uint64_t> living;
  Rng rng{Stream(3)};
  for (std::uint64_t generation = 1; generation <= 12'000; ++generation) {
    std::vector<Birth> births(6);
    for (Birth& birth : births) {
      birth = {rng(), living.empty() ? 0 : rng.pick(living), rng.chance(0.5) ? 1U : 2U,
               rng.normal()};
      all[birth.id] = birth;
    }
    living.clear();
    for (const Birth& birth : births) living.push_back(birth.id);
    pedigree.add(births, generation);
    if (pedigree.is_full()) pedigree.keep_only(living);
  }
  pedigree.crown(0, living[0]);
  pedigree.keep_only(living);
  double by_crossover = 0;
  for (const Birth* step = &all[living[0]]; step->parent != 0; step = &all[step->parent])
    by_crossover += step->made_by == 2 ? all[step->parent].cost - step->cost : 0;
  Ancestor whole{.steps = 0};
  for (const Ancestor& step : pedigree.line()) whole.absorb(step);
  EXPECT_LT(pedigree.line().size(), 2100);
  EXPECT_EQ(whole.steps, 12'000);
  EXPECT_NEAR(whole.gains[0], by_crossover, 1e-6);
}

TEST(Generations, TheFirstTheLastAndAFewBetweenAreKept) {
  const Scratch scratch;
  solve("walker seconds=0.2 --generations 11 --out " + scratch / "run");
  run_strider({"resume", scratch / "run", "--generations", "27"});
  EXPECT_THAT(stored_generations(scratch / "run"),
              testing::ElementsAre(1, 2, 3, 4, 6, 8, 12, 16, 24, 27));
  EXPECT_EQ(read_generation(scratch / "run", 1).size(), 100) << "all the founders";
}

}  // namespace
}  // namespace strider::test
