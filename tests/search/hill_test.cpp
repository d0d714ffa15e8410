#include "gp/search/moves/any_state.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

struct Climbs {
  double solved = 0;
  double steps = 0;
};

Climbs climb_eight_queens(const ClimbSettings& settings) {
  constexpr int starts = 4000;
  const auto queens = load("queens", "8", {"moves=column"});
  Rng rng(1);
  Tally tally;
  double solved = 0;
  for (int i = 0; i < starts; ++i) {
    ClimbMemory memory;
    solved += queens->moves.state(queens->random(rng))
                      ->climb(settings, memory, rng, {tally, Rng::max(), 0})
                  ? 0
                  : 1;
  }
  return {solved / starts, static_cast<double>(tally.steps) / starts};
}

TEST(Hill, SteepestAscentSolvesEightQueensAsTheTextbookSays) {
  const Climbs plain = climb_eight_queens({ClimbRule::steepest, 0});
  EXPECT_NEAR(plain.solved, 0.14, 0.02);
  EXPECT_NEAR(plain.steps, 3.2, 0.3);
  EXPECT_NEAR(climb_eight_queens({ClimbRule::steepest, 100}).solved, 0.94, 0.02);
}

TEST(Hill, GentlerRulesTakeMoreSteps) {
  for (const ClimbRule rule : {ClimbRule::stochastic, ClimbRule::first})
    EXPECT_GT(climb_eight_queens({rule, 0, 1000}).steps, 4);
}

TEST(Hill, StopsAtALocalPeakUnlessItMayRestart) {
  const Scratch scratch;
  const std::string line = "hypercube 5,1,1,9 --engine hill --from " + scratch.write("start", "00");
  EXPECT_EQ(solve(line + " restarts=0").number("value"), 5);
  const Finished again = solve(line + " restarts=20");
  EXPECT_EQ(again.number("value"), 9);
  EXPECT_EQ(again.number("restarts"), 20);
  EXPECT_EQ(again.text("stop"), "engine");
}

}  // namespace
}  // namespace strider::test
