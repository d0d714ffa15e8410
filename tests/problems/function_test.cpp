#include <numbers>

#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

double value_at(const std::string& function, const std::string& x) {
  return cost_of(*load("function", function), x);
}

TEST(Function, StandardOnesHaveTheirKnownValues) {
  EXPECT_EQ(value_at("sphere:3", "1 2 3"), 14);
  EXPECT_NEAR(value_at("rosenbrock:2", "-1.2 1"), 24.2, 1e-12);
  EXPECT_NEAR(value_at("rastrigin:2", "1 0.5"), 21.25, 1e-12);
  EXPECT_NEAR(value_at("ackley:2", "1 1"), 3.6253849384, 1e-9);
  EXPECT_NEAR(value_at("griewank:2", "1 1"), 0.5897380912, 1e-9);
  EXPECT_NEAR(value_at("schwefel:2", "420.968746 420.968746"), 0, 1e-9);
  for (const char* name : {"sphere", "rastrigin", "ackley", "griewank"})
    EXPECT_EQ(value_at(name, "0 0"), 0) << name;
}

TEST(Function, RastriginAgreesWithTheStandardCosine) {
  const auto rastrigin = load("function", "rastrigin:1");
  for (int i = -512; i <= 512; ++i) {
    const double x = i / 100.0;
    EXPECT_NEAR(rastrigin->objective.cost(AnySolution::of(std::vector{x})),
                x * x + 10 - 10 * std::cos(2 * std::numbers::pi * x), 1e-13);
  }
}

TEST(Function, GradientsAgreeWithDifferences) {
  for (const char* input :
       {"sphere:3", "rosenbrock:3", "rastrigin:3", "ackley:3", "griewank:3", "schwefel:3",
        "random:3", "sin(x*y)/exp(z) - sqrt(abs(-x))^y + log(y)*tan(z) + cos(x)",
        "min(x,y)*max(y,z) + atan(x)*tanh(z) + floor(y)"}) {
    const auto problem = load("function", input);
    const std::vector<double> x{0.7, 1.3, -0.4};
    const std::vector<double> slope = problem->parameters.gradient(AnySolution::of(x));
    for (std::size_t i = 0; i < x.size(); ++i) {
      const auto shifted = [&](double by) {
        std::vector<double> there = x;
        there[i] += by;
        return problem->objective.cost(AnySolution::of(there));
      };
      EXPECT_NEAR(slope[i], (shifted(1e-6) - shifted(-1e-6)) / 2e-6, 1e-5) << input;
    }
  }
}

TEST(Formula, FollowsTheUsualPrecedence) {
  EXPECT_EQ(value_at("-x^2", "3"), -9);
  EXPECT_EQ(value_at("x ** 3 ^ 2", "2"), 512);
  EXPECT_EQ(value_at("8 - x - 1 + 12 / x / 2 * 2^-1", "2"), 6.5);
  EXPECT_EQ(value_at("1.5e1 * ( x + pi )", "0"), 15 * std::numbers::pi);
  EXPECT_EQ(value_at("x10 - 2*x2", "1 5"), 3);
  EXPECT_EQ(value_at("1/x", "0"), no_cost);
}

TEST(Formula, ErrorsNameThePlaceAndTheCause) {
  const std::map<std::string, std::string> cases{
      {"x +", "1:4: expected a number"},
      {"2x", "1:2: expected an operator"},
      {"(x + 1", "1:7: expected an operator such as *, or \")\""},
      {"1 + sinn(x)", "1:5: \"sinn\" is not one of the functions"},
      {"min(x)", "min takes 2 arguments"},
      {"x + sqrt", "1:5: \"sqrt\" is not a variable"},
      {"x + 1.2.3", "not a finite number"},
      {"x\u00B2", "is not a variable such as x, x1 or width"},
      {"1 + 2", "no variable"},
      {"rastrign:3", "the nearest is rastrigin"},
      {"sphere:0", "1:8"},
      {std::string(100'000, '('), "nested deeper"},
      {std::string(100'000, '-'), "nested deeper"}};
  for (const auto& example : cases)
    EXPECT_THAT(input_error([&] { load("function", example.first); }), HasSubstr(example.second));
}

TEST(Function, TheBoundsHold) {
  for (const std::string engine : {"de", "gradient", "hill", "ga"}) {
    const Finished run = solve("function x-y low=2 high=3 --evaluations 20000 --engine " + engine);
    EXPECT_THAT(run.numbers("solution"), testing::Pointwise(testing::DoubleNear(1e-6), {2, 3}))
        << engine;
  }
  expect_refusal(solve("function x low=3 high=2"), "must be below");
}

TEST(Function, SchwefelGoesBelowZeroBeyondItsUsualBounds) {
  // 418.9829 - x sin(sqrt(x)) is least near 717.07, where the sine's argument is near 8.5 pi.
  const Finished run = solve("function schwefel:1 low=0 high=800 --evaluations 20000");
  EXPECT_NEAR(run.number("value"), 418.9829 - 715.0747, 1e-2);
}

}  // namespace
}  // namespace strider::test
