#include <cmath>

#include "gp/core/table_file.hpp"
#include "tests/support/pictures.hpp"

namespace strider::test {
namespace {

TEST(ScoreCommand, ComparesWalkersStartByStart) {
  const Words command{"score", reference_walker("hopper"), reference_walker("runner"), "--starts",
                      "2"};
  const Finished both = run_strider(command + Words{"--json"});
  const auto first = both.numbers("walkers/0/distances");
  const auto second = both.numbers("walkers/1/distances");
  const std::array leads{second[0] - first[0], second[1] - first[1]};
  EXPECT_NEAR(both.number("walkers/1/difference"), (leads[0] + leads[1]) / 2, 1e-9);
  EXPECT_NEAR(both.number("walkers/1/difference_error"), std::abs(leads[0] - leads[1]) / 2, 1e-9);
  EXPECT_EQ(both.number("score"), both.number("walkers/0/score"));
  EXPECT_THAT(run_strider(command).out, HasSubstr("runner against hopper: "));
}

TEST(ScoreCommand, GoesOnPastABadFileAndNamesAnUnusualEpisode) {
  const Scratch scratch;
  const Finished run = run_strider(
      {"score", scratch.write("bad.txt", "(R 1)"), "sprinter", "hopper", "--starts", "2"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("bad.txt:1:6: expected 3 programs"));
  EXPECT_THAT(run.out, HasSubstr(" starts\nhopper: "));
  EXPECT_THAT(run.out, HasSubstr("not the standard one: objective=efficiency\n"));
  EXPECT_THAT(run_strider({"score", "sprinter", "--set", "legs=4"}).err,
              testing::EndsWith("there is no option \"legs\" here\n"));
}

TEST(ScoreCommand, WritesEachStepOfARunsBest) {
  const Scratch scratch;
  scratch.write("best.txt", "(R 0.4) (Y(N 2)) (R -7)");
  const Finished done = run_strider({"score", scratch / "", "--start", "0", "--seconds", "0.1",
                                     "--steps-out", scratch / "steps.csv", "--json"});
  const TableFile steps(scratch / "steps.csv");
  ASSERT_EQ(steps.rows().size(), 7);
  const auto cell = [&](std::size_t row, const char* name) {
    return steps.number(steps.rows()[row], steps.column(name));
  };
  EXPECT_NEAR(cell(0, "foot1.x"), std::sin(0.3), 1e-6);
  EXPECT_NEAR(cell(0, "body.y"), 0.105 + std::cos(0.3), 1e-6);
  EXPECT_EQ(cell(0, "foot1.contact"), 0);
  EXPECT_EQ(cell(3, "angle"), 0.4);
  EXPECT_EQ(cell(3, "push1"), cell(3, "foot2.y"));
  EXPECT_EQ(cell(3, "push2"), -1);
  EXPECT_EQ(cell(6, "distance"), done.number("score"));
}

TEST(ScoreCommand, ChecksItsOutputBeforeItScores) {
  const Scratch scratch;
  const std::string good = scratch.write("good.txt", "(R 0)(R 0)(R 0)");
  const Words endless{"score", "--starts", "1e6", "--seconds", "3600", good};
  EXPECT_THAT(run_strider(endless + Words{"--steps-out", good}).err, HasSubstr("it is an input"));
  EXPECT_EQ(read(good), "(R 0)(R 0)(R 0)");
}

}  // namespace
}  // namespace strider::test
