#include <cmath>

#include "gp/engines/local/cooling.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

const std::string cube = "hypercube 2,4.25,4,3,2.5,4.5,3,3.5 ";

void expect_boltzmann(const std::vector<double>& visits, double temperature) {
  std::vector<double> shares{2, 4.25, 4, 3, 2.5, 4.5, 3, 3.5};
  double total = 0;
  for (double& share : shares) total += share = std::exp(share / temperature);
  for (double& share : shares) share /= total;
  EXPECT_THAT(visits, testing::Pointwise(testing::DoubleNear(0.01), shares)) << temperature;
}

TEST(Metropolis, VisitsStatesAsBoltzmannSays) {
  for (const auto& [temperature, share] : {std::pair{1.0, 0.29}, {0.5, 0.45}, {0.25, 0.65}}) {
    const auto visits = solve(cube + "--engine metropolis --evaluations 5e6 temperature=" +
                              std::to_string(temperature))
                            .numbers("visits");
    EXPECT_NEAR(visits.at(0b101), share, 0.015);
    expect_boltzmann(visits, temperature);
  }
}

TEST(RandomWalk, VisitsAllStatesAlike) {
  expect_boltzmann(solve(cube + "--engine random --evaluations 1e5").numbers("visits"), 1e9);
}

TEST(Tempering, EachReplicaKeepsItsOwnEquilibrium) {
  const Finished run = solve(
      cube + "--engine tempering replicas=3 coldest=0.25 hottest=1 sweep=3 --evaluations 3e6");
  EXPECT_GT(run.number("exchanges"), 100'000);
  for (int i = 0; i < 3; ++i)
    expect_boltzmann(run.numbers("replicas/" + std::to_string(i) + "/visits"), 0.25 * (1 << i));
}

TEST(Anneal, FollowsAStatedSchedule) {
  const Finished run =
      solve(cube + "--engine anneal temperature=100 cooling=0.9 steps=100000 --evaluations 350000");
  EXPECT_NEAR(run.number("temperature"), 72.9, 1e-9);
}

TEST(Anneal, RestartsTakeTurnsWithTheSchedules) {
  const auto temperature_at = [](const std::string& evaluations) {
    return solve(cube +
                 "--engine anneal schedule=geometric+linear temperature=9 final_temperature=1 "
                 "stages=3 steps=100 --evaluations " +
                 evaluations)
        .number("temperature");
  };
  EXPECT_NEAR(temperature_at("150"), 3, 1e-9);
  EXPECT_NEAR(temperature_at("450"), 5, 1e-9);
  expect_refusal(solve(cube + "--engine anneal schedule=liner"), "the nearest is linear");
}

TEST(Anneal, MeasuresItsStartTemperatureInTheProblemsUnit) {
  const auto start = [](const std::string& values) {
    return solve("hypercube " + values + " --engine anneal --evaluations 200")
        .number("start_temperature");
  };
  EXPECT_NEAR(std::exp(-1000 / start("0,1000")), 0.5, 0.01);
  EXPECT_NEAR(std::exp(-0.001 / start("0,0.001")), 0.5, 0.01);
}

TEST(Cooling, LogarithmicFallsWithTheLogarithmAndAdaptiveWithAcceptance) {
  Cooling logarithmic{Schedule::logarithmic, 12, 1, 0.9, 10};
  logarithmic.advance(0);
  logarithmic.advance(0);
  EXPECT_DOUBLE_EQ(logarithmic.temperature, 6);

  Cooling lively{Schedule::adaptive, 12, 1, 0.9, 10};
  Cooling frozen = lively;
  lively.advance(0.9);
  frozen.advance(0);
  EXPECT_LT(lively.temperature, 12);
  EXPECT_GT(frozen.temperature, 12);
}

}  // namespace
}  // namespace strider::test
