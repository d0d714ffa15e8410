#include "gp/engines/local/quadratic_fit.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

/// The last word of each line of the trace that begins with `event`.
Words traced(const std::string& line, const std::string& event) {
  const std::string trace = solve(line + " --trace").err;
  Words states;
  for (const std::string_view row : split(trace, "\n")) {
    if (row.starts_with(event)) states.emplace_back(split(row, " ").back());
  }
  return states;
}

class Engines : public testing::Test {
 protected:
  /// From its start 000 every move goes down, and the best corner is the opposite one.
  [[nodiscard]] std::string trap() const {
    return "hypercube 8,6,5,2,4,1,0,9 --from " + scratch_.write("start", "000") + " ";
  }

  Scratch scratch_;
};

TEST_F(Engines, TabuWalksOutOfATrap) {
  for (const std::string memory : {"memory=attributes", "memory=states"}) {
    EXPECT_EQ(traced(trap() + "--engine tabu tenure=2 tenure_spread=0 --evaluations 10 " + memory,
                     "step"),
              (Words{"001", "011", "111"}));
  }
  EXPECT_EQ(
      solve(trap() + "--engine tabu tenure=0 tenure_spread=0 --evaluations 999").number("value"),
      8);
}

TEST_F(Engines, AspirationAllowsATabuMoveToANewBest) {
  // 0000, 0001, 0011, 0111; and the best corner, 0110, needs the first flip undone.
  const std::string line =
      "hypercube 5,4,0,3,0,0,9,2,0,0,0,0,0,0,0,1 --engine tabu tenure=9 --evaluations 17 --from " +
      scratch_.write("start", "0000");
  EXPECT_EQ(solve(line).number("value"), 9);
  EXPECT_EQ(solve(line + " aspiration=false").number("value"), 5);
}

TEST_F(Engines, BeamKeepsParentsOnlyWhenAsked) {
  const std::string line = trap() + "--engine beam width=1 --evaluations 15 ";
  EXPECT_EQ(traced(line, "  beam"), (Words{"001", "000", "001"}));
  EXPECT_EQ(traced(line + "keep=plus", "  beam"), (Words{"000", "000", "000"}));
}

TEST_F(Engines, StochasticBeamDrawsByBoltzmannWeight) {
  // From 00 the successors are 01 and 10, whose weights are 3 to 1.
  const Words beams = traced(
      "hypercube 9,1.0986,0,-99 --engine beam width=1 keep=stochastic temperature=1 stall=9999 "
      "--evaluations 9999",
      "  beam");
  const auto times = [&](const char* state) {
    return static_cast<double>(std::ranges::count(beams, state));
  };
  EXPECT_NEAR(times("01") / (times("01") + times("10")), 0.75, 0.08);
}

TEST_F(Engines, ExploreSeesEveryStateOfASmallSpaceAndEnds) {
  const Finished run = solve(trap() + "--engine explore restarts=0");
  EXPECT_EQ(run.number("value"), 9);
  EXPECT_EQ(run.number("steps"), 8);
  EXPECT_EQ(run.text("stop"), "engine");
}

TEST_F(Engines, IlsReturnsToTheBetterOptimumUnlessItIsHot) {
  const std::string line = trap() + "--engine ils climb=steepest --evaluations 2000 ";
  const Words homes = traced(line, "accepted");
  EXPECT_TRUE(std::ranges::is_sorted(homes));
  EXPECT_EQ(homes.back(), "111");
  EXPECT_FALSE(std::ranges::is_sorted(traced(line + "temperature=2", "accepted")));
}

TEST_F(Engines, EachSolvesAProblemThatSuitsIt) {
  for (const std::string line :
       {"queens 30 moves=column --engine focused rule=min_conflicts",
        "queens 30 moves=column --engine focused rule=walksat noise=0.02",
        "queens 30 moves=column --engine focused rule=probsat weights=exponential cb=100",
        "queens 30 moves=column --engine focused rule=gsat noise=0",
        "queens 30 moves=column --engine stage",
        "queens 30 moves=column --engine anneal schedule=adaptive",
        "queens 30 moves=column --engine tempering", "queens 30 moves=column --engine ils",
        "queens 30 moves=column --engine tabu objective=attacked",
        "function rastrigin:30 --engine de",
        "function sphere:5 --engine de mixing=binomial --target 1e-9",
        "function rosenbrock:5 --engine gradient --target 1e-9",
        "function rastrigin:5 --engine ils --target 1e-6"}) {
    EXPECT_THAT(solve(line + " --evaluations 3e6").text("stop"),
                testing::AnyOf("optimum", "target"))
        << line;
  }
}

TEST_F(Engines, MomentumSpeedsADescentAlongAValley) {
  const std::string line =
      "function rosenbrock:2 --engine gradient --target 1e-8 --evaluations 1e6 --from " +
      scratch_.write("x", "-1.2 1");
  EXPECT_LT(5 * solve(line).number("steps"), solve(line + " momentum=0").number("steps"));
}

TEST_F(Engines, StageLearnsBetterStartsThanChanceGives) {
  const std::string line = "function rastrigin:20 patience=100 --evaluations 300000 --engine ";
  const Finished stage = solve(line + "stage");
  EXPECT_GT(stage.number("learned_starts"), 0);
  EXPECT_LT(stage.number("value"), solve(line + "hill").number("value"));
}

TEST(QuadraticFit, RecoversAQuadratic) {
  QuadraticFit fit;
  for (const double x : {-1, 0, 1, 2}) {
    for (const double y : {0, 1, 3}) fit.add(std::array{x, y}, 2 + x * y - 3 * y * y);
  }
  fit.solve();
  EXPECT_NEAR(fit(std::array{5.0, 2.0}), 0, 1e-4);
}

TEST_F(Engines, NeitherATraceNorACutInMidRoundChangesTheCourse) {
  for (const std::string engine :
       {"hill", "anneal", "tempering", "ils", "tabu", "beam", "explore", "focused", "stage"}) {
    const std::string line = "queens 3 moves=column --engine " + engine + " --evaluations ";
    const Finished whole = solve(line + "5000");
    solve(line + "1234 --out " + scratch_ / engine);
    const Finished resumed =
        run_strider({"resume", scratch_ / engine, "--evaluations", "5000", "--json"});
    const Finished shown = solve(line + "5000 --trace");
    for (const char* key : {"solution", "steps", "evaluations", "restarts"}) {
      EXPECT_EQ(resumed.json(key), whole.json(key)) << engine << ' ' << key;
      EXPECT_EQ(shown.json(key), whole.json(key)) << engine << ' ' << key;
    }
  }
}

TEST_F(Engines, APairThatDoesNotFitIsRefusedWithThoseThatDo) {
  expect_refusal(solve("queens 8 --engine de"), "de does not fit queens; these do: focused, hill");
  expect_refusal(solve("onemax 8 --engine focused"), "focused does not fit onemax");
}

}  // namespace
}  // namespace strider::test
