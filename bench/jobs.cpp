// What a search costs through the library, with no process to start: many small jobs in a row, and
// a problem of one's own against a loop that only mutates and scores.

#include <fmt/format.h>

#include <numeric>

#include "gp/app/job.hpp"
#include "gp/core/stopwatch.hpp"
#include "gp/strider.hpp"

namespace strider {
namespace {

/// Has no State, so every move is a mutant that is scored in full.
struct Bowl {
  using Solution = std::vector<double>;

  static Solution random(Rng& rng) { return Solution(20, rng.uniform()); }
  static void mutate(Solution& x, Rng& rng) { rng.pick(x) += rng.uniform(-0.1, 0.1); }
  static double cost(const Solution& x) {
    return std::inner_product(x.begin(), x.end(), x.begin(), 0.0);
  }
  static std::string print(const Solution& x) { return to_text(x[0]); }
  static Solution parse(const Source& source) { source.fail(0, "it is never read"); }
};

double seconds_of(const Registry& registry, const std::string& engine, int evaluations, int jobs) {
  const Stopwatch stopwatch;
  for (int job = 0; job < jobs; ++job) {
    Request request{"bowl"};
    request.options.give("engine", engine);
    request.options.give("threads=1");
    request.options.give("evaluations", std::to_string(evaluations));
    std::ignore = Job::from(registry, request).run();
  }
  return stopwatch.seconds();
}

void measure() {
  constexpr int evaluations = 10'000'000;
  constexpr int jobs = 2000;
  Registry registry;
  registry.problems.push_back(make_entry<Bowl>({.name = "bowl"}));
  fmt::print("a job of one evaluation: {:.0f} us\n",
             1e6 * seconds_of(registry, "hill", 1, jobs) / jobs);
  for (const std::string engine : {"hill", "anneal", "tabu", "ga"}) {
    fmt::print("{}: {:.0f} ns an evaluation\n", engine,
               1e9 * seconds_of(registry, engine, evaluations, 1) / evaluations);
  }

  const Stopwatch stopwatch;
  Rng rng;
  Bowl::Solution here = Bowl::random(rng);
  Bowl::Solution there;
  double lowest = no_cost;
  for (int i = 0; i < evaluations; ++i) {
    Bowl::mutate(there = here, rng);
    if (const double cost = Bowl::cost(there); cost < lowest) {
      lowest = cost;
      std::swap(here, there);
    }
  }
  fmt::print("a bare climb, to {:.1g}: {:.0f} ns\n", lowest,
             1e9 * stopwatch.seconds() / evaluations);
}

}  // namespace
}  // namespace strider

int main() { strider::measure(); }
