// A time that ends in the first generation. Each such generation here takes many times as long.

#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

const std::string vast_ga = "queens 3000 --engine ga population=1000000 moves=column --time 50ms ";

TEST(ShortTime, GivesTheBestSolutionMadeByThen) {
  const Scratch scratch;
  const Finished run = solve(vast_ga + "--solution " + scratch / "board");
  EXPECT_EQ(run.number("generations"), 0);
  EXPECT_EQ(run.text("stop"), "time");
  EXPECT_EQ(run_strider({"check", "queens", "3000", scratch / "board", "--json"}).number("value"),
            run.number("value"));
}

TEST(ShortTime, NeverEndsWorseThanASeedOnAnyIsland) {
  const Scratch scratch;
  ASSERT_EQ(solve("queens 3000 --solution " + scratch / "board").number("value"), 0);
  EXPECT_EQ(solve(vast_ga + "--islands 3 --from " + scratch / "board").number("value"), 0);
}

TEST(ShortTime, AWalkerIsScoredAndSaved) {
  const Scratch scratch;
  const Finished run =
      solve("walker --engine ga population=200000 seconds=1 --time 50ms --out " + scratch / "run");
  EXPECT_EQ(run.number("generations"), 0);
  EXPECT_EQ(run_strider({"score", scratch / "run", "--json"}).number("score"), run.number("value"));
  EXPECT_EQ(run_strider({"report", scratch / "run"}).status, 0);
}

TEST(ShortTime, ItsRunResumesToTheResultOfAnUnbrokenOne) {
  const Scratch scratch;
  const std::string search = "queens 300 --engine ga population=30000 moves=column --threads 1 ";
  ASSERT_EQ(solve(search + "--time 1ms --out " + scratch / "run").number("generations"), 0);
  EXPECT_EQ(
      run_strider({"resume", scratch / "run", "--generations", "1", "--json"}).numbers("solution"),
      solve(search + "--generations 1").numbers("solution"));
}

TEST(ShortTime, AComparisonEndsToo) {
  const Finished compared =
      run_strider({"compare", "queens", "3000", "--engines", "ga:population=1000000", "--set",
                   "moves=column", "--time", "20ms", "--runs", "1", "--json"});
  EXPECT_GT(compared.number("results/0/median"), 0);
}

}  // namespace
}  // namespace strider::test
