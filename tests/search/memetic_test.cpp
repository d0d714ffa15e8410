#include "gp/core/simd.hpp"
#include "gp/operators/survival.hpp"
#include "gp/search/moves/any_state.hpp"
#include "tests/support/instances.hpp"

namespace strider::test {
namespace {

const Words short_searches{"color random:90 stall=40 broods=3",
                           "color random:200 density=0.05 colors=4 stall=40",
                           "qap random:20 stall=10 broods=3 population=4",
                           "jobshop random:9 stall=20 broods=3 population=4"};

TEST(MemeticEngine, GivesOneResultWhateverTheThreadsAndStops) {
  for (const std::string& line : short_searches) {
    const Scratch scratch;
    const Finished whole = solve(line + " round=3000 --generations 900 --threads 1");
    EXPECT_GT(whole.number("restarts"), 0) << line;
    solve(line + " round=3000 --generations 333 --threads 3 --out " + scratch / "run");
    const Finished resumed =
        run_strider({"resume", scratch / "run", "--generations", "900", "--json"});
    for (const char* key : {"solution", "steps", "evaluations", "broods"})
      EXPECT_EQ(resumed.json(key), whole.json(key)) << line << ' ' << key;
  }
}

TEST(MemeticEngine, EndsWhenItsRestartsAreUsedUp) {
  const Finished run = solve("qap random:12 restarts=1 broods=4 --evaluations 1e9");
  EXPECT_EQ(run.text("stop"), "engine");
  EXPECT_EQ(run.number("broods"), 4 + 6);
}

TEST(MemeticEngine, SurvivorsKeepTheirDistance) {
  const auto problem = load("queens", "4");
  std::vector<Individual> field;
  for (const char* rows : {"0 0 0 0", "0 0 0 1", "0 0 1 1", "1 1 1 1"})
    field.push_back({problem->presenter.parse({"rows", rows}), static_cast<double>(field.size())});
  const auto costs = [&](double radius) {
    std::vector<double> found;
    for (const Individual& survivor : spread_survivors(field, 3, radius, *problem))
      found.push_back(survivor.cost);
    return found;
  };
  EXPECT_THAT(costs(0), testing::ElementsAre(0, 1, 2));
  EXPECT_THAT(costs(1), testing::ElementsAre(0, 2, 3));
  EXPECT_THAT(costs(9), testing::ElementsAre(0, 3, 2));
}

TEST(MemeticGa, TheFirstGenerationIsShortHoweverLongTheLocalSearch) {
  EXPECT_LT(solve("qap random:12 --engine ga local=tabu local_evaluations=1e9 --generations 1")
                .number("evaluations"),
            20'000);
}

TEST(TabuSearch, TakesOneCourseWhateverTheWidthOfAVector) {
  const VectorWidth widest = vector_width;
  for (const auto& problem : {load("qap", "random:37"), load("color", "random:150", {"colors=15"}),
                              load("color", "random:200", {"density=0.95", "colors=70"})}) {
    std::vector<std::string> ends;
    for (const VectorWidth width :
         {VectorWidth::portable, VectorWidth::avx2, VectorWidth::avx512}) {
      vector_width = std::min(width, widest);
      Rng rng(1);
      Tally tally;
      TabuMemory memory;
      const auto state = problem->moves.state(problem->random(rng));
      state->tabu({.tenure = 5, .spread = 9, .patience = 300}, memory, rng, {tally, 10'000'000, 0});
      EXPECT_EQ(state->cost(), problem->objective.cost(state->solution()));
      ends.push_back(problem->presenter.print(state->solution()));
    }
    EXPECT_THAT(ends, testing::Each(ends[0]));
  }
}

TEST(Pictures, ReportsDrawEvenTheSmallestInstances) {
  for (const std::string name : {"color", "qap", "jobshop"}) {
    for (const char* input : {"random:1", "random:2", "random:12"}) {
      const auto problem = load(name, input);
      Rng rng(1);
      const std::string picture = problem->presenter.picture(problem->random(rng));
      EXPECT_THAT(picture, HasSubstr("<path")) << name << input;
      EXPECT_THAT(picture, testing::Not(HasSubstr("nan")));
    }
  }
}

}  // namespace
}  // namespace strider::test
