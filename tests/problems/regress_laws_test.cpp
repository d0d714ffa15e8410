// Finding laws, and writing them as a person would.

#include <fmt/format.h>

#include <cmath>

#include "gp/problems/regress/algebra.hpp"
#include "gp/problems/regress/judge.hpp"
#include "gp/problems/regress/language.hpp"
#include "gp/tree/breeder.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

using regress::Domain;
using regress::Observations;

/// a and b are positive, and c has both signs.
Observations abc_rows(Rng& rng) {
  Observations rows{4};
  for (int i = 0; i < 20; ++i)
    rows.cells.append_range(
        std::array{rng.uniform(1, 3), rng.uniform(4, 9), rng.uniform(-2, 2), 0.0});
  return rows;
}

const PrimitiveSet& abc_language() {
  static const PrimitiveSet language = regress::make_language(
      Words{"a", "b", "c"}, std::vector<PrimitiveId>{1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13});
  return language;
}

TEST(Algebra, WritesWhatAPersonWould) {
  Rng rng{Stream(1)};
  const Domain domain(abc_rows(rng), 0.1);
  for (const auto& [typed, neat] : std::vector<std::pair<std::string, std::string>>{
           {"a / b / b", "a / b**2"},
           {"-1 * c", "-c"},
           {"2 * a * (-4 / b)**2", "32 * a / b**2"},
           {"3 * a * b**4 - 3 * a * c**4", "3 * a * (b**4 - c**4)"},
           {"sqrt(a) * sqrt(4 * b)", "2 * sqrt(a * b)"},
           {"sqrt(1 / (1 - c**2))", "1 / sqrt(1 - c**2)"},
           {"sqrt(c + b**2 * (a**2 / b**2 + 1))", "sqrt(c + a**2 + b**2)"},
           {"asin(-c / 4)", "-asin(0.25 * c)"},
           {"sqrt(c**2)", "sqrt(c**2)"},
           {"exp(a) * exp(2 * c)", "exp(a + 2 * c)"},
           {"sin(-2 * c) + c - c", "-sin(2 * c)"}}) {
    const Tree tree = regress::parse_formula({"test", typed}, abc_language());
    EXPECT_EQ(regress::to_python(factored(tree, domain), abc_language()), neat);
  }
}

TEST(Algebra, KeepsAFormulasValues) {
  Rng rng{Stream(2)};
  const Observations rows = abc_rows(rng);
  const Domain domain(rows, 0.1);
  const regress::Judge judge(rows);
  Options options;
  const Breeder breeder(abc_language(), {0}, BreederSettings::read(options));
  int compared = 0;
  for (int i = 0; i < 1500; ++i) {
    const Tree tree = breeder.random(rng)[0];
    if (!(domain.range_of(tree).magnitude() < 1e4)) continue;
    const std::vector<double> wanted = judge.predict(tree);
    for (const Tree& form : {normalised(tree, domain), factored(tree, domain)}) {
      const std::vector<double> values = judge.predict(form);
      for (std::size_t row = 0; row < values.size(); ++row, ++compared) {
        ASSERT_NEAR(values[row], wanted[row], 1e-6 * (1 + std::abs(wanted[row])))
            << regress::to_python(tree, abc_language()) << " became "
            << regress::to_python(form, abc_language());
      }
    }
  }
  EXPECT_GT(compared, 10'000);
}

/// The answer for a law of three inputs from 1 to 3, with noise as a share of each value.
std::string answer_for(const std::function<double(double, double, double)>& law, double noise) {
  const Scratch scratch;
  Rng rng{Stream(4)};
  std::string table = "m,v,c,y\n";
  for (int i = 0; i < 600; ++i) {
    const std::array x{rng.uniform(1, 3), rng.uniform(1, 3), rng.uniform(1, 3)};
    table += fmt::format("{},{},{},{}\n", x[0], x[1], x[2],
                         law(x[0], x[1], x[2]) * (1 + noise * rng.normal()));
  }
  return solve("regress " + scratch.write("a.csv", table) + " --generations 30").text("solution");
}

TEST(Laws, ANestedOneIsFound) {
  EXPECT_EQ(answer_for(
                [](double m, double v, double c) { return m / std::sqrt(1 + v * v / (c * c)); }, 0),
            "m / sqrt(v**2 / c**2 + 1)");
}

TEST(Laws, AFunctionOfASumIsFound) {
  EXPECT_THAT(answer_for([](double m, double v, double c) { return std::hypot(m, v, c); }, 0),
              testing::MatchesRegex(R"(sqrt\([mvc]\*\*2 \+ [mvc]\*\*2 \+ [mvc]\*\*2\))"));
  EXPECT_EQ(answer_for([](double m, double v, double /*c*/) { return std::asin(m * v / 10); }, 0),
            "asin(0.1 * m * v)");
}

TEST(Laws, AThirdIsWrittenAsADivision) {
  EXPECT_EQ(answer_for([](double m, double v, double /*c*/) { return m * v * v / 3; }, 0),
            "m * v**2 / 3");
  EXPECT_EQ(answer_for([](double m, double /*v*/, double c) { return 2 * m / (3 * c); }, 0),
            "2 * m / (3 * c)");
}

TEST(Laws, AreStoredWithTheNumbersOfFormatOne) {
  const Forest trees{regress::parse_formula({"test", "asin(a) + abs(c)"}, abc_language())};
  const Forest stored = regress::stored(trees);
  EXPECT_EQ(stored[0][2].primitive, 14);  // the first input
  EXPECT_EQ(stored[0][3].primitive, 13);
  EXPECT_EQ(regress::restored(stored), trees);
}

TEST(Laws, NoiseLeavesNoClutter) {
  EXPECT_THAT(answer_for([](double m, double v, double c) { return 8.314 * m * v / c; }, 0.01),
              testing::MatchesRegex(R"(8\.3[012][0-9]? \* m \* v / c)"));
  EXPECT_EQ(answer_for([](double m, double v, double /*c*/) { return m * v * v / 2; }, 0.01),
            "0.5 * m * v**2");
}

}  // namespace
}  // namespace strider::test
