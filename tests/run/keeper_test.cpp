// A run's files may be ahead of its checkpoint, or its input may have changed.

#include <csignal>
#include <map>

#include "gp/core/text.hpp"
#include "gp/store/run_folder.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;

class Kept : public testing::Test {
 protected:
  /// Returns the result of the whole run. Its checkpoint is then damaged, and the one before that
  /// is from generation 0.
  Finished run_and_damage(const Words& search) {
    Finished whole = run_strider(search + Words{"--out", run, "--json"});
    fs::resize_file(run + "/checkpoint", 100);
    return whole;
  }

  [[nodiscard]] Finished resume_to(int generation) const {
    return run_strider({"resume", run, "--generations", std::to_string(generation), "--json"});
  }

  static std::map<std::string, std::string> files_in(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const auto& file : fs::directory_iterator(folder))
      files[file.path().filename()] = read(file);
    return files;
  }

  const Scratch scratch;
  const std::string run = scratch / "run";
  const Words tsp{"solve", "tsp", "random:60", "--engine", "ga", "--seed", "1"};
  const Words walker{"evolve", "--seed",       "3",     "--set",  "seconds=1",
                     "--set",  "population=8", "--set", "stint=5"};
};

TEST_F(Kept, TheBestStaysAndIsTheAnswerUntilTheRunCatchesUp) {
  const Finished whole = run_and_damage(tsp + Words{"--generations", "40"});
  const std::string best = read(run + "/best.txt");
  ASSERT_GT(run_strider(tsp + Words{"--generations", "2", "--json"}).number("value"),
            whole.number("value"));
  for (const int generation : {1, 2}) {
    EXPECT_EQ(resume_to(generation).number("value"), whole.number("value"));
    EXPECT_EQ(read(run + "/best.txt"), best);
  }
  EXPECT_EQ(resume_to(80).json("solution"),
            run_strider(tsp + Words{"--generations", "80", "--json"}).json("solution"));
}

TEST_F(Kept, TheChampionAndTheHallOfFameStay) {
  const Finished whole = run_and_damage(walker + Words{"--generations", "40"});
  const std::string best = read(run + "/best.txt");
  const auto hall = files_in(run + "/hall-of-fame");
  ASSERT_GT(hall.size(), 1);
  for (const int generation : {1, 2}) {
    EXPECT_EQ(resume_to(generation).number("value"), whole.number("value"));
    EXPECT_EQ(read(run + "/best.txt"), best);
    EXPECT_EQ(files_in(run + "/hall-of-fame"), hall);
  }
  EXPECT_THAT(resume_to(60).err, HasSubstr("is ahead of the checkpoint"));
  run_strider(walker + Words{"--generations", "60", "--out", scratch / "unbroken"});
  EXPECT_EQ(read(run + "/best.txt"), read(scratch / "unbroken/best.txt"));
  EXPECT_EQ(files_in(run + "/hall-of-fame"), files_in(scratch / "unbroken/hall-of-fame"));
}

TEST_F(Kept, AChampionThatTheRunNeverMakesAgainGivesWayOnlyToABetterOne) {
  run_strider(walker + Words{"--generations", "5", "--out", run});
  const std::string strong = read(source_path("walkers/sprinter.txt"));
  scratch.write("run/best.txt", strong);
  ASSERT_EQ(resume_to(6).status, 0);
  EXPECT_EQ(read(run + "/best.txt"), strong);

  scratch.write("run/best.txt", "(R 0)(R 0)(R 0)");
  EXPECT_EQ(resume_to(40).number("value"),
            run_strider(walker + Words{"--generations", "40", "--json", "--out", scratch / "b"})
                .number("value"));
}

TEST_F(Kept, TheFrontStays) {
  std::string table = "a,b,y\n";
  for (int i = 1; i <= 30; ++i) {
    const int b = i * 7 % 11;
    table += std::to_string(i) + ',' + std::to_string(b) + ',' +
             std::to_string(i * i % 13 - i * b - i * i) + '\n';
  }
  const Finished whole = run_and_damage(
      {"solve", "regress", scratch.write("t.csv", table), "--seed", "1", "--generations", "8"});
  const std::string front = read(run + "/front.csv");
  const Finished resumed = resume_to(1);
  EXPECT_LE(resumed.number("value"), whole.number("value") * (1 + 1e-9));
  // Every row that was saved is matched by one that is no larger and no worse.
  const auto rows_of = [](const std::string& text) {
    std::vector<std::pair<double, double>> rows;
    for (const std::string_view line : split(text, "\n")) {
      const auto cells = split(line, ",");
      if (const auto size = parse_real(cells[0])) rows.emplace_back(*size, *parse_real(cells[1]));
    }
    return rows;
  };
  ASSERT_GT(rows_of(front).size(), 2);
  for (const auto& saved : rows_of(front)) {
    EXPECT_TRUE(std::ranges::any_of(rows_of(read(run + "/front.csv")),
                                    [&](const auto& row) {
                                      return row.first <= saved.first &&
                                             row.second <= saved.second * (1 + 1e-6);
                                    }))
        << "size " << saved.first;
  }
}

