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
                                         "quadruped", "biped", "worm", "descendant"));

TEST(BundledWalkers, OpenByNameUnlessAFileHasThatName) {
  const Scratch folder;
  const auto show = [&](const std::string& name) {
    return run_program({"env", "-C", folder / "", command_path(), "show", name});
  };
  const std::string leaner = show(source_path("walkers/Leaner.txt")).out;
  ASSERT_THAT(leaner, HasSubstr("(R "));
  EXPECT_EQ(show("leaner").out, leaner);
  EXPECT_EQ(show("walkers/Leaner.txt").out, leaner);
  EXPECT_THAT(show("Leaner.txt").err, HasSubstr("the bundled walkers are Leaner, "));
  folder.write("sprinter", leaner);
  EXPECT_EQ(show("sprinter").out, leaner);
}

TEST(Gallery, ARunFromAWalkerIsComparedWithItAndDoesNotFallBehind) {
  const Scratch scratch;
  const double parent = run_strider({"score", "sprinter", "--json"}).number("score");
  const Finished run = run_strider({"evolve", "--from", "sprinter", "--generations", "40", "--seed",
                                    "1", "--json", "--out", scratch / "run"});
  EXPECT_EQ(run.number("parent_value"), parent);
  EXPECT_NEAR(run.number("difference"), run.number("value") - parent, 1e-9);
  EXPECT_GT(run.number("value"), parent - 2);
  EXPECT_THAT(run_strider({"resume", scratch / "run"}).out, HasSubstr("\nparent: "));
}

}  // namespace
}  // namespace strider::test
