// The walker under the default engine and its operators.

#include <regex>

#include "gp/app/text/progress_display.hpp"
#include "gp/core/table_file.hpp"
#include "gp/operators/reshaping.hpp"
#include "gp/search/problem_model.hpp"
#include "sim/walker_file.hpp"
#include "sim/walker_problem.hpp"
#include "tests/support/support.hpp"
#include "tests/tree/fixtures.hpp"

namespace strider::test {
namespace {

class Reshaping : public testing::Test {
 protected:
  [[nodiscard]] AnySolution walker(const std::string& programs) const {
    return problem.presenter.parse({"test", programs});
  }

  Options options;
  ProblemModel<WalkerProblem> problem{WalkerProblem::Settings::read(options)};
  ThreadPool pool{1};
  Evaluator evaluator{problem, pool, never_interrupt};
  Rng rng{1};
};

TEST_F(Reshaping, AFitFindsTheModelsConstants) {
  const Imitation imitation(evaluator, walker("(R 0.3) (+(*(R 2)(V(N 0)))(R -0.5)) (R 0.1)"));
  AnySolution other = walker("(R 9) (+(+(*(R 1)(V(N 0)))(R 1))(*(R 3)(U(N 1)))) (R 0)");
  EXPECT_LT(imitation.fit(other), 0.01);
  EXPECT_THAT(imitation.constants(other),
              testing::Pointwise(testing::DoubleNear(0.01), std::vector{0.3, 2.0, -0.5, 0.0, 0.1}));
}

TEST_F(Reshaping, ACutTakesWhatTheRestCanMakeUpFor) {
  // The first term is the strongest by far, but the next two can take its place.
  Individual child(
      walker("(R 0.3) (R 0) (+(+(+(*(R 2)(-(X(N 1))(V(N 0))))(*(R 0.1)(X(N 1))))(*(R 0.1)(V(N 0))))"
             "(*(R 0.1)(U(N 2))))"));
  const Imitation before(evaluator, child.solution);
  cut(child, 16, 0, evaluator, rng);
  EXPECT_LE(problem.size(child.solution), 16);
  EXPECT_THAT(problem.presenter.print(child.solution), HasSubstr("(U(N 2))"));
  EXPECT_LT(before.unlikeness(child.solution), 0.001);
  cut(child, 3, 0, evaluator, rng);
  EXPECT_EQ(problem.size(child.solution), 3);
}

TEST_F(Reshaping, AChildGrowsByTheListedVariationsAndActsLikeItsParent) {
  const Individual parent(walker(read(source_path("walkers/sprinter.txt"))));
  const std::array mates{Individual(problem.random(rng)), Individual(problem.random(rng))};
  const Imitation imitation(evaluator, parent.solution);
  const std::uint64_t crossovers =
      problem.bit_of(*problem.variation("cross")) | problem.bit_of(*problem.variation("splice"));
  for (const double crossover : {0, 1}) {
    Individual child = parent;
    grow(child, mates, {crossover, 3}, evaluator, rng);
    EXPECT_GT(problem.size(child.solution), problem.size(parent.solution));
    EXPECT_LE(imitation.unlikeness(child.solution), 0.1);
    EXPECT_EQ((child.origin.made_by & crossovers) != 0, crossover == 1);
    EXPECT_EQ((child.origin.made_by & ~crossovers) != 0, crossover == 0);
  }
}

std::size_t nodes_in(const std::string& file) {
  const std::string text = read(file);
  return std::ranges::count(text.substr(0, text.find("\n===")), '(');
}

TEST(Evolution, EveryBreedingEngineKeepsToMaxSizeAndSavesShortConstants) {
  for (const std::string engine : {"hybrid", "ga", "hill", "map-elites"}) {
    const Scratch scratch;
    const Finished run =
        run_strider({"evolve", "--engine", engine, "--set", "max_size=40", "--set", "seconds=0.5",
                     "--seed", "1", "--generations", "30", "--json", "--out", scratch / "run"});
    EXPECT_LE(run.number("size"), 40) << engine;
    EXPECT_EQ(run.number("size"), nodes_in(scratch / "run/best.txt")) << engine;
    EXPECT_FALSE(std::regex_search(run.text("solution"), std::regex("[1-9][0-9]{6}"))) << engine;
  }
}

TEST(Evolution, ARunKeepsTheBestOfEachSizeAndReportsThem) {
  const Scratch scratch;
  const std::string run = scratch / "run";
  run_strider({"evolve", "--set", "seconds=1", "--set", "population=8", "--set", "stint=4", "--set",
               "exploration=0", "--set", "trimming=0.5", "--seed", "1", "--generations", "100",
               "--out", run});
  const TableFile index(std::filesystem::path(run) / "sizes/index.csv");
  ASSERT_GE(index.rows().size(), 2);
  ASSERT_EQ(run_strider({"report", run}).status, 0);
  const std::string page = read(run + "/report.html");
  double size_before = 0;
  double value_before = -no_cost;
  for (const TableFile::Row& row : index.rows()) {
    const std::string file = "sizes/" + std::string(index.cell(row, 0));
    EXPECT_EQ(index.number(row, 1), nodes_in(scratch / ("run/" + file)));
    EXPECT_GT(index.number(row, 1), std::exchange(size_before, index.number(row, 1)));
    EXPECT_GE(index.number(row, 3), std::exchange(value_before, index.number(row, 3)));
    EXPECT_THAT(page, HasSubstr(file));
  }
}

TEST(Evolution, ARunSaysHowLongAgoItLastGained) {
  Progress progress;
  progress.is_validation = true;
  progress.last_gain = 100;
  progress.seconds = 110;
  EXPECT_EQ(stall_text(progress), "");
  progress.seconds = 285;
  EXPECT_EQ(stall_text(progress), ", last gain 3 min 05 s ago");
}

TEST(ShowCommand, CutsAWalkerDownToSoManyNodes) {
  const Scratch scratch;
  const std::string walker = scratch.write("a.txt",
                                           "(+(*(R 0.3)(U(N 1)))(R 0.2)) (+(*(R 2)(X(N 2)))(V(N "
                                           "0))) (*(R 3)(Y(N 1)))\n===\nSeconds: 0.1\n");
  const Finished shown = run_strider({"show", walker, "--nodes", "14"});
  EXPECT_THAT(shown.err, HasSubstr("before: 17 nodes, "));
  const std::string cut = scratch.write("b.txt", shown.out);
  EXPECT_LE(nodes_in(cut), 14);
  EXPECT_THAT(shown.out, HasSubstr("Seconds: 0.1"));
  // Nothing had tuned it before.
  EXPECT_GT(run_strider({"score", cut, "--json"}).number("score"),
            run_strider({"score", walker, "--json"}).number("score"));
  EXPECT_EQ(run_strider({"show", walker, "--nodes", "17"}).out, run_strider({"show", walker}).out);
  EXPECT_THAT(run_strider({"show", walker, "--nodes", "2"}).err, HasSubstr("--nodes"));
}

}  // namespace
}  // namespace strider::test
