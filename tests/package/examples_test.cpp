#include <algorithm>
#include <sstream>

#include "tests/support/support.hpp"

namespace strider::test {
namespace {

const std::string items = source_path("examples/knapsack/items.txt");

Finished run_example(const std::string& name, const Words& arguments) {
  return run_program(Words{std::filesystem::path(command_path()).replace_filename(name)} +
                     arguments);
}

int best_load_by_dynamic_programming() {
  std::istringstream numbers(read(items));
  int count = 0;
  int capacity = 0;
  numbers >> count >> capacity;
  std::vector<int> best(capacity + 1);
  for (int value = 0, weight = 0; numbers >> value >> weight;) {
    for (int room = capacity; room >= weight; --room)
      best[room] = std::max(best[room], best[room - weight] + value);
  }
  return best.back();
}

TEST(KnapsackExample, FindsTheOptimumAndChecksIt) {
  const Scratch scratch;
  const int optimum = best_load_by_dynamic_programming();
  const Finished solved =
      run_example("knapsack", {"solve", "knapsack", items, "--seed", "1", "--evaluations",
                               "2000000", "--solution", scratch / "load.txt", "--json"});
  EXPECT_EQ(solved.number("value"), optimum);
  EXPECT_EQ(run_example("knapsack", {"check", "knapsack", items, scratch / "load.txt", "--json"})
                .number("value"),
            optimum);
  EXPECT_EQ(
      run_example("knapsack", {"check", "knapsack", items, "--moves", "--json"}).json("passed"),
      "true");
}

TEST(KnapsackExample, ComparesTheEnginesThatFit) {
  const Finished compared =
      run_example("knapsack", {"compare", "knapsack", items, "--engines", "tabu,ga", "--runs", "2",
                               "--evaluations", "2000"});
  EXPECT_EQ(compared.status, 0) << compared.err;
  EXPECT_THAT(compared.out, HasSubstr("tabu"));
  EXPECT_THAT(run_example("knapsack", {"solve", "knapsack", items, "--engine", "cmaes"}).err,
              HasSubstr("knapsack: --engine: cmaes does not fit knapsack"));
}

TEST(CartPoleExample, BalancesAndResumesToTheSameController) {
  const Scratch scratch;
  const Words solve{"solve", "cartpole", "--seed", "1", "--json", "--out"};
  const Finished whole =
      run_example("cartpole", solve + Words{scratch / "whole", "--generations", "60"});
  EXPECT_GT(whole.number("value"), 7);

  run_example("cartpole",
              solve + Words{scratch / "parts", "--generations", "20", "--threads", "1"});
  EXPECT_THAT(run_example("cartpole", solve + Words{scratch / "parts"}).err,
              HasSubstr("cartpole resume"));
  run_example("cartpole", {"resume", scratch / "parts", "--generations", "60"});
  EXPECT_EQ(read(scratch / "parts/best.txt"), read(scratch / "whole/best.txt"));
}

}  // namespace
}  // namespace strider::test
