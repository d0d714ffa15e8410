#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

bool is_peaceful(const std::vector<double>& rows) {
  const auto n = rows.size();
  std::vector<bool> taken(5 * n);
  for (std::size_t column = 0; column < n; ++column) {
    const auto row = static_cast<std::size_t>(rows[column]);
    for (const std::size_t line : {row, n + row + column, 4 * n + row - column}) {
      if (taken.at(line)) return false;
      taken[line] = true;
    }
  }
  return true;
}

TEST(Queens, CountsEachObjective) {
  // Russell and Norvig's board with 17 attacking pairs, and theirs with one.
  EXPECT_EQ(cost_of(*load("queens", "8"), "4 5 6 3 4 5 6 5"), 17);
  const std::string near = "7 2 6 3 1 4 0 5";
  EXPECT_EQ(cost_of(*load("queens", "8"), near), 1);
  EXPECT_EQ(cost_of(*load("queens", "8", {"objective=attacked"}), near), 2);
  EXPECT_EQ(cost_of(*load("queens", "8", {"objective=blind"}), "4 5 6 3 4 5 6 5"), 1);
}

TEST(Queens, MendsABoardWithAllOnOneRow) {
  std::string rows;
  for (int i = 0; i < 600; ++i) rows += "0 ";
  EXPECT_EQ(cost_of(*load("queens", "600"), rows), 600 * 599 / 2);
  const Scratch scratch;
  EXPECT_TRUE(is_peaceful(
      solve("queens 600 restarts=0 --from " + scratch.write("row", rows)).numbers("solution")));
}

TEST(Queens, AMillionTakeAboutFiftyRepairs) {
  const Finished run = solve("queens 1000000");
  EXPECT_EQ(run.text("engine"), "focused");
  EXPECT_NEAR(run.number("steps"), 50, 30);
  const std::vector<double> rows = run.numbers("solution");
  EXPECT_EQ(rows.size(), 1'000'000);
  EXPECT_TRUE(is_peaceful(rows));
}

TEST(Queens, EverySmallBoardIsSolvedAndSeedsDiffer) {
  for (const int n : {1, 4, 5, 6, 7, 8, 9, 16, 17, 100, 513})
    EXPECT_TRUE(is_peaceful(solve("queens " + std::to_string(n)).numbers("solution"))) << n;
  EXPECT_NE(solve("queens 50 --seed 1").json("solution"),
            solve("queens 50 --seed 2").json("solution"));
}

TEST(Queens, TwoAndThreeHaveNoSolution) {
  for (const std::string n : {"2", "3"}) {
    const Finished run = run_strider({"solve", "queens", n});
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, HasSubstr("no solution found"));
    EXPECT_EQ(solve("queens " + n).text("stop"), "engine");
  }
  EXPECT_THAT(run_strider({"solve", "queens", "4"}).out, testing::Not(HasSubstr("no solution")));
}

TEST(Queens, RefusesBadInput) {
  expect_refusal(solve("queens 0"), "not a board size");
  expect_refusal(solve("queens 8 cross=uniform"), "moves=column");
  EXPECT_THAT(input_error([] { cost_of(*load("queens", "4"), "0 1\n4 2"); }),
              HasSubstr("solution:2:1"));
  EXPECT_THAT(input_error([] { cost_of(*load("queens", "4"), "0 1"); }),
              HasSubstr("expected 4 values, found 2"));
}

}  // namespace
}  // namespace strider::test
