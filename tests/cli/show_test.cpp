#include "gp/core/text.hpp"
#include "sim/program_text.hpp"
#include "tests/support/pictures.hpp"

namespace strider::test {
namespace {

std::string infix(const std::string& program) {
  const Walker walker = parse_walker({"test", program + "(R 0)(R 0)"});
  const std::string text = program_text(walker.programs, {}, Notation::infix);
  return text.substr(8, text.find("\n\n") - 8);
}

TEST(Infix, NamesSensorsAndKeepsTheBracketsThatMatter) {
  EXPECT_EQ(infix("(*(+(X(N 0))(Y(N 1)))(V(N 2)))"), "(body.x + foot1.y) * foot2.vy");
  EXPECT_EQ(infix("(-(-(R 1)(R 2))(-(R 3)(R 4)))"), "1 - 2 - (3 - 4)");
  EXPECT_EQ(infix("(+(R 1)(-(*(R -2)(U(N 0)))(R 0.123456)))"), "1 - 2 * body.vx - 0.12346");
  EXPECT_EQ(infix("(/(*(R 1)(R 2))(*(R 3)(R 4)))"), "1 * 2 / (3 * 4)");
  EXPECT_EQ(infix("(*(R 1)(*(R 2)(R 3)))"), "1 * 2 * 3");
  EXPECT_EQ(infix("(*(R 1)(*(/(R 2)(R 3))(R 4)))"), "1 * (2 / 3 * 4)");
  EXPECT_EQ(infix("(+(I(<(+(R 1)(R 2))(R 3))(R 4)(I(B true)(R 5)(R 6)))(R 7))"),
            "(if 1 + 2 < 3 then 4 else if true then 5 else 6) + 7");
}

TEST(Infix, GivesEachTermOfALongSumALine) {
  std::string sum = "(R 1)";
  std::string lines = "  1";
  for (int i = 0; i < 8; ++i) {
    sum.insert(0, "(+").append("(*(R 2)(U(N 1))))");
    lines += "\n  + 2 * foot1.vx";
  }
  EXPECT_EQ(infix(sum), lines);
}

TEST(ShowCommand, PrintsAGraphThatGraphvizReads) {
  const Scratch scratch;
  const std::string walker = scratch.write("a.txt", "(I(B true)(X(N 1))(R 2))(R 0)(R 0)");
  const std::string graph =
      scratch.write("a.dot", run_strider({"show", walker, "--as", "dot"}).out);
  const Finished dot = run_program({"dot", "-Tplain", graph});
  EXPECT_EQ(dot.err, "");
  const auto lines = split(dot.out, "\n");
  EXPECT_EQ(std::ranges::count_if(lines, [](auto line) { return line.starts_with("edge "); }), 6);
  EXPECT_THAT(dot.out, HasSubstr("\"foot1.x\""));
}

TEST(ShowCommand, ASimplifiedWalkerIsAFileThatScoresTheSame) {
  const Scratch scratch;
  const std::string walker = scratch.write(
      "a.txt", "(I(B true)(+(R 0.25)(R 0.5))(X(N 1)))(U(N 0))(R 0)\n===\nSeconds: 0.5\n");
  const Finished shown = run_strider({"show", walker, "--simplify"});
  EXPECT_THAT(shown.err, HasSubstr("before: 10 nodes, "));
  EXPECT_THAT(shown.err, HasSubstr("after:  4 nodes, "));
  EXPECT_EQ(
      run_strider({"score", scratch.write("b.txt", shown.out), "--json"}).numbers("distances"),
      run_strider({"score", walker, "--json"}).numbers("distances"));
}

TEST(ShowCommand, PruningDropsWhatSimplifyingMustKeep) {
  const Scratch scratch;
  const std::string walker = scratch.write(
      "a.txt", "(I(>(Y(N 0))(R 50))(V(N 1))(R 0.5))(R 0.2)(R 0)\n===\nSeconds: 0.5\n");
  EXPECT_THAT(run_strider({"show", walker, "--simplify", "--as", "infix"}).out, HasSubstr("if "));
  EXPECT_THAT(run_strider({"show", walker, "--prune", "--as", "infix"}).out,
              testing::AllOf(HasSubstr("angle = "), testing::Not(HasSubstr("if "))));
}

}  // namespace
}  // namespace strider::test
