#include <cmath>

#include "sim/scoring.hpp"
#include "sim/walker_file.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

class Gallery : public testing::TestWithParam<const char*> {};

TEST_P(Gallery, RepeatsItsRecordedScore) {
  const Walker walker = load_walker(source_path("walkers/" + std::string(GetParam()) + ".txt"));
  ASSERT_TRUE(walker.recorded && !walker.recorded->edited);
  ThreadPool pool;
  const Score score = score_walker(walker.programs, walker.physics, pool);
  EXPECT_NEAR(score.mean, walker.recorded->mean,
              3 * std::hypot(score.standard_error, walker.recorded->standard_error));
}

INSTANTIATE_TEST_SUITE_P(Walkers, Gallery,
                         testing::Values("sprinter", "walker", "hopper", "climber", "rough",
                                         "descendant"));

}  // namespace
}  // namespace strider::test
