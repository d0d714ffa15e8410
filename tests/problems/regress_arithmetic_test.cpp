// The evaluator against the C library, and printed figures against the printed text.

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "gp/core/simd.hpp"
#include "gp/problems/function/formula.hpp"
#include "gp/problems/regress/blocks.hpp"
#include "gp/problems/regress/language.hpp"
#include "tests/support/instances.hpp"

namespace strider::test {
namespace {

using Exact = long double;

/// Both signs of every power of two and of numbers between, and the ends of each method's range.
template <class Real>
std::vector<Real> all_magnitudes() {
  using Limits = std::numeric_limits<Real>;
  Rng rng(1);
  std::vector<Real> values{0, Limits::max(), Limits::infinity(), Limits::quiet_NaN()};
  for (int twos = Limits::min_exponent - Limits::digits; twos < Limits::max_exponent; ++twos) {
    values.push_back(std::ldexp(Real{1}, twos));
    for (int i = std::abs(twos) < 30 ? 20 : 1; i > 0; --i)
      values.push_back(std::ldexp(static_cast<Real>(rng.uniform(1, 2)), twos));
  }
  for (int i = 1; i < 800; ++i) {
    values.push_back(static_cast<Real>(i + rng.uniform()));
    values.push_back(static_cast<Real>(i * std::numbers::pi / 2));
    values.push_back(static_cast<Real>(1 + (i - 400) * Limits::epsilon()));
  }
  for (std::size_t i = values.size(); i-- > 0;) values.push_back(-values[i]);
  return values;
}

template <class Real>
class RegressArithmetic : public testing::Test {
 protected:
  using Limits = std::numeric_limits<Real>;

  /// `slack` is the error that is allowed beyond 4 epsilons of the result, in epsilons.
  void expect_like(const std::string& text, Exact (*exact)(Exact a, Exact b),
                   Exact (*slack)(Exact a, Exact result) = nullptr) {
    const Tree tree = regress::parse_formula({"f", text}, language_);
    const regress::Blocks<Real> blocks(rows_);
    const VectorWidth widest = vector_width;
    std::vector<std::vector<Real>> results;
    for (int width = 0; width <= static_cast<int>(widest); ++width) {
      vector_width = static_cast<VectorWidth>(width);
      blocks.predict(tree, results.emplace_back(rows_.size()));
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Exact a = rows_.row(i)[0];
      const Exact wanted = exact(a, rows_.row(i)[1]);
      const Exact allowed =
          Limits::epsilon() * (4 * std::abs(wanted) + (slack != nullptr ? slack(a, wanted) : 0)) +
          Limits::denorm_min();
      for (const std::vector<Real>& values : results) {
        const Real value = values[i];
        const bool is_near = value == static_cast<Real>(wanted) ||
                             (std::isfinite(wanted) && std::abs(value - wanted) <= allowed);
        ASSERT_TRUE(std::isnan(wanted) ? std::isnan(value) : is_near && value == results[0][i])
            << fmt::format("{} is {}, not {}, at a={}, b={}", text, value, wanted, a,
                           rows_.row(i)[1]);
      }
    }
  }

 private:
  static regress::Observations make_rows() {
    constexpr std::array<Real, 11> seconds{0, 1, -1, 2, 3, -17, 20, 0.5, -0.3, 1.7, 1e-20};
    Rng rng(2);
    regress::Observations rows{3};
    for (const Real a : all_magnitudes<Real>())
      rows.cells.insert(rows.cells.end(), {a, rng.pick(seconds), 0});
    for (const Real b : seconds) rows.cells.insert(rows.cells.end(), {0, b, 0});
    return rows;
  }

