// tests/data/formats/ has runs of each released format, which must open for ever.

#include <regex>
#include <set>

#include "gp/app/registry.hpp"
#include "gp/problems/problems.hpp"
#include "tests/support/instances.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;

const fs::path formats = source_path("tests/data/formats");

/// Such as "1/qap-beam".
Words stored_runs() {
  Words runs;
  for (const auto& file : fs::recursive_directory_iterator(formats)) {
    if (file.path().filename() == "checkpoint")
      runs.push_back(fs::relative(file.path().parent_path(), formats));
  }
  std::ranges::sort(runs);
  return runs;
}

/// A text value of a run's settings.toml.
std::string setting(const std::string& run, const std::string& key) {
  const std::string text = read(formats / run / "settings.toml");
  std::smatch match;
  std::regex_search(text, match, std::regex("\n" + key + " = ['\"]([^'\"]*)"));
  return match[1];
}

class StoredRun : public testing::TestWithParam<std::string> {
 protected:
  StoredRun() { fs::copy(stored, folder, fs::copy_options::recursive); }

  [[nodiscard]] Finished run(const std::string& command, const Words& more = {}) const {
    const bool is_example = problem == "knapsack" || problem == "cartpole";
    const fs::path program =
        fs::path(command_path()).replace_filename(is_example ? problem : "strider");
    return run_program(Words{program, command, folder} + more);
  }

  /// The rows of history.csv, without the seconds.
  static Words history_in(const fs::path& run) {
    const std::string text = read(run / "history.csv");
    Words rows;
    for (const std::string_view line : split(text, "\n"))
      rows.push_back(std::regex_replace(std::string(line), std::regex("^([^,]*),[^,]*"), "$1"));
    return {rows.begin() + 1, rows.end()};
  }

  const fs::path stored = formats / GetParam();
  const std::string problem = setting(GetParam(), "problem");
  const Scratch scratch;
  const std::string folder = scratch / "run";
};

TEST_P(StoredRun, HasAReport) {
  const Finished report = run("report");
  ASSERT_EQ(report.status, 0) << report.err;
  const std::string page = read(folder + "/report.html");
  EXPECT_THAT(page, HasSubstr(">" + setting(GetParam(), "engine") + "<"));
  EXPECT_EQ(!page.contains("none yet"), exists(stored / "best.txt"));
}

TEST_P(StoredRun, GoesOnWhereItStopped) {
  const Words before = history_in(stored);
  const std::int64_t reached = before.empty() ? 0 : *parse_integer(split(before.back(), ",")[0]);
  const Finished resumed = run("resume", {"--generations", std::to_string(reached + 6), "--json"});
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_THAT(resumed.err, testing::Not(HasSubstr("no longer exists")));
  // This engine's method has changed, so it starts again from the run's solutions.
  const bool restarts = setting(GetParam(), "engine") == "hybrid";
  EXPECT_EQ(resumed.err.contains("has changed"), restarts) << resumed.err;
  if (resumed.text("stop") == "generations") {
    EXPECT_EQ(resumed.number("generations"), reached + 6);
  }
  const Words after = history_in(folder);
  ASSERT_GE(after.size(), before.size());
  // The last row is worked out again.
  for (std::size_t i = 0; i + 1 < before.size(); ++i) EXPECT_EQ(after[i], before[i]);

  for (const Words& row : rows_of(stored.parent_path() / "continued.tsv")) {
    if (row[0] != stored.filename()) continue;
    EXPECT_NEAR(resumed.number("value"), *parse_real(row[1]), 1e-6 * std::abs(*parse_real(row[1])));
    EXPECT_EQ(resumed.number("evaluations"), *parse_real(row[2]));
    EXPECT_EQ(resumed.number("generations"), *parse_real(row[3]));
  }
}

TEST_P(StoredRun, KeepsItsAnswerAndItsFiles) {
  if (history_in(stored).empty()) {
    EXPECT_FALSE(exists(stored / "best.txt"));
    return;
  }
  const auto answer = [](const fs::path& run) {
    const std::string text = read(run / "best.txt");
    return text.substr(0, text.find("\n==="));  // a walker's score may differ between builds
  };
  ASSERT_EQ(run("resume").status, 0);
  // A formula's constants are fitted again, which may change their last digits.
  if (problem != "regress") {
    EXPECT_EQ(answer(folder), answer(stored));
  }
  for (const auto& file : fs::recursive_directory_iterator(stored))
    EXPECT_TRUE(exists(folder / fs::relative(file, stored))) << file;
}

INSTANTIATE_TEST_SUITE_P(Formats, StoredRun, testing::ValuesIn(stored_runs()), [](const auto& run) {
  return std::regex_replace(run.param, std::regex("[^a-zA-Z0-9]"), "_");
});

TEST(Formats, EveryEngineAndProblemHasAStoredRun) {
  std::set<std::string> names;
  for (const std::string& run : stored_runs())
    names.insert({setting(run, "engine"), setting(run, "problem")});
  const Registry registry;
  const Words unreleased{"tpe", "nsga2", "sde"};
  for (const EngineEntry& engine : registry.engines)
    EXPECT_NE(names.contains(engine.name), std::ranges::contains(unreleased, engine.name))
        << engine.name;
  for (const ProblemEntry& problem : classic_problems())
    EXPECT_TRUE(names.contains(problem.name)) << problem.name;
}

}  // namespace
}  // namespace strider::test
