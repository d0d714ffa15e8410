#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

TEST(Puzzle, CountsTilesOutOfPlaceWithoutTheBlank) {
  EXPECT_EQ(cost_of(*load("puzzle", "7,2,4,5,0,6,8,3,1"), ""), 8);
  const auto near = load("puzzle", "1,4,2,3,0,5,6,7,8");
  EXPECT_EQ(cost_of(*near, "up"), 1);
  EXPECT_EQ(cost_of(*near, "U L"), 0);
}

TEST(Puzzle, TheMovesThatArePrintedLeadToTheGoal) {
  std::vector<int> tiles{7, 2, 4, 5, 0, 6, 8, 3, 1};
  const std::map<std::string_view, int> shifts{{"up", -3}, {"down", 3}, {"left", -1}, {"right", 1}};
  const std::string moves = solve("puzzle 7,2,4,5,0,6,8,3,1").json("solution");
  int blank = 4;
  for (const std::string_view move : split(moves, "[]\",")) {
    const int from = std::exchange(blank, blank + shifts.at(move));
    std::swap(tiles.at(from), tiles.at(blank));
  }
  EXPECT_TRUE(std::ranges::is_sorted(tiles));
}

TEST(Puzzle, PrintsAPathWithoutItsLoops) {
  const auto puzzle = load("puzzle", "0,1,2,3");
  const std::string lap = "r d l u ";
  EXPECT_EQ(puzzle->presenter.print(puzzle->presenter.parse({"", lap + lap + lap + "r"})),
            "right\n");
}

TEST(Puzzle, AnUnsolvableOneIsNamed) {
  expect_refusal(solve("puzzle 0,2,1,3,4,5,6,7,8"), "unsolvable");
  // Sam Loyd's, with 14 and 15 swapped.
  expect_refusal(solve("puzzle 1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0 goal=blank_last"),
                 "unsolvable");
  EXPECT_EQ(solve("puzzle 1,2,3,4,5,6,7,8,9,10,11,0,13,14,15,12 goal=blank_last").number("value"),
            0);
}

TEST(Puzzle, RefusesBadInput) {
  expect_refusal(solve("puzzle 1,2,0"), "found 3");
  expect_refusal(solve("puzzle 1,2,2,0"), "INPUT:1:5: tile 2 occurs twice");
  EXPECT_THAT(input_error([] { cost_of(*load("puzzle", "0,1,2,3"), "d d"); }),
              HasSubstr("1:3: the blank cannot move down"));
}

}  // namespace
}  // namespace strider::test
