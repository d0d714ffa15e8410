// A checkpoint as a later release would meet it: its engine or its options have changed.

#include "gp/core/files.hpp"
#include "gp/store/run_folder.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

class Upgrade : public testing::Test {
 protected:
  /// Also removes the results beside the checkpoint, so that only it can be the source of any.
  void rewrite(const std::function<void(Checkpoint&)>& change) const {
    Checkpoint checkpoint = find_checkpoint(run).checkpoint;
    change(checkpoint);
    write_file(run + "/checkpoint", encode(checkpoint));
    for (const char* file : {"best.txt", "front.csv"}) std::filesystem::remove(run + '/' + file);
  }

  /// Raises the version of the first section with this name.
  void change_engine(const std::string& section) const {
    rewrite([&](Checkpoint& checkpoint) {
      for (StoredIsland& island : checkpoint.islands)
        ++island.state.at(island.state.find(section) + section.size());
    });
  }

  [[nodiscard]] Finished resume(int generations) const {
    return run_strider({"resume", run, "--json", "--generations", std::to_string(generations)});
  }

  const Scratch scratch;
  const std::string run = scratch / "run";
};

TEST_F(Upgrade, ACheckpointHoldsItsPopulationAsText) {
  const Finished first =
      solve("queens 40 start=random --engine ga population=9 --generations 3 --out " + run);
  const Words solutions = find_checkpoint(run).checkpoint.islands.at(0).solutions;
  ASSERT_EQ(solutions.size(), 1 + 9);
  EXPECT_EQ(solutions[0], read(run + "/best.txt"));
  for (const std::string& text : solutions) {
    EXPECT_GE(run_strider({"check", "queens", "40", scratch.write("one", text), "--json"})
                  .number("value"),
              first.number("value"));
  }
}

TEST_F(Upgrade, AChangedEngineGoesOnFromTheSolutionsAndSaysSo) {
  const std::vector<std::pair<std::string, std::string>> runs{
      {"qap random:30 --engine ga --islands 2", "ga"},
      {"qap random:30 --engine tabu", "tabu"},
      {"qap random:30", "memetic"},
      {"tsp random:300", "brood"},
      {"function rastrigin:20 --engine cmaes", "cmaes"},
      {"function rastrigin:20", "island"}};
  for (const auto& [line, section] : runs) {
    std::filesystem::remove_all(run);
    const Finished before = solve(line + " --generations 20 --out " + run);
    change_engine(section);
    const Finished after = resume(22);
    EXPECT_THAT(after.err, HasSubstr("The engine has changed")) << line;
    EXPECT_LE(after.number("value"), before.number("value")) << line;
    EXPECT_GT(after.number("evaluations"), before.number("evaluations")) << line;
    const Finished later = resume(25);
    EXPECT_THAT(later.err, testing::Not(HasSubstr("has changed"))) << line;
    EXPECT_EQ(later.number("generations"), 25) << line;
  }
}

TEST_F(Upgrade, AWalkersChampionAndHallOfFameOutliveItsEngine) {
  const Finished before = solve("walker seconds=1 population=8 --generations 30 --out " + run);
  const auto hall = find_checkpoint(run).checkpoint.hall_of_fame;
  change_engine("hybrid");
  EXPECT_GE(resume(30).number("value"), before.number("value"));
  EXPECT_EQ(find_checkpoint(run).checkpoint.hall_of_fame.at(hall.size() - 1).text,
            hall.back().text);
  EXPECT_EQ(resume(33).number("generations"), 33);
}

TEST_F(Upgrade, ASettingThatIsGoneIsDropped) {
  const std::string line = "onemax 5000 --engine ga --generations ";
  solve(line + "3 --out " + run);
  rewrite([](Checkpoint& checkpoint) { checkpoint.recipe.settings.emplace_back("gone", true); });
  EXPECT_EQ(run_strider({"report", run}).status, 0);
  const Finished resumed = resume(6);
  EXPECT_THAT(resumed.err, HasSubstr("setting gone no longer exists"));
  EXPECT_EQ(resumed.json("solution"), solve(line + "6").json("solution"));
}

}  // namespace
}  // namespace strider::test
