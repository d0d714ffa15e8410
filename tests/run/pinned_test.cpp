// Results for a seed stay as they are, unless a method is changed on purpose. The problems here
// have whole costs, so that the results hold on any build.

#include "tests/support/instances.hpp"

namespace strider::test {
namespace {

TEST(Pinned, ASeedGivesTheResultThatItGaveBefore) {
  const std::vector<Words> rows = rows_of(source_path("tests/data/pinned.tsv"));
  ASSERT_GT(rows.size(), 100);
  for (const Words& row : rows) {
    const Finished run = solve(row[0] + " --seed 5");
    EXPECT_EQ((Words{row[0], run.json("value"), run.json("evaluations"), run.json("steps")}), row);
  }
}

}  // namespace
}  // namespace strider::test
