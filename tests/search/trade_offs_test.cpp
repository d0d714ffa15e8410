// Several objectives: sorting, thinning, hypervolume, and the engines on fronts that are known.

#include <algorithm>
#include <numbers>
#include <numeric>
#include <set>

#include "gp/app/job.hpp"
#include "gp/operators/crowding.hpp"
#include "gp/operators/hypervolume.hpp"
#include "gp/operators/nondominated.hpp"
#include "gp/problems/space/space.hpp"
#include "gp/search/make_entry.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

using CostList = std::vector<double>;

std::vector<CostList> points_on_a_grid(std::size_t count, std::size_t objectives, Rng& rng) {
  std::vector points(count, CostList(objectives));
  for (CostList& point : points) std::ranges::generate(point, [&] { return rng.below(6); });
  return points;
}

std::vector<Individual> members_at(const std::vector<CostList>& points) {
  std::vector<Individual> members;
  for (const CostList& point : points)
    members.emplace_back(AnySolution(), point[0]).objectives = {point.begin() + 1, point.end()};
  return members;
}

bool is_nowhere_worse(const CostList& a, const CostList& b) {
  return std::ranges::equal(a, b, std::less_equal());
}

TEST(Hypervolume, IsTheCountOfDominatedCells) {
  Rng rng(1);
  for (std::size_t objectives = 2; objectives <= 5; ++objectives) {
    for (int trial = 0; trial < 5; ++trial) {
      const auto points = points_on_a_grid(12, objectives, rng);
      int cells = 0;
      for (int code = 0; code < std::pow(5, objectives); ++code) {
        CostList cell;
        for (int rest = code; cell.size() < objectives; rest /= 5) cell.push_back(rest % 5);
        cells += std::ranges::any_of(
                     points, [&](const CostList& point) { return is_nowhere_worse(point, cell); })
                     ? 1
                     : 0;
      }
      EXPECT_EQ(hypervolume(points, CostList(objectives, 5)), cells);
    }
  }
}

TEST(TradeOffs, LayersFollowTheDefinitionOfDominance) {
  Rng rng(2);
  const AnyProblem sizeless;
  for (const std::size_t objectives : {2, 3}) {
    const auto points = points_on_a_grid(80, objectives, rng);
    std::set left(points.begin(), points.end());
    for (const std::vector<std::size_t>& layer : pareto_layers(members_at(points), sizeless)) {
      std::set<CostList> wanted;
      for (const CostList& point : left) {
        if (std::ranges::count_if(
                left, [&](const CostList& other) { return is_nowhere_worse(other, point); }) == 1)
          wanted.insert(point);
      }
      ASSERT_EQ(layer.size(), wanted.size());
      for (const std::size_t i : layer) {
        EXPECT_TRUE(wanted.contains(points[i]));
        left.erase(points[i]);
      }
    }
    EXPECT_TRUE(left.empty());
  }
}

TEST(TradeOffs, ThinningKeepsOneOfEachCluster) {
  std::vector<CostList> points;
  for (const double x : {0.0, 0.01, 0.02, 0.49, 0.5, 0.51, 0.98, 0.99, 1.0})
    points.push_back({x, 1 - x});
  std::vector<std::size_t> layer(points.size());
  std::ranges::iota(layer, 0);
  for (const auto thin : {thin_by_crowding, thin_by_shifted_distance}) {
    std::vector<std::size_t> clusters = thin(members_at(points), layer, 3);
    for (std::size_t& i : clusters) i /= 3;
    EXPECT_THAT(clusters, testing::UnorderedElementsAre(0, 1, 2));
  }
}

TEST(TradeOffs, StandardProblemsHaveTheirKnownValues) {
  // From pymoo 0.6, at x = (0.3, 0.6, 0.1, 0.8).
  for (const auto& [name, wanted] :
       std::map<std::string, CostList>{{"zdt1", {0.3, 4.2154767}},
                                       {"zdt2", {0.3, 5.4836364}},
                                       {"zdt3", {0.3, 4.2154767}},
                                       {"zdt4", {0.3, 30.7298537}},
                                       {"zdt6", {0.9875789, 8.4542367}},
                                       {"dtlz1", {2.34, 1.56, 9.1}},
                                       {"dtlz2", {0.6546506, 0.9010493, 0.5674881}},
                                       {"dtlz3", {13.6167329, 18.7418249, 11.803753}},
                                       {"dtlz4", {1.25, 0, 0}},
                                       {"dtlz5", {0.7624199, 0.8118948, 0.5674881}},
                                       {"dtlz6", {1.5627285, 1.9129262, 1.2585802}},
                                       {"dtlz7", {0.3, 0.6, 17.5099661}}}) {
    const Outcome outcome = load("function", name + ":4")
                                ->objective.outcome(AnySolution::of(CostList{0.3, 0.6, 0.1, 0.8}));
    CostList costs{outcome.cost};
    costs.append_range(outcome.objectives);
    EXPECT_THAT(costs, testing::Pointwise(testing::DoubleNear(1e-6), wanted)) << name;
  }
  // Where its sine is 1 and g is 1, by hand: 1 - sqrt(0.25) - 0.25.
  EXPECT_NEAR(load("function", "zdt3:2")
                  ->objective.outcome(AnySolution::of(CostList{0.25, 0}))
                  .objectives.at(0),
              0.25, 1e-9);
}

