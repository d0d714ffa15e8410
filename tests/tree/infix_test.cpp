#include <ranges>

#include "gp/problems/tree_problem.hpp"
#include "gp/tree/changes.hpp"
#include "gp/tree/infix_printer.hpp"
#include "gp/tree/printer.hpp"
#include "sim/program_text.hpp"
#include "tests/support/support.hpp"
#include "tests/tree/fixtures.hpp"

namespace strider::test {
namespace {

std::string sexpr_of(const std::string& formulas) {
  return to_sexpr(parse_walker({"w.txt", formulas}).programs, walker_language());
}

TEST(Formulas, ThatArePrintedGiveTheSameOutputsWhenRead) {
  const Breeder breeder = walker_breeder();
  Rng rng{Stream(5)};
  for (int i = 0; i < 300; ++i) {
    Forest programs = breeder.random(rng);
    for (Node& node : programs | std::views::join) {
      if (node.primitive == 0) node.value = std::round(4 * node.value) / 4;  // five digits will do
    }
    const std::string text = program_text(programs, {}, Notation::infix);
    const Forest read = parse_walker({"w.txt", text}).programs;
    Sensors sensors;
    for (double& value : sensors) value = rng.normal();
    for (std::size_t tree = 0; tree < programs.size(); ++tree) {
      const double wanted = walk(programs[tree], sensors);
      ASSERT_NEAR(walk(read[tree], sensors), wanted, 1e-6 * (1 + std::abs(wanted))) << text;
    }
  }
}

TEST(Formulas, KeepAWalkersBodyAndItsScore) {
  const Scratch scratch;
  const std::string file =
      scratch.write("worm.txt", run_strider({"show", "worm", "--as", "infix"}).out);
  const auto score = [](const std::string& walker) {
    return run_strider({"score", walker, "--starts", "2", "--json"}).number("score");
  };
  EXPECT_EQ(score(file), score("worm"));
}

TEST(Formulas, AreReadAsStudentsTypeThem) {
  EXPECT_EQ(sexpr_of("My walker\r\nPush2 = \u22121 ; a note\r\nangle=2×Body.X-1e-3\r\n"
                     "push1 = if foot1.y < .5 then -foot2.vx else (1 + 2) / 4\r\n"),
            "(-(*(R 2)(X(N 0)))(R 0.001))\n"
            "(I(<(Y(N 1))(R 0.5))(*(R -1)(U(N 2)))(/(+(R 1)(R 2))(R 4)))\n(R -1)\n");
  EXPECT_EQ(sexpr_of("score = 65\n(R 1)\n(R 2)\n(R 3)"), "(R 1)\n(R 2)\n(R 3)\n") << "a title";
  EXPECT_EQ(sexpr_of("gen=3\n(\u2212 ; a note\n (R 1) (R 0)) (R 2) (R 3)"),
            "(-(R 1)(R 0))\n(R 2)\n(R 3)\n");
  EXPECT_EQ(sexpr_of("(class 9b)\nangle = 1\npush1 = 2\npush2 = 3"), "(R 1)\n(R 2)\n(R 3)\n");
  EXPECT_EQ(
      parse_walker({"w.txt", "angle = 0\npush1 = 0\npush2 = 0\n===\nGravity: 5"}).physics.gravity,
      5);
}

TEST(Formulas, ErrorsNameThePlaceAndTheCause) {
  const std::string rest = "\npush1 = 0\npush2 = 0";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"angle = fot1.x" + rest,
            "w.txt:1:9: there is no name \"fot1.x\"; the nearest is foot1.x"},
           {"angle = 2 body.x" + rest, "1:11: expected an operator"},
           {"angle = 2body.x" + rest, "a product needs a *"},
           {"angle = 0,5" + rest, "decimal comma"},
           {"angle = (1 + 2" + rest, "2:1: expected an operator such as *, or \")\""},
           {"angle = body.x < 1" + rest, "this is a bool, and a real belongs here"},
           {"angle = if 1 <= 2 then 1 else 2" + rest, "no \"<=\""},
           {"angel = 1" + rest, "they are angle, push1, push2"},
           {"push1 = 1" + rest, "is given twice"},
           {"angle = 1\npush2 = 0", "no formula for push1"},
           {"angle = " + std::string(2000, '(') + rest, "limit of 1000"},
           {"(* 2 (R 1))(R 0)(R 0)", "write (R 2)"},
           {"(X 1)(R 0)(R 0)", "write (N 1)"}})
    EXPECT_THAT(input_error([&] { sexpr_of(text); }), HasSubstr(cause));
}

TEST(Formulas, ServeAUsersOwnLanguage) {
  Options options;
  const TreeProblem problem(
      {.types = {"real"},
       .primitives = {{"R", Operation::real, 0},
                      {"pole-angle", Operation::input, 0},
                      {"plus", Operation::add, 0, {0, 0}},
                      {"*", Operation::multiply, 0, {0, 0}},
                      {"max",
                       Operation::call,
                       0,
                       {0, 0},
                       0,
                       0,
                       [](double a, double b, double) { return std::max(a, b); }}},
       .inputs = 1},
      {0}, BreederSettings::read(options));
  const std::string sexpr = "(*(plus(pole-angle)(R -2))(max(R 1)(pole-angle)))\n";
  const Forest trees = problem.parse({"a", sexpr});
  EXPECT_EQ(problem.parse({"a", to_infix(trees, {problem.language()})}), trees);
  EXPECT_EQ(problem.parse({"a", "(pole-angle + -2) * max(1,pole-angle)"}), trees);
}

TEST(Changes, NameTermsAndCountConstants) {
  const BodyWords words(Physics().anatomy());
  const auto change = [&](const std::string& before, const std::string& after) {
    const auto programs = [](const std::string& angle) {
      return parse_walker({"w.txt", "push1 = 0\npush2 = 0\nangle = " + angle}).programs;
    };
    return describe_changes(programs(before), programs(after), words.vocabulary());
  };
  EXPECT_EQ(change("1 + 2 * body.x", "3 * body.x + 1 + foot1.y"),
            "angle: gains foot1.y; 1 constant");
  EXPECT_EQ(change("1 + 2 * foot1.x", "1 + 2 * foot2.x"), "angle: foot1.x → foot2.x");
  EXPECT_EQ(change("body.x + 1", "1 + body.x"), "nothing");
}

}  // namespace
}  // namespace strider::test
