#include "gp/core/text.hpp"
#include "gp/evaluate/hall_of_fame.hpp"
#include "gp/store/run_folder.hpp"
#include "sim/walker_file.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;

const Words quick{"evolve", "--set", "seconds=1", "--set", "population=12"};

TEST(Evolve, GivesTheSameFileOnOneTwoAndSevenThreads) {
  const Scratch scratch;
  for (const std::string threads : {"1", "2", "7"}) {
    run_strider(quick + Words{"--set", "stint=4", "--seed", "1", "--generations", "30", "--threads",
                              threads, "--out", scratch / threads});
    EXPECT_EQ(read(scratch / threads + "/best.txt"), read(scratch / "1/best.txt"));
  }
}

TEST(Evolve, SavesTheScoreThatItPrintsInANewFolderUnderRuns) {
  const Scratch scratch;
  const Words in_scratch = Words{"env", "-C", scratch / "", command_path()} + quick +
                           Words{"--generations", "25", "--json"};
  const Finished first = run_program(in_scratch);
  const std::string folder = scratch / first.text("folder");
  EXPECT_THAT(first.text("folder"), testing::StartsWith("runs/"));
  EXPECT_NE(run_program(in_scratch).text("folder"), first.text("folder"));
  EXPECT_EQ(run_strider({"score", folder + "/best.txt", "--json"}).number("score"),
            first.number("value"));
  EXPECT_EQ(load_walker(folder + "/best.txt").recorded->mean, first.number("value"));
  EXPECT_FALSE(fs::is_empty(folder + "/hall-of-fame"));

  const std::string history = read(folder + "/history.csv");
  const auto lines = split(history, "\n");
  EXPECT_EQ(lines[0], "generation,seconds,evaluations,best,mean,validation,size,diversity");
  ASSERT_EQ(lines.size(), 26);
  EXPECT_EQ(split(lines[25], ",").size(), 8);
}

TEST(Evolve, LearnsToRun) {
  const Scratch scratch;
  EXPECT_GT(run_strider({"evolve", "--seed", "1", "--generations", "100", "--out", scratch / "run",
                         "--json"})
                .number("value"),
            11);
}

TEST(Evolve, StartsFromSavedWalkersAndLosesNoneOfTheirScore) {
  const Scratch scratch;
  const std::string runner = source_path("tests/data/walkers/reference/runner.txt");
  const double before = run_strider({"score", runner, "--seconds", "3", "--json"}).number("score");
  for (const std::string engine : {"hybrid", "ga", "hill", "cmaes", "map-elites"}) {
    const Finished run =
        run_strider({"evolve", "--engine", engine, "--seed", "1", "--set", "seconds=3",
                     "--generations", "2", "--json", "--out", scratch / engine, "--from",
                     source_path("walkers/Sprinter7661.txt"), runner});
    EXPECT_GT(run.number("value"), 0.95 * before) << engine;
  }
}

TEST(Evolve, KeepsThePhysicsOfTheWalkerThatItStartsFrom) {
  const Scratch scratch;
  const std::string seed =
      scratch.write("w.txt", "(R 0.4)(R 0)(R 0)\n====\nTerrain: slope\nGravity: 5");
  run_strider(quick + Words{"--from", seed, "--set", "gravity=6", "--generations", "1", "--out",
                            scratch / "run"});
  EXPECT_EQ(load_walker(scratch / "run/best.txt").physics,
            (Physics{.gravity = 6, .terrain = TerrainKind::slope, .seconds = 1}));
}

TEST(Evolve, StartsFromARunsFolderOrABundledWalker) {
  const Scratch scratch;
  run_strider(quick + Words{"--from", "hopper", "--generations", "1", "--out", scratch / "a"});
  EXPECT_EQ(read(scratch / "a/from/1.txt"), read(source_path("walkers/hopper.txt")));
  run_strider(quick + Words{"--from", scratch / "a", "--generations", "1", "--out", scratch / "b"});
  EXPECT_EQ(read(scratch / "b/from/1.txt"), read(scratch / "a/best.txt"));
}

TEST(Evolve, TheClassicPresetHasTheLecturesSettings) {
  const Scratch scratch;
  run_strider({"evolve", "--preset", "classic", "--generations", "2", "--out", scratch / "run"});
  const std::string settings = read(scratch / "run/settings.toml");
  for (const std::string line :
       {"engine = \"ga\"", "population = 100", "crossover = 0.9", "mutation = 0.9",
        "tournament = 3", "elites = 1", "cases = 1", "fresh_cases = false"}) {
    EXPECT_THAT(settings, HasSubstr('\n' + line + '\n'));
  }
}