TEST_F(Kept, TheBestIsSavedLongBeforeTheNextCheckpointAndSurvivesAKill) {
  Running running(Words{command_path()} + tsp +
                  Words{"--time", "1h", "--set", "checkpoint_interval=1h", "--out", run});
  ASSERT_TRUE(eventually([&] { return fs::exists(run + "/best.txt"); }));
  const std::string first = read(run + "/best.txt");
  ASSERT_TRUE(eventually([&] { return read(run + "/best.txt") != first; }));
  running.process().signal(SIGKILL);
  running.finish();
  const std::string best = read(run + "/best.txt");
  scratch.write("run/checkpoint.0123abcd.part", "begun");
  ASSERT_EQ(resume_to(1).status, 0);
  EXPECT_EQ(read(run + "/best.txt"), best);
  EXPECT_THAT(files_in(run), testing::SizeIs(6)) << "no claim and no unfinished file is left";
}

TEST_F(Kept, ABestThatCannotBeReadIsSetAside) {
  run_strider(tsp + Words{"--generations", "2", "--out", run});
  const std::string best = read(run + "/best.txt");
  scratch.write("run/best.txt", "1 2 oops");
  EXPECT_THAT(resume_to(2).err, HasSubstr("kept as best.txt.damaged"));
  EXPECT_EQ(read(run + "/best.txt.damaged"), "1 2 oops");
  EXPECT_EQ(read(run + "/best.txt"), best);
}

class Repeat : public Kept {
 protected:
  Repeat() {
    run_strider(
        {"solve", "sat", input, "--from", scratch.write("s.txt", "v 1 2 0\n"), "--out", run});
  }

  void expect_changes_are_refused() const {
    const Words repeat{"solve", "--config", run + "/settings.toml"};
    EXPECT_EQ(run_strider(repeat).status, 0);
    scratch.write("a \"b\".cnf", "p cnf 2 1\n-1 0\n");
    const Finished refused = run_strider(repeat);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(input + " has changed"));
    const Words named = repeat + Words{"sat", input};
    EXPECT_EQ(run_strider(named).status, 0);
    scratch.write("run/from/1.txt", "v -1 2 0\n");
    EXPECT_THAT(run_strider(named).err, HasSubstr("from/1.txt has changed"));
  }

  /// Replaces the line of settings.toml that starts with `key`.
  void edit_settings(const std::string& key, const std::string& line) const {
    std::string text = read(run + "/settings.toml");
    const std::size_t start = text.find('\n' + key) + 1;
    ASSERT_GT(start, 0);
    scratch.write("run/settings.toml", text.replace(start, text.find('\n', start) - start, line));
  }

  const std::string input = scratch.write("a \"b\".cnf", "p cnf 2 1\n1 2 0\n");
};

TEST_F(Repeat, RefusesAChangedInputWithoutTheCheckpoint) {
  for (const char* name : {"/checkpoint", "/checkpoint.previous"}) fs::remove(run + name);
  expect_changes_are_refused();
}

TEST_F(Repeat, AsksTheCheckpointIfTheSettingsHaveNoChecksums) {
  edit_settings("checksums", "");
  expect_changes_are_refused();
}

TEST_F(Repeat, TakesAnotherInputThatTheFileIsEditedToName) {
  edit_settings("input", "input = '" + scratch.write("b.cnf", "p cnf 2 1\n-1 0\n") + "'");
  EXPECT_EQ(run_strider({"solve", "--config", run + "/settings.toml"}).status, 0);
}

TEST(SavedMap, StaysWhileTheRunIsBehindIt) {
  const Scratch scratch;
  const std::string run = scratch / "run";
  run_strider({"evolve", "--engine", "map-elites", "--set", "seconds=1", "--seed", "1",
               "--generations", "3", "--out", run});
  run_strider({"resume", run, "--generations", "12"});
  const std::string later = read(run + "/map/index.csv");
  std::filesystem::resize_file(run + "/checkpoint", 100);
  EXPECT_EQ(run_strider({"resume", run, "--generations", "4", "--json"}).number("generations"), 4);
  EXPECT_EQ(read(run + "/map/index.csv"), later);
  run_strider({"resume", run, "--generations", "13"});
  EXPECT_NE(read(run + "/map/index.csv"), later);
}

}  // namespace
}  // namespace strider::test
