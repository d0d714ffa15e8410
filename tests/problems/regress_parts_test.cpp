// The interpreter, least squares and intervals, against plain arithmetic.

#include "gp/core/simd.hpp"
#include "gp/problems/regress/fitter.hpp"
#include "gp/problems/regress/language.hpp"
#include "gp/problems/regress/terms.hpp"
#include "gp/tree/generator.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

using namespace regress;

class RegressParts : public testing::Test {
 protected:
  RegressParts() {
    for (int row = 0; row < 300; ++row) {
      const double a = rng.uniform(-3, 3);
      const double b = rng.uniform(0.5, 4);
      rows.cells.insert(rows.cells.end(), {a, b, 7 + 2 * a * b - 3 * std::exp(-0.8 * b)});
    }
  }

  [[nodiscard]] Tree read(const std::string& text) const {
    return parse_formula({"f", text}, language);
  }

  [[nodiscard]] double plain(TreeView tree, std::span<const double> row) const {
    const Primitive& root = language[tree[0].primitive];
    if (tree.size() == 1) return is_constant(tree) ? tree[0].value : row[root.slot];
    const double a = plain(first_argument(tree), row);
    const double b = root.arguments.size() > 1 ? plain(second_argument(tree), row) : 0;
    return root.operation == Operation::divide ? a / b : root(a, b, 0);
  }

  [[nodiscard]] std::vector<double> predict(const Tree& tree) const {
    std::vector<double> values(rows.size());
    Blocks<double>(rows).predict(tree, values);
    return values;
  }

  Rng rng{1};
  Observations rows{3};
  PrimitiveSet language = make_language(
      Words{"a", "b"}, std::vector<PrimitiveId>{1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13});
  TreeGenerator generator{language};
};

TEST_F(RegressParts, FunctionsMatchTheStandardLibrary) {
  for (const char* text :
       {"exp(100*a)", "log(b)", "log(exp(90*a))", "sin(300*a)", "cos(300*a)", "tanh(9*a)", "b**1.7",
        "a**3", "a**-2", "b**a", "sqrt(abs(a))", "2-a/(3/b-a*a/7)"}) {
    const Tree tree = read(text);
    for (std::size_t i = 0; const double value : predict(tree)) {
      const double wanted = plain(tree, rows.row(i++));
      ASSERT_NEAR(value, wanted, 1e-14 * (std::abs(wanted) + (text[0] == 'e' ? 0 : 1))) << text;
    }
  }
  for (const char* text :
       {"log(-b)", "log(0*b)", "sqrt(-b)", "1/(a-a)", "exp(2000*b)", "(-b)**0.5"})
    EXPECT_FALSE(std::isfinite(predict(read(text))[0])) << text;
}

TEST_F(RegressParts, RandomTreesKeepTheirValuesThroughTextAndTidyingAndStayInTheirRanges) {
  const Domain domain(rows, 0);
  int bounded = 0;
  for (int i = 0; i < 400; ++i) {
    const Tree tree = generator.grow(0, 4, rng);
    const Interval range = domain.range_of(tree);
    if (!range.is_finite() || range.magnitude() > 1e4) continue;
    ++bounded;
    const std::string text = to_python(tree, language);
    for (const Tree& form : {tree, read(text), tidy(tree, language)}) {
      for (std::size_t row = 0; const double value : predict(form)) {
        ASSERT_NEAR(value, plain(tree, rows.row(row++)), 1e-7) << text;
        ASSERT_TRUE(range.low - 1e-7 <= value && value <= range.high + 1e-7) << text;
      }
    }
  }
  EXPECT_GT(bounded, 150);
  EXPECT_FALSE(domain.range_of(read("1/a")).is_finite());
}

TEST_F(RegressParts, NoErrorDependsOnTheVectorWidth) {
  const Fitter fitter(rows, {1000, true, 0});
  const VectorWidth widest = vector_width;
  for (int i = 0; i < 200; ++i) {
    Forest terms{generator.full(0, 3, rng), generator.full(0, 2, rng), read("a*b")};
    if (i % 2 == 0) terms.push_back(read("exp(-0.801*b)"));  // close enough for doubles
    const double error = fitter.error(terms);
    for (int width = 0; width <= static_cast<int>(widest); ++width) {
      vector_width = static_cast<VectorWidth>(width);
      EXPECT_EQ(fitter.error(terms), error);
    }
  }
}

TEST_F(RegressParts, RememberedMomentsAreThoseOfTheirOwnTermsAndTable) {
  const Forest pool{read("a"), read("a*b"), read("sin(2*a)"), read("sin(3*a)"), read("b*a")};
  for (int table = 0; table < 2; ++table) {
    Observations many{3};
    for (int cell = 0; cell < 3 * 1500; ++cell) many.cells.push_back(rng.uniform(-1, 1));
    const Blocks<double> blocks(many);
    for (int i = 0; i < 30; ++i) {
      const Forest terms{rng.pick(pool), rng.pick(pool)};
      const auto column = [&](std::size_t j, std::size_t row) {
        return j == 2 ? many.row(row)[2] - many.row(0)[2]
                      : plain(terms[j], many.row(row)) - plain(terms[j], many.row(0));
      };
      const std::size_t count = i % 2 == 0 ? 1500 : 1024;
      Moments moments;
      blocks.measure(terms, count, moments);
      for (const auto& [j, k] : {std::pair(1, 0), {1, 1}, {2, 0}, {2, 1}}) {
        double wanted = 0;
        for (std::size_t row = 0; row < count; ++row) wanted += column(j, row) * column(k, row);
        ASSERT_NEAR(moments.products[Moments::place(j, k)], wanted, 1e-9);
      }
    }
  }
}

TEST_F(RegressParts, TheErrorInTheSearchIsThatOfTheWeightedFormula) {
  const Fitter fitter(rows, {1000, false, 0});
  const Forest terms = terms_of(read("a + b + a*b*b + (a+b)*5"), language);
  EXPECT_EQ(terms.size(), 3);
  const double exact =
      mean_squared_error(predict(fitter.finished(terms, language)), rows.targets(), {});
  EXPECT_NEAR(fitter.error(terms), exact, 1e-4 * exact);
}

TEST_F(RegressParts, FitsWeightsAndConstantsAndDropsWhatDoesNotHelp) {
  const Fitter fitter(rows, {1000, false, 0});
  Forest terms = terms_of(read("a*b + exp(-0.5*b) + sin(a)"), language);
  fitter.drop_weakest(terms);
  EXPECT_EQ(terms, terms_of(read("a*b + exp(-0.5*b)"), language));
  EXPECT_EQ(to_python(fitter.finished(terms, language), language),
            "2 * a * b - 3 * exp(-0.8 * b) + 7");
}

TEST_F(RegressParts, ReadsBothNotations) {
  EXPECT_EQ(read("(+ (* (R 2) (a)) (**2 (b)))"), read("2*a + b^2"));
  EXPECT_EQ(to_python(read("(-2)**a - (a**2)**2"), language), "(-2)**a - (a**2)**2");
  EXPECT_THAT(input_error([&] { std::ignore = read("a + c"); }),
              HasSubstr("f:1:5: there is no variable \"c\""));
  EXPECT_THAT(input_error([&] { std::ignore = read("a + floor(b)"); }),
              HasSubstr("no function floor"));
}

}  // namespace
}  // namespace strider::test