TEST(Config, ARunsSettingsRepeatItEvenIfTheClockStoppedIt) {
  const Scratch scratch;
  const std::string seed = scratch.write("seed.txt", "(R 0.4)(R 0)(R 0)");
  run_strider(quick + Words{"--time", "0.3s", "--from", seed, "--out", scratch / "a"});
  fs::remove(seed);
  ASSERT_EQ(run_strider({"evolve", "--config", scratch / "a/settings.toml", "--out", scratch / "b"})
                .status,
            0);
  EXPECT_EQ(read(scratch / "b/best.txt"), read(scratch / "a/best.txt"));
}

TEST(Config, FlagsOutrankIt) {
  const Scratch scratch;
  const std::string config = scratch.write("c.toml",
                                           "\uFEFFproblem = 'queens'\r\ninput = 500\r\nengine = "
                                           "'ga'\r\nseed = 4\r\ngenerations = 2\r\n");
  const Finished run =
      run_strider({"solve", "--config", config, "--seed", "9", "--evaluations", "1000", "--json"});
  EXPECT_EQ(run.number("seed"), 9);
  EXPECT_EQ(run.text("stop"), "evaluations");
}

TEST(Config, ErrorsNameThePlaceAndTheNearestValidChoice) {
  const Scratch scratch;
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"seed = 1\npopulaton = 5",
            "c.toml:2:1: there is no option \"populaton\" here; the nearest is population"},
           {"gravity = -1",
            "c.toml:1:1: gravity: -1 is outside 0 to 100; the nearest valid value is 0"},
           {"time = 8h", "c.toml:1:"},
           {"[engine]\nname = 'ga'", "top level"},
           {"problem = 'queens'", "settings for queens"}}) {
    const Finished run = run_strider(
        {"evolve", "--config", scratch.write("c.toml", text), "--out", scratch / "run"});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_FALSE(fs::exists(scratch / "run"));
  }
}

TEST(Resume, CountsATimeFromNowAndDoesNothingWithoutOne) {
  const Scratch scratch;
  // Its generations take microseconds, so some end in time on the slowest machine.
  const double first = run_strider({"solve", "function", "rastrigin:30", "--engine", "ga", "--time",
                                    "0.5s", "--out", scratch / "run", "--json"})
                           .number("generations");
  const std::string best = read(scratch / "run/best.txt");
  const Finished idle = run_strider({"resume", scratch / "run", "--json"});
  EXPECT_EQ(idle.number("generations"), first);
  EXPECT_THAT(idle.err, HasSubstr("used up its budget"));
  EXPECT_EQ(read(scratch / "run/best.txt"), best);
  EXPECT_GT(
      run_strider({"resume", scratch / "run", "--time", "0.5s", "--json"}).number("generations"),
      first);
}

TEST(SolutionFile, NeverReplacesTheInput) {
  const Scratch scratch;
  const std::string text = "p cnf 2 1\n1 2 0\n";
  const std::string input = scratch.write("a.cnf", text);
  ASSERT_EQ(run_strider({"solve", "sat", input, "--out", scratch / "run"}).status, 0);
  for (const Words& search : {Words{"solve", "sat", input}, Words{"resume", scratch / "run"}}) {
    EXPECT_THAT(run_strider(search + Words{"--solution", input}).err, HasSubstr("it is an input"));
    EXPECT_EQ(read(input), text);
  }
}

TEST(RunFolder, IsNeverAFolderWithOtherFiles) {
  const Scratch scratch;
  scratch.write("best.txt", "mine");
  EXPECT_THAT(input_error([&] { RunFolder::create(scratch / ""); }), HasSubstr("is not empty"));
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / ""), {}), 1);
}

TEST(History, StaysBoundedAndEvenOverTenMillionGenerations) {
  History history;
  constexpr std::uint64_t last = 10'000'000;
  for (std::uint64_t generation = 1; generation <= last; ++generation) {
    if (history.keeps(generation) || generation % 1000 == 0) history.add({generation});
  }
  const auto& rows = history.rows();
  EXPECT_THAT(rows.size(), testing::AllOf(testing::Gt(5000), testing::Le(10'000)));
  EXPECT_EQ(rows.back().generation, last);
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) ASSERT_EQ(rows[i].generation, 1 + 1024 * i);
}

TEST(HallOfFame, StaysBoundedAndKeepsTheFirstTheLastAndTheLeaps) {
  HallOfFame hall;
  for (std::uint64_t i = 0; i < 1000; ++i)
    hall.add({{}, (i < 500 ? 0 : -1e6) - static_cast<double>(i), i});
  EXPECT_EQ(hall.members().size(), HallOfFame::capacity);
  for (const std::uint64_t generation : {0, 500, 999}) {
    EXPECT_THAT(hall.members(),
                testing::Contains(testing::Field(&Champion::generation, generation)));
  }
}

}  // namespace
}  // namespace strider::test
