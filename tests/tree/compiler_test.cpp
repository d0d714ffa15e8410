#include "gp/tree/code.hpp"
#include "gp/tree/printer.hpp"
#include "gp/tree/simplifier.hpp"
#include "tests/support/support.hpp"
#include "tests/tree/fixtures.hpp"

namespace strider::test {
namespace {

TEST(Compiler, CodeAndSimplifiedTreesAgreeWithAPlainTreeWalk) {
  const Breeder breeder = walker_breeder();
  Rng rng(3);
  int not_finite = 0;
  for (int i = 0; i < 600; ++i) {
    const Forest forest = awkward_forest(breeder, rng);
    const Forest simpler = simplify(forest, walker_language());
    const Code code = compile(forest, walker_language());
    Machine machine(code);
    for (int run = 0; run < 5; ++run) {
      const Sensors sensors = awkward_sensors(rng);
      machine.run(sensors);
      for (std::size_t tree = 0; tree < forest.size(); ++tree) {
        const double expected = walk(forest[tree], sensors);
        not_finite += std::isfinite(expected) ? 0 : 1;
        ASSERT_PRED2(same_value, machine.output(tree), expected)
            << to_sexpr(forest[tree], walker_language());
        ASSERT_PRED2(same_value, walk(simpler[tree], sensors), expected)
            << to_sexpr(forest[tree], walker_language());
      }
    }
  }
  EXPECT_GT(not_finite, 500);
}

TEST(Compiler, LongCodeInItsOwnOrderAgreesWithAPlainTreeWalk) {
  const TreeGenerator generator(walker_language());
  Rng rng(5);
  Forest forest(200);
  std::ranges::generate(forest, [&] { return generator.full(real_type, 6, rng); });
  const Code code = compile(forest, walker_language());
  ASSERT_GT(code.instructions.size(), 5000);
  Machine machine(code);
  for (int run = 0; run < 5; ++run) {
    const Sensors sensors = awkward_sensors(rng);
    machine.run(sensors);
    for (std::size_t tree = 0; tree < forest.size(); ++tree)
      ASSERT_PRED2(same_value, machine.output(tree), walk(forest[tree], sensors));
  }
}

std::size_t instructions(const std::string& text) {
  return compile({parse_real_tree(text)}, walker_language()).instructions.size();
}

TEST(Compiler, FoldsConstants) { EXPECT_EQ(instructions("(+(*(R 2)(R 3))(/(R 1)(R 0)))"), 0); }

TEST(Compiler, DropsDeadBranches) {
  EXPECT_EQ(instructions("(I(<(R 1)(R 2))(X(N 0))(*(U(N 1))(V(N 1))))"), 0);
}

TEST(Compiler, SharesRepeatedSubexpressions) {
  EXPECT_EQ(instructions("(/(-(X(N 0))(Y(N 1)))(-(X(N 0))(Y(N 1))))"), 2);
}

TEST(Simplifier, RemovesWhatCannotMatterAndNothingElse) {
  const auto simplified = [](const std::string& text) {
    return to_sexpr(simplify(parse_real_tree(text), walker_language()), walker_language());
  };
  EXPECT_EQ(simplified("(I(B false)(X(N 0))(*(+(R 0.5)(R 0.5))(+(Y(N 1))(R 0))))"), "(Y(N 1))");
  EXPECT_EQ(simplified("(*(R 0)(X(N 0)))"), "(*(R 0)(X(N 0)))");
  EXPECT_EQ(simplified("(*(R 1e+308)(R 10))"), "(*(R 1e+308)(R 10))");
}

}  // namespace
}  // namespace strider::test
