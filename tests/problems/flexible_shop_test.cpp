// Shops whose jobs skip machines, return to them, or have a choice of them.

#include <fmt/format.h>

#include "gp/search/check_moves.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

/// Three jobs on three machines, with a list of machines and times for each step.
struct SmallShop {
  using Step = std::vector<std::pair<int, int>>;

  SmallShop(bool is_flexible, Rng rng) : is_flexible(is_flexible) {
    for (std::vector<Step>& job : jobs) {
      job.resize(2 + rng.below(2));
      for (Step& step : job) {
        const int machine = rng.below(3);
        step = {{machine, rng.below(7)}};
        if (is_flexible && rng.chance(0.7)) step.emplace_back((machine + 1) % 3, rng.below(7));
      }
    }
  }

  [[nodiscard]] std::string text() const {
    std::string all = is_flexible ? "3 3 1.7\n" : "3 3\n";
    for (const std::vector<Step>& job : jobs) {
      if (is_flexible) all += fmt::format("{} ", job.size());
      for (const Step& step : job) {
        if (is_flexible) all += fmt::format("{} ", step.size());
        for (const auto& [machine, time] : step)
          all += fmt::format("{} {} ", machine + (is_flexible ? 1 : 0), time);
      }
      all += '\n';
    }
    return all;
  }

  using Three = std::array<int, 3>;

  [[nodiscard]] int shortest(Three done = {}, Three job_free = {}, Three machine_free = {}) const {
    int best = INT_MAX;
    for (int job = 0; job < 3; ++job) {
      if (done[job] == std::ssize(jobs[job])) continue;
      for (const auto& [machine, time] : jobs[job][done[job]]) {
        auto [next, jobs_then, machines_then] = std::tuple(done, job_free, machine_free);
        ++next[job];
        jobs_then[job] = machines_then[machine] =
            std::max(job_free[job], machine_free[machine]) + time;
        best = std::min(best, shortest(next, jobs_then, machines_then));
      }
    }
    return best == INT_MAX ? std::ranges::max(job_free) : best;
  }

  bool is_flexible;
  std::array<std::vector<Step>, 3> jobs;
};

TEST(FlexibleShop, FindsWhatEnumerationFindsAndWritesAScheduleThatChecks) {
  const Scratch scratch;
  for (int seed = 1; seed <= 16; ++seed) {
    const SmallShop shop(seed % 2 == 0, Rng(seed));
    SCOPED_TRACE(shop.text());
    const std::string file = scratch.write("shop", shop.text());
    const int shortest = shop.shortest();
    const auto problem = load("jobshop", file);
    EXPECT_LE(problem->objective.lowest_cost(), shortest);
    Rng rng(seed);
    EXPECT_EQ(check_moves(*problem, 200, rng), std::nullopt);
    for (const char* engine : {"memetic", "ga", "metropolis"}) {
      EXPECT_EQ(
          solve(fmt::format("jobshop {} --engine {} --target {} --evaluations 200000 --solution {}",
                            file, engine, shortest, scratch / "plan"))
              .number("value"),
          shortest)
          << engine;
      EXPECT_EQ(cost_of(*problem, read(scratch / "plan")), shortest);
    }
  }
}

TEST(FlexibleShop, ShowsMachinesAsItsFileCountsThem) {
  const Scratch scratch;
  const std::string file = scratch.write("shop", "2 2\n1 2 1 3 2 9\n1 2 1 9 2 4\n");
  EXPECT_EQ(solve("jobshop " + file).json("machines"), "[[1],[2]]");
  const auto problem = load("jobshop", file);
  EXPECT_EQ(cost_of(*problem, "2 0\n1 0\n"), 9);
  EXPECT_THAT(input_error([&] { cost_of(*problem, "0 0\n1 0\n"); }), HasSubstr("cannot run on"));
}

TEST(FlexibleShop, LinesThatFitTwoLayoutsAreAskedAbout) {
  const Scratch scratch;
  const std::string file = scratch.write("shop", "1 3\n1 2 1 3 2 9\n");
  expect_refusal(solve("jobshop " + file), "--set layout=");
  EXPECT_EQ(solve("jobshop " + file + " layout=standard").number("value"), 14);
  EXPECT_EQ(solve("jobshop " + file + " layout=flexible").number("value"), 3);
}

}  // namespace
}  // namespace strider::test
