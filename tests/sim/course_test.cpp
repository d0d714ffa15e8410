// Terrain that must be seen ahead, further objectives and further sensors.

#include <numbers>

#include "sim/episode.hpp"
#include "sim/walker_file.hpp"
#include "sim/walker_problem.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

Physics world(const std::string& pairs) { return physics_in({"w.txt", "===\n" + pairs}); }

Recording played(const std::string& programs, const std::string& pairs) {
  const Walker walker = parse_walker({"w.txt", programs + "\n===\n" + pairs});
  return record_episode(compile_walker(walker.programs, walker.physics), walker.physics, 0);
}

const std::string standing = "(R 0.4)(R 0)(R 0)";

TEST(Courses, TilesJoinAndMeansAgreeWithSampling) {
  for (const std::string kind : {"hills", "hurdles", "gaps", "[2 0, 4 1, 4 0, 9.5 -2]"}) {
    const Terrain terrain(world("Terrain: " + kind), 3);
    for (int index = -3; index < 30; ++index) {
      const auto [left, right] = terrain.tile(index);
      EXPECT_NEAR(right.x, terrain.tile(index + 1).left.x, 1e-9) << kind;
      if (left.x < right.x) {
        EXPECT_EQ(terrain.index_at((left.x + right.x) / 2), index) << kind;
      }
    }
    for (int left = -2; left < 30; ++left) {
      double sum = 0;
      for (int i = 0; i < 1000; ++i) sum += terrain.height(left + (i + 0.5) / 1000);
      EXPECT_NEAR(terrain.mean_height(left, left + 1), sum / 1000, 2e-3) << kind;
    }
  }
}

TEST(Courses, ObstaclesKeepToTheirSettingsAndDifferOnEveryStart) {
  const Physics hurdles = world("Terrain: hurdles\nHurdle height: 0.6");
  const Physics gaps = world("Terrain: gaps\nGap width: 2");
  for (std::uint64_t start = 0; start < 50; ++start) {
    const Terrain::Tile hurdle = Terrain(hurdles, start).tile(4);
    const Terrain::Tile gap = Terrain(gaps, start).tile(4);
    EXPECT_NEAR(hurdle.left.y, 0.45, 0.15);
    EXPECT_NEAR(gap.right.x - gap.left.x, 1.5, 0.5);
    EXPECT_NE(hurdle.left.x, Terrain(hurdles, start + 1).tile(4).left.x);
    EXPECT_NE(gap.left.x, Terrain(gaps, start + 1).tile(4).left.x);
  }
}

TEST(Courses, AWalkerStandsOnAProfileAtAnyHeightAndSeesItAhead) {
  const Recording run =
      played("(R 0.4)(*(R 0)(G(D 1)))(*(R 1e-9)(G(D 3)))", "Terrain: [2 900, 4 901]");
  EXPECT_FALSE(run.episode.fell);
  const Frame& last = run.frames.back();
  EXPECT_NEAR(last.positions[1].y, 900.1, 0.01);
  EXPECT_NEAR(last.sensors[SensorLayout(Physics().anatomy()).ground + 3], 0.75, 0.02);
}

TEST(Courses, ABadProfileIsRefusedByItsRow) {
  const auto error = [](const std::string& text) {
    return input_error([&] { Profile::parse({"g.csv", text}); });
  };
  EXPECT_THAT(error("x,height\n0,0\n5,1\n3,1\n"), HasSubstr("x goes back from 5 to 3"));
  EXPECT_THAT(error("x,height\n0,0\n0.001,1\n"), HasSubstr("g.csv:3"));
  EXPECT_THAT(error("x,hight\n0,0\n1,1\n"), HasSubstr("height"));
  EXPECT_EQ(Profile::parse({"g.csv", "Height;X\r\n0,5;0\r\n1;2,5\r\n"}).print(), "[0 0.5, 2.5 1]");
}