TEST(TradeOffs, TheEnginesComeNearTheTrueFronts) {
  // The areas above 1 - sqrt(x), and outside an eighth of the unit ball.
  const Finished two = solve("function zdt1:30 --generations 250");
  EXPECT_EQ(two.text("engine"), "nsga2");
  EXPECT_NEAR(two.number("hypervolume"), 1.21 - 1.0 / 3 - 0.005, 0.005);
  const Finished three = solve("function dtlz2 --generations 100");
  EXPECT_EQ(three.text("engine"), "sde");
  EXPECT_NEAR(three.number("hypervolume"), 1.331 - std::numbers::pi / 6 - 0.04, 0.04);
}

TEST(TradeOffs, TypedFormulasTakeWordsConstraintsAndBounds) {
  const Scratch scratch;
  const std::string input =
      "width^2; (width - 2)^2 + depth; depth + width >= 1; 0 <= depth <= 3; -1 <= width <= 5";
  const Finished run = run_strider({"solve", "function", input, "--generations", "150", "--seed",
                                    "1", "--json", "--out", scratch / "run"});
  for (int i = 0; i < 100; i += 9) {
    const CostList x = run.numbers("front/" + std::to_string(i) + "/solution");  // depth, width
    EXPECT_NEAR(x[0], std::max(1 - x[1], 0.0), 0.1);
    EXPECT_GE(x[0] + x[1], 1);
    EXPECT_NEAR(run.numbers("front/" + std::to_string(i) + "/costs")[0], x[1] * x[1], 1e-12);
  }
  EXPECT_THAT(read(scratch / "run/front.csv"),
              testing::StartsWith("width^2,(width - 2)^2 + depth,solution"));
  EXPECT_THAT(read(scratch / "run/front.svg"), HasSubstr("<svg"));
  ASSERT_EQ(run_strider({"report", scratch / "run", "--out", scratch / "a.html"}).status, 0);
  EXPECT_THAT(read(scratch / "a.html"), HasSubstr("None of these 100 solutions"));
}

TEST(TradeOffs, AGenerationThatTheBudgetCutsShortJoinsTheFront) {
  // No solution of these two objectives dominates another.
  for (const int budget : {60, 190}) {
    const Finished run = solve("function x;0-x mutation=1 --evaluations " + std::to_string(budget));
    EXPECT_EQ(run.numbers(budget == 60 ? "front/59/costs" : "front/150/costs").size(), 2);
    EXPECT_EQ(run.number("value"), run.number("front/0/costs/0"));
  }
}

TEST(TradeOffs, OneObjectiveWithAConstraintHasItsKnownMinimum) {
  const Finished run = run_strider({"solve", "function", "x + y; x^2 + y^2 <= 2", "--evaluations",
                                    "60000", "--seed", "1", "--json"});
  EXPECT_NEAR(run.number("value"), -2, 1e-4);
}

TEST(TradeOffs, WhatCannotBeMeantIsRefused) {
  for (const auto& [input, message] :
       std::map<std::string, std::string>{{"x; y <= ", "1:8: expected a number"},
                                          {"x <= 1", "nothing to minimise"},
                                          {"x; x >= 20", "x would run from 20 to 10"},
                                          {"x + y + xy", "a product needs its *"},
                                          {"sinx + 1", "sin needs brackets"},
                                          {"zdt5", "there are zdt1 to zdt4"},
                                          {"dtlz2:2", "a number of variables"}})
    EXPECT_THAT(input_error([&] { load("function", input); }), HasSubstr(message)) << input;
  expect_refusal(solve("function zdt1 --engine de"), "these do: nsga2, sde");
  expect_refusal(solve("function sphere --engine nsga2"), "nsga2 does not fit");
  expect_refusal(solve("function zdt1 reference=1,1,1"), "3 numbers, for 2 objectives");
  expect_refusal(solve("function zdt1 --target 0"), "no one value");
}

struct Cantilever : Space {
  Cantilever() : Space({Variable::integer("layers", 1, 9)}) {}

  [[nodiscard]] std::array<double, 2> costs(const Solution& x) const {
    const auto layers = static_cast<double>(integer(x, "layers"));
    return {layers, 1 / layers};
  }
  [[nodiscard]] double violation(const Solution& x) const {
    return static_cast<double>(integer(x, "layers") - 6);
  }
};

TEST(TradeOffs, AProblemOfOnesOwnGivesCostsAndAViolation) {
  Registry registry;
  registry.problems.push_back(make_entry<Cantilever>({.name = "beam"}));
  Request request{"beam"};
  request.options.give("generations=5");
  CostList found;
  for (const Individual& member : Job::from(registry, request).run().front)
    found.push_back(member.cost);
  EXPECT_THAT(found, testing::ElementsAre(1, 2, 3, 4, 5, 6));
}

}  // namespace
}  // namespace strider::test
