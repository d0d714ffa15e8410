// Every engine on every problem that it fits. A new problem needs a line in `samples`.

#include "gp/app/job.hpp"
#include "gp/problems/problems.hpp"
#include "sim/walker_problem.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

/// INPUT and options that are quick, yet too hard to be solved before the run is stopped.
const std::map<std::string, Words> samples{
    {"ant", {"random:89", "--set", "max_steps=80"}},
    {"color", {"random:45"}},
    {"function", {"rosenbrock:30"}},
    {"hypercube", {"random:10"}},
    {"jobshop", {"random:12"}},
    {"multiplexer", {"20", "--set", "max_nodes=15"}},
    {"onemax", {"20000"}},
    {"parity", {"16", "--set", "max_nodes=15"}},
    {"protein", {"random:60"}},
    {"puzzle", {"random:48"}},
    {"qap", {"random:30"}},
    {"queens", {"300", "--set", "moves=column"}},
    {"regress", {"random:100"}},
    {"sat", {"random:300", "--set", "ratio=5"}},
    {"tsp", {"random:40"}},
    {"walker", {"--set", "seconds=0.5"}},
};

struct Pair {
  std::string problem;
  std::string engine;

  friend std::ostream& operator<<(std::ostream& out, const Pair& pair) {
    return out << normal_key(pair.engine) << "_on_" << pair.problem;
  }

  [[nodiscard]] Finished solve(int generations, const Words& more) const {
    const Words sample =
        Registry().engine(engine).finds_fronts ? Words{"dtlz2"} : samples.at(problem);
    return run_strider(Words{"solve", problem} + sample + more +
                       Words{"--engine", engine, "--seed", "5", "--json", "--generations",
                             std::to_string(generations)});
  }
};

std::vector<Pair> all_pairs() {
  Registry registry;
  registry.problems = classic_problems();
  registry.problems.push_back(walker_problem());
  std::vector<Pair> pairs;
  for (const ProblemEntry& problem : registry.problems) {
    for (const std::string& engine : registry.engines_for(problem))
      pairs.push_back({problem.name, engine});
  }
  return pairs;
}

void expect_same(const Finished& one, const Finished& other) {
  for (const char* key : {"solution", "value", "evaluations", "steps", "generations"}) {
    EXPECT_EQ(one.json(key), other.json(key)) << key;
  }
}

class EveryPair : public testing::TestWithParam<Pair> {};

TEST_P(EveryPair, GivesOneResultWhateverTheThreadsAndStops) {
  const Scratch scratch;
  const Finished unbroken = GetParam().solve(24, {"--threads", "1", "--out", scratch / "a"});
  const Finished half = GetParam().solve(11, {"--threads", "3", "--out", scratch / "b"});
  ASSERT_EQ(half.text("stop"), "generations") << "the sample is too easy to test a resume";
  const Finished resumed =
      run_strider({"resume", scratch / "b", "--generations", "24", "--threads", "2", "--json"});
  expect_same(resumed, unbroken);
  EXPECT_GT(resumed.number("evaluations"), half.number("evaluations"));
  EXPECT_EQ(read(scratch / "b/best.txt"), read(scratch / "a/best.txt"));
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryPair, testing::ValuesIn(all_pairs()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace strider::test
