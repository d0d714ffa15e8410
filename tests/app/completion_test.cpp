#include "tests/support/support.hpp"

namespace strider::test {
namespace {

std::string completions(const std::string& line) {
  return run_strider({"completion", "--line", line}).out;
}

TEST(Completion, OffersWhatMayComeNext) {
  EXPECT_EQ(completions("strider re"), "replay\nresume\nreport\n");
  EXPECT_EQ(completions("strider solve one"), "onemax\n");
  EXPECT_EQ(completions("strider list ann"), "anneal\n");
  EXPECT_EQ(completions("strider score a.txt --sta"), "--starts\n--start\n");
  EXPECT_EQ(completions("strider evolve --preset "), "classic\n");
}

TEST(Completion, KnowsTheProblemAndTheEngineOnTheLine) {
  EXPECT_EQ(completions("strider evolve --engine h"), "hybrid\nhill\n");
  EXPECT_EQ(completions("strider solve queens 8 --engine h"), "hill\n");
  EXPECT_EQ(completions("strider evolve --set terr"), "terrain=\nterrain_seed=\n");
  EXPECT_EQ(completions("strider solve queens 8 --set sched"), "");
  EXPECT_EQ(completions("strider solve queens 8 --engine anneal --set sched"), "schedule=\n");
}

TEST(Completion, LeavesFilesAndNonsenseToTheShell) {
  for (const char* line : {"strider replay ", "strider solve queens ", "strider nothing ",
                           "strider solve nothing --engine ", "strider evolve --out "})
    EXPECT_EQ(completions(line), "") << line;
}

}  // namespace
}  // namespace strider::test