TEST(Objectives, AJumpIsAsHighAsItsTimeInTheAirSays) {
  // It pushes off whenever it rises with its feet down. The episode ends with the first long
  // flight.
  const std::string push = "(I(>(V(N 0))(R 0))(C(N 1))(R 0))";
  const Forest programs = parse_walker({"", "(R 0.1)" + push + push}).programs;
  const Physics physics = world("Objective: jump\nStart angle: 0.075\nFoot mass: 0.2");
  int flight = 0;
  const Episode episode =
      run_episode(compile_walker(programs, physics), physics, 0, [&](const Frame& frame) {
        if (frame.contacts.any() && flight > 40) return false;
        flight = frame.contacts.none() ? flight + 1 : 0;
        return true;
      });
  ASSERT_GT(flight, 40);
  const double ballistic = 9.81 * std::pow(flight / 60.0, 2) / 8;
  EXPECT_NEAR(episode.value(physics), ballistic, 0.2 * ballistic);
}

TEST(Objectives, ALoadStaysOnAStillWalkerAndFallsOffAWildOne) {
  const Recording still = played(standing, "Objective: carry\nLoad mass: 3");
  EXPECT_FALSE(still.episode.fell);
  // Two legs of 600 N/m, 0.3 rad from the vertical, carry 3 kg more.
  EXPECT_NEAR(
      played(standing, "").frames.back().positions[0].y - still.frames.back().positions[0].y,
      3 * 9.81 / 1200, 0.006);
  const Forest runner =
      load_walker(source_path("tests/data/walkers/reference/hopper.txt")).programs;
  const Physics physics = world("Objective: carry\nLoad mass: 0.05");
  const Episode wild = run_episode(compile_walker(runner, physics), physics, 0);
  EXPECT_TRUE(wild.fell);
  EXPECT_EQ(wild.mishap, Mishap::dropped_the_load);
}

TEST(Objectives, AFormulaUsesTheEpisodesMeasures) {
  const Episode episode{
      .distance = 7, .energy = 200, .height = 0.5, .steps = 300, .steps_in_air = 60};
  EXPECT_DOUBLE_EQ(episode.value(world("Objective: Distance - energy / 100 + height ; mine")), 5.5);
  EXPECT_DOUBLE_EQ(episode.value(world("Objective: time_up - time_in_air  Body mass: 5")), 4);
  EXPECT_EQ(episode.value(world("Objective: 1/(distance-7)")), 0);
  EXPECT_THAT(input_error([] { world("Objective: 2*distnce"); }),
              HasSubstr("the nearest is distance"));
  EXPECT_THAT(input_error([] { world("Objective: jmp"); }), HasSubstr("the nearest is jump"));
}

TEST(FurtherSensors, GiveTheClockAndTheLastOutput) {
  const Recording run = played("(R 0.4)(*(R 0.1)(T(F 2)))(L(P 1))", "Seconds: 1");
  for (std::size_t i = 1; i < run.frames.size(); ++i) {
    EXPECT_NEAR(run.frames[i].outputs[1], 0.1 * std::sin(4 * std::numbers::pi * run.frames[i].time),
                1e-12);
    EXPECT_EQ(run.frames[i].outputs[2], run.frames[i - 1].outputs[1]);
  }
}

TEST(FurtherSensors, AreBredOnlyWhereTheCourseOrTheUserAsks) {
  const auto bred = [](const std::string& setting) {
    Options options;
    options.give(setting);
    const WalkerProblem problem(WalkerProblem::Settings::read(options));
    Rng rng(1);
    std::string text;
    for (int i = 0; i < 30; ++i) text += WalkerProblem::print(problem.random(rng));
    std::string found;
    for (const char letter : std::string("CGTL")) {
      if (text.contains(std::string{'(', letter})) found += letter;
    }
    return found;
  };
  EXPECT_EQ(bred("terrain=rough"), "");
  EXPECT_EQ(bred("terrain=hurdles"), "G");
  EXPECT_EQ(bred("sensors=clock, memory,contact"), "CTL");
}

}  // namespace
}  // namespace strider::test