  regress::Observations rows_ = make_rows();
  PrimitiveSet language_ = regress::make_language(Words{"a", "b"}, {});
};

using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(RegressArithmetic, Precisions);

TYPED_TEST(RegressArithmetic, OperatorsMatchTheProcessors) {
  this->expect_like("a + b", [](Exact a, Exact b) { return a + b; });
  this->expect_like("a - b", [](Exact a, Exact b) { return a - b; });
  this->expect_like("a * b", [](Exact a, Exact b) { return a * b; });
  this->expect_like("a / b", [](Exact a, Exact b) { return a / b; });
  this->expect_like("3 / a", [](Exact a, Exact) { return 3 / a; });
  this->expect_like("a**2", [](Exact a, Exact) { return a * a; });
}

TYPED_TEST(RegressArithmetic, FunctionsMatchTheCLibrary) {
  this->expect_like("abs(a)", [](Exact a, Exact) { return std::abs(a); });
  this->expect_like("sqrt(a)", [](Exact a, Exact) { return std::sqrt(a); });
  this->expect_like("exp(a)", [](Exact a, Exact) { return std::exp(a); });
  this->expect_like("log(a)", [](Exact a, Exact) { return std::log(a); });
  this->expect_like("tanh(a)", [](Exact a, Exact) { return std::tanh(a); });
  this->expect_like("asin(a)", [](Exact a, Exact) { return std::asin(a); });
  // Right beside a zero, what counts is how well pi is known: to twice the digits of an argument.
  const auto near_zero = [](Exact a, Exact) {
    return std::numeric_limits<TypeParam>::epsilon() * std::min<Exact>(std::abs(a), 1e4);
  };
  this->expect_like("sin(a)", [](Exact a, Exact) { return std::sin(a); }, near_zero);
  this->expect_like("cos(a)", [](Exact a, Exact) { return std::cos(a); }, near_zero);
}

TYPED_TEST(RegressArithmetic, PowersMatchTheCLibrary) {
  // As much as an error in the exponent's last two bits makes.
  const auto by_exponent = [](Exact, Exact result) {
    return result == 0 ? 0 : 2 * std::abs(result * std::log(std::abs(result)));
  };
  this->expect_like("a**b", [](Exact a, Exact b) { return std::pow(a, b); }, by_exponent);
  this->expect_like("b**a", [](Exact a, Exact b) { return std::pow(b, a); }, by_exponent);
  this->expect_like("a**0", [](Exact, Exact) { return Exact{1}; });
  this->expect_like("a**3", [](Exact a, Exact) { return std::pow(a, 3); });
  this->expect_like("a**-3", [](Exact a, Exact) { return std::pow(a, -3); });
  this->expect_like("a**17", [](Exact a, Exact) { return std::pow(a, 17); }, by_exponent);
}

TEST(RegressFigures, KeepTheTanhOfATinyNumber) {
  const auto problem = load_text("regress", "x,y\n1e-20,1\n2e-20,2\n4e-20,4\n", {"held_out=0"});
  EXPECT_LT(cost_of(*problem, "1e20*tanh(x)"), 1e-30);
}

using Rows = std::vector<std::array<double, 3>>;

/// The mean squared error and R², one row and one operation at a time.
std::array<double, 2> plain_figures(const std::string& text,
                                    std::span<const Rows::value_type> rows) {
  const Formula formula = Formula::parse({"f", text}, Words{"a", "b"});
  const auto count = static_cast<double>(rows.size());
  double sum = 0;
  for (const auto& row : rows) sum += row[2];
  double errors = 0;
  double deviations = 0;
  for (const auto& row : rows) {
    errors += std::pow(formula.value(row) - row[2], 2);
    deviations += std::pow(sum / count - row[2], 2);
  }
  return {errors / count, 1 - errors / deviations};
}

TEST(RegressFigures, AreWhatPlainDoublesGiveForThePrintedText) {
  Rng rng(3);
  int compared = 0;
  for (int table = 0; table < 40; ++table) {
    const auto magnitude = [&] { return std::pow(10, rng.uniform(-1, 1) * (table % 2 * 27 + 3)); };
    const std::array units{magnitude(), magnitude(), magnitude()};
    const double offset = table % 5 == 0 ? 1e6 : 0;
    Rows rows(100);
    std::string text = "a,b,y\n";
    for (auto& row : rows) {
      const double a = rng.uniform(-2, 2);
      const double b = rng.uniform(1, 3);
      row = {(a + offset) * units[0], b * units[1], (a * b + rng.normal() / 9) * units[2]};
      text += fmt::format("{},{},{}\n", row[0], row[1], row[2]);
    }
    const auto problem = load_text("regress", text, {"training_rows=:70"});
    for (int draw = 0; draw < 25; ++draw) {
      AnySolution formula = problem->random(rng);
      for (int step = 0; step < draw; ++step) mutate(formula, *problem, rng);
      problem->presenter.finish(formula);
      const std::string printed = problem->presenter.print(formula);
      const auto [error, r2] = plain_figures(printed, std::span(rows).first(70));
      const auto [held_error, held_r2] = plain_figures(printed, std::span(rows).last(30));
      if (!std::isfinite(held_r2)) continue;
      const auto figures = problem->presenter.remarks(formula).figures;
      ASSERT_NEAR(problem->objective.cost(formula), error, 1e-13 * error) << printed;
      ASSERT_NEAR(figures[0].value, r2, 1e-13 * (2 - r2)) << printed;
      ASSERT_NEAR(figures[1].value, held_r2, 1e-13 * (2 - held_r2)) << printed;
      ASSERT_NEAR(figures[2].value, held_error, 1e-13 * held_error) << printed;
      ++compared;
    }
  }
  EXPECT_GT(compared, 900);
}

TEST(RegressFigures, OfAGivenFormulaAreThoseOfTheTextThatIsPrintedForIt) {
  const auto problem = load_text("regress", "x,y\n1,1\n2,2\n4,4\n", {"held_out=0"});
  AnySolution formula = problem->presenter.parse({"f", "x + (1e20 - 1e20)"});
  problem->presenter.finish(formula);
  EXPECT_EQ(problem->objective.cost(formula), cost_of(*problem, problem->presenter.print(formula)));
}

}  // namespace
}  // namespace strider::test
