#include <set>

#include "sim/pruning.hpp"
#include "sim/scoring.hpp"
#include "sim/start.hpp"
#include "sim/walker_file.hpp"
#include "tests/support/support.hpp"
#include "tests/tree/fixtures.hpp"

namespace strider::test {
namespace {

Forest reference(const std::string& name) {
  return load_walker(source_path("tests/data/walkers/reference/" + name + ".txt")).programs;
}

Forest constant_outputs(double angle, double push) {
  return {make_constant(0, angle), make_constant(0, push), make_constant(0, push)};
}

TEST(Physics, ReferenceWalkersMatchAnIndependentImplementation) {
  ThreadPool pool;
  for (const auto& [name, metres] : std::map<std::string, double>{
           {"hopper", 24.6}, {"runner", 65.4}, {"daredevil", 73.4}, {"lucky", 2.0}}) {
    EXPECT_NEAR(score_walker(reference(name), {}, pool, 1024).mean, metres,
                std::max(0.05 * metres, 1.0))
        << name;
  }
}

TEST(Physics, NoProgramChangesMomentumInFlight) {
  const Physics physics{.start_clearance = 10, .seconds = 1};
  const Breeder breeder = walker_breeder();
  Rng rng(1);
  for (std::uint64_t number = 0; number < 200; ++number) {
    const Start start = Start::numbered(number, physics);
    const std::array masses{start.body_mass, physics.foot_mass, physics.foot_mass};
    run_episode(
        compile(breeder.random(rng), walker_language()), physics, number, [&](const Frame& frame) {
          Vector2 momentum;
          for (int node = 0; node < 3; ++node) {
            momentum.x += masses[node] * frame.sensors[6 + node];
            momentum.y += masses[node] * (frame.sensors[9 + node] + physics.gravity * frame.time);
          }
          EXPECT_NEAR(momentum.x, start.body_mass * start.body_velocity, 1e-3);
          EXPECT_NEAR(momentum.y, 0, 1e-3);
          return !testing::Test::HasFailure();
        });
  }
}

TEST(Physics, StandsOnEveryStart) {
  ThreadPool pool;
  const WalkerScore score = score_walker(constant_outputs(0.4, 0), {}, pool, 512, 0);
  EXPECT_EQ(score.failures, 0);
  EXPECT_THAT(score.values, testing::Each(testing::DoubleNear(0, 0.2)));
}

TEST(Physics, WildProgramsBreakNothing) {
  const Breeder breeder = walker_breeder();
  Rng rng(2);
  double shortest = 1;
  double longest = 1;
  double lowest = 1;
  for (std::uint64_t number = 0; number < 4000; ++number) {
    const Forest programs = number % 2 == 0 ? awkward_forest(breeder, rng) : breeder.random(rng);
    run_episode(compile(programs, walker_language()), {.seconds = 3}, number,
                [&](const Frame& frame) {
                  for (const Vector2& foot : {frame.positions[1], frame.positions[2]}) {
                    const double length =
                        std::hypot(foot.x - frame.positions[0].x, foot.y - frame.positions[0].y);
                    shortest = std::min(shortest, length);
                    longest = std::max(longest, length);
                    lowest = std::min(lowest, foot.y);
                  }
                  return true;
                });
  }
  EXPECT_NEAR(shortest, 0.5, 0.005);
  EXPECT_NEAR(longest, 1.2, 0.005);
  EXPECT_GT(lowest, -0.15);
}

TEST(Physics, ExtremeSettingsNeverAbortBox2D) {
  Options table;
  Physics::read(table);
  const Breeder breeder = walker_breeder();
  Rng rng(3);
  int ran = 0;
  for (int i = 0; i < 1000; ++i) {
    Options options;
    for (const Option& option : table.declared()) {
      if (!std::holds_alternative<double>(option.value) || option.key == "seconds" ||
          rng.chance(0.6))
        continue;
      const std::size_t to = option.allowed.find(" to ");
      options.give(option.key,
                   rng.chance(0.5) ? option.allowed.substr(0, to) : option.allowed.substr(to + 4));
    }
    options.give("terrain", rng.pick(std::array{"flat", "slope", "rough", "steps", "hills",
                                                "hurdles", "gaps"}));
    input_error([&] {
      const Physics physics = Physics::read(options, {.seconds = 1});
      EXPECT_TRUE(std::isfinite(
          run_episode(compile(breeder.random(rng), walker_language()), physics, i).value(physics)));
      ++ran;
    });
  }
  EXPECT_GT(ran, 300);
}

TEST(Physics, AGaitGoesOnAcrossSeamsAndShiftsOfTheOrigin) {
  const Code runner = compile(reference("runner"), walker_language());
  double farthest = 0;
  for (std::uint64_t number = 1; number <= 8; ++number) {
    Vector2 last;
    run_episode(runner, {.seconds = 200}, number, [&](const Frame& frame) {
      EXPECT_LT(std::abs(frame.positions[0].x - last.x), 0.3);
      EXPECT_GT(frame.positions[1].y, -0.15);
      last = frame.positions[0];
      return !testing::Test::HasFailure();
    });
    farthest = std::max(farthest, last.x);
  }
  EXPECT_GT(farthest, 600);
}

TEST(Physics, OvertimeLeavesTheResultAsItIs) {
  const Code runner = compile(reference("runner"), walker_language());
  const Episode plain = run_episode(runner, {}, 1);
  const Episode longer = run_episode(runner, {}, 1, {}, 120);
  EXPECT_EQ(std::tie(longer.distance, longer.energy, longer.steps),
            std::tie(plain.distance, plain.energy, plain.steps));
  EXPECT_EQ(longer.overtime_steps, run_episode(runner, {.seconds = 12}, 1).steps - 600);
}

TEST(Starts, TheThreeSetsAreDisjointAndSpanTheStatedRanges) {
  std::set<std::uint64_t> numbers;
  for (const Purpose purpose : {Purpose::training, Purpose::validation, Purpose::scoring}) {
    for (const std::uint64_t index : {0, 1, 999'999}) numbers.insert(start_number(purpose, index));
  }
  EXPECT_EQ(numbers.size(), 9);
  EXPECT_EQ(start_number(Purpose::training, 0), 0);
  const auto expect_span = [](double Start::* member, double middle, double spread) {
    std::set<double> values;
    for (int number = 1; number < 2000; ++number)
      values.insert(Start::numbered(number, {}).*member);
    EXPECT_NEAR(*values.begin(), middle - spread, spread / 100);
    EXPECT_NEAR(*values.rbegin(), middle + spread, spread / 100);
    EXPECT_EQ(Start::numbered(0, {}).*member, middle);
  };
  expect_span(&Start::half_angle, 0.3, 0.05);
  expect_span(&Start::body_velocity, 0, 0.1);
  expect_span(&Start::ground_friction, 1, 0.2);
  expect_span(&Start::body_mass, 4, 0.2);
  expect_span(&Start::damping_factor, 1, 0.2);
}

TEST(Terrain, FeetTouchItWhereItsHeightSays) {
  const Code hopper = compile(reference("hopper"), walker_language());
  for (const TerrainKind kind : {TerrainKind::slope, TerrainKind::rough, TerrainKind::steps}) {
    const Physics physics{.terrain = kind, .slope = 0.05, .roughness = 0.03, .step_height = -0.05};
    int contacts_off_level = 0;
    for (std::uint64_t number = 1; number <= 4; ++number) {
      const Terrain terrain(physics, number);
      for (const Frame& frame : record_episode(hopper, physics, number).frames) {
        const Vector2 foot = frame.positions[1];
        if (!frame.contacts[1] || terrain.height(foot.x) == 0) continue;
        EXPECT_NEAR(foot.y - terrain.height(foot.x), physics.foot_radius, 0.1);
        ++contacts_off_level;
      }
    }
    EXPECT_GT(contacts_off_level, 50);
  }
  EXPECT_DOUBLE_EQ(Terrain({.terrain = TerrainKind::slope, .slope = 0.25}, 0).height(2001.5), 500);
  EXPECT_DOUBLE_EQ(Terrain({.terrain = TerrainKind::steps}, 0).height(6), 0.45);
}

TEST(Objectives, WalkingEndsWhenBothFeetLeaveTheGround) {
  const Physics walking{.objective = Goal::walking};
  EXPECT_FALSE(run_episode(compile(constant_outputs(0.4, 0), walker_language()), walking, 1).fell);
  const Episode hop = run_episode(compile(reference("hopper"), walker_language()), walking, 1);
  EXPECT_TRUE(hop.fell);
  EXPECT_LT(hop.distance, 1);
}

TEST(Objectives, EnergyIsTheWorkOfThePushes) {
  // Far above the ground, each leg pushes with 60 N and settles 60 / 600 m longer: 6 J.
  const Physics physics{
      .gravity = 0, .leg_damping = 60, .hip_torque = 0, .start_clearance = 5, .seconds = 2};
  EXPECT_NEAR(run_episode(compile(constant_outputs(0, 0.3), walker_language()), physics, 0).energy,
              12, 0.5);
}

TEST(Pruning, ShrinksAWalkerAndKeepsItsScore) {
  ThreadPool pool;
  const Physics physics{.seconds = 3};
  const Forest runner = reference("runner");
  const Forest pruned = prune_walker(runner, physics, pool);
  EXPECT_LT(node_count(pruned), node_count(runner) * 0.8);  // it varies with the build of Box2D
  EXPECT_GT(score_walker(pruned, physics, pool).mean,
            0.96 * score_walker(runner, physics, pool).mean);
}

}  // namespace
}  // namespace strider::test
