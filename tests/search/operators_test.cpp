// Lexicase selection and non-dominated sorting, against their definitions.

#include <numeric>

#include "gp/operators/lexicase.hpp"
#include "gp/operators/nondominated.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

std::vector<double> lexicase_shares(const std::vector<std::vector<double>>& errors) {
  constexpr int draws = 40'000;
  std::vector<Individual> population(errors.size());
  for (std::size_t i = 0; i < errors.size(); ++i) population[i].errors = errors[i];
  const Lexicase lexicase(population);
  Rng rng(1);
  std::vector<double> shares(errors.size());
  for (int i = 0; i < draws; ++i) shares[&lexicase.pick(rng) - population.data()] += 1.0 / draws;
  return shares;
}

TEST(Lexicase, GivesEachMemberItsShareOfAllOrdersOfTheCases) {
  const std::vector<std::vector<double>> errors{{0, 1, 1, 1}, {1, 0, 0, 1}, {1, 0, 1, 0},
                                                {1, 0, 0, 1}, {1, 1, 0, 1}, {1, 1, 1, 1}};
  std::vector<double> expected(errors.size());
  std::array order{0, 1, 2, 3};
  do {
    std::vector<std::size_t> left{0, 1, 2, 3, 4, 5};
    for (const int test : order) {
      const auto passes = [&](std::size_t i) { return errors[i][test] == 0; };
      if (std::ranges::any_of(left, passes)) std::erase_if(left, std::not_fn(passes));
    }
    for (const std::size_t i : left) expected[i] += 1.0 / 24 / static_cast<double>(left.size());
  } while (std::ranges::next_permutation(order).found);
  EXPECT_THAT(lexicase_shares(errors), testing::Pointwise(testing::DoubleNear(0.01), expected));
}

TEST(Lexicase, TakesRealErrorsWithinTheirMedianDeviationForEqual) {
  // The median is 5, and the deviations from it have the median 3.
  EXPECT_THAT(lexicase_shares({{0}, {2}, {5}, {6}, {9}}),
              testing::Pointwise(testing::DoubleNear(0.01), {0.5, 0.5, 0.0, 0.0, 0.0}));
}

TEST(Lexicase, ACircuitsErrorsAreItsWrongCases) {
  for (const char* inputs : {"6", "20"}) {
    const auto problem = load("multiplexer", inputs);
    Rng rng(1);
    const AnySolution circuit = problem->random(rng);
    Evaluation evaluation{&circuit, {.wants_errors = true}};
    problem->objective.evaluate({&evaluation, 1});
    EXPECT_EQ(std::ranges::fold_left(evaluation.outcome.errors, 0.0, std::plus()),
              evaluation.outcome.cost - problem->objective.lowest_cost());
  }
}

TEST(Lexicase, RunsWhereThereAreCases) {
  const std::string ga = " --engine ga selection=lexicase ";
  EXPECT_EQ(solve("multiplexer 6" + ga + "--evaluations 50000").text("stop"), "optimum");
  const std::string walker = "walker seconds=0.5 population=12 --generations 3" + ga;
  EXPECT_EQ(solve(walker + "--threads 1").json("solution"),
            solve(walker + "--threads 3").json("solution"));
  expect_refusal(solve("onemax 8" + ga), "lexicase needs an error for each case");
}

bool dominates_or_equals(const Individual& a, const Individual& b) {
  if (a.violation != b.violation) return a.violation < b.violation;
  return a.solution.as<int>() <= b.solution.as<int>() && a.cost <= b.cost &&
         std::ranges::equal(a.objectives, b.objectives, std::less_equal());
}

TEST(NonDominatedSorting, PeelsTheLayersThatComparingAllPairsGives) {
  AnyProblem problem;
  problem.descriptors.size = [](const AnySolution& solution) { return solution.as<int>(); };
  Rng rng(1);
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<Individual> all;
    std::vector<std::size_t> left;
    for (std::size_t i = 0; i < 50; ++i) {
      Individual& one = all.emplace_back(AnySolution::of(rng.below(6)), rng.below(6));
      one.violation = rng.chance(0.2) ? rng.below(3) : 0;
      for (int k = 0; k < trial % 3; ++k) one.objectives.push_back(rng.below(4));
      const auto is_equal = [&](std::size_t j) {
        return dominates_or_equals(all[j], one) && dominates_or_equals(one, all[j]);
      };
      if (std::ranges::none_of(left, is_equal)) left.push_back(i);
    }
    for (const std::vector<std::size_t>& layer : pareto_layers(all, problem)) {
      std::vector<std::size_t> expected = left;
      std::erase_if(expected, [&](std::size_t i) {
        return std::ranges::any_of(
            left, [&](std::size_t j) { return j != i && dominates_or_equals(all[j], all[i]); });
      });
      ASSERT_THAT(layer, testing::UnorderedElementsAreArray(expected));
      std::erase_if(left, [&](std::size_t i) { return std::ranges::contains(layer, i); });
    }
    EXPECT_THAT(left, testing::IsEmpty());
  }
}

}  // namespace
}  // namespace strider::test
