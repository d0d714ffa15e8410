// What a user's objective sees of a search: how often it is called, and the best that it returned.

#include <mutex>

#include "gp/app/job.hpp"
#include "gp/search/make_entry.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

using Point = std::vector<double>;

struct Log {
  std::mutex mutex;
  std::uint64_t calls = 0;
  double lowest = no_cost;
} seen;

struct Ripples {
  using Solution = Point;
  static Point random(Rng& rng) { return {rng.uniform(-5, 5), rng.uniform(-5, 5)}; }
  static void mutate(Point& x, Rng& rng) { rng.pick(x) += rng.normal(); }
  static void cross(Point& x, const Point& other, Rng& /*rng*/) { x[0] = other[0]; }
  static std::vector<Parameter> parameters(const Point& x) { return {{x[0]}, {x[1]}}; }
  static void set_parameters(Point& x, std::span<const double> to) { x = {to[0], to[1]}; }
  static std::size_t size(const Point& x) { return x[0] > 0 ? 2 : 1; }
  static std::string print(const Point& /*x*/) { return ""; }
  static Point parse(const Source& /*text*/) { return {}; }

  static double watched(const Point& x) {
    const double cost = x[0] * x[0] + x[1] * x[1] + 3 * std::sin(5 * x[0] * x[1]);
    const std::scoped_lock lock(seen.mutex);
    ++seen.calls;
    seen.lowest = std::min(seen.lowest, cost);
    return cost;
  }
};

struct ExactRipples : Ripples {
  static double cost(const Point& x) { return watched(x); }
};

struct NoisyRipples : Ripples {
  static Outcome evaluate(const Point& x, const Trial& trial) {
    return {trial.purpose == Purpose::training ? watched(x) : 0};
  }
};

struct Misspelt : ExactRipples {
  static void suggest(Options& options) { options.suggest("populaton", "7"); }
};

template <class P>
Result search(const std::string& settings) {
  Registry registry;
  registry.problems.push_back(make_entry<P>({.name = "ripples"}));
  Request request{"ripples"};
  for (const std::string_view setting : split(settings, " ")) request.options.give(setting);
  seen.calls = 0;
  seen.lowest = no_cost;
  return Job::from(registry, request).run();
}

Words ways_to_search() {
  Words ways{"ga local=anneal",
             "ga local=tabu local_evaluations=50",
             "ga scheme=steady_state",
             "hill climb=stochastic",
             "tabu aspiration=false",
             "beam keep=stochastic",
             "ga scheme=plus population=1 offspring=1000",
             "ga scheme=steady_state population=10 offspring=1000",
             "ga local=tempering local_evaluations=1 population=250"};
  const Registry registry;
  for (const std::string& engine : registry.engines_for(make_entry<ExactRipples>({})))
    ways.push_back(engine);
  return ways;
}

TEST(Budget, EveryEngineKeepsToItAndReturnsTheBestThatItSaw) {
  for (const std::string& way : ways_to_search()) {
    for (const std::uint64_t budget : {1, 30, 777, 20'000}) {
      const Result result = search<ExactRipples>("seed=1 threads=2 engine=" + way +
                                                 " evaluations=" + std::to_string(budget));
      SCOPED_TRACE(way + " with " + std::to_string(budget));
      EXPECT_EQ(result.tally.evaluations, budget);
      EXPECT_EQ(seen.calls, budget + 1);  // the answer is checked
      EXPECT_EQ(result.value, seen.lowest);
      EXPECT_EQ(result.stop, Stop::evaluations);
    }
  }
}

TEST(Budget, IslandsShareIt) {
  for (const std::string& way : ways_to_search()) {
    const Result result = search<ExactRipples>("seed=1 islands=3 evaluations=2100 engine=" + way);
    EXPECT_LE(result.tally.evaluations, 2100) << way;
    EXPECT_EQ(seen.calls, result.tally.evaluations + 1) << way;
    EXPECT_EQ(result.value, seen.lowest) << way;
  }
}

TEST(Budget, NeighboursThatWereEvaluatedAndNeverUsedCountToo) {
  for (const std::string engine : {"hill", "anneal", "random", "ils"}) {
    const Result result = search<NoisyRipples>("fixed_cases=1 generations=5 engine=" + engine);
    EXPECT_EQ(result.tally.evaluations, seen.calls) << engine;
  }
}

TEST(Budget, MeasuringTemperaturesCountsAndMayFindTheBest) {
  // Any of the three moves from 000 gains.
  const Scratch scratch;
  const Finished run = solve("hypercube 0,5,5,0,5,0,0,0 --engine anneal --evaluations 30 --from " +
                             scratch.write("start", "000"));
  EXPECT_EQ(run.number("evaluations"), 30);
  EXPECT_EQ(run.number("value"), 5);
}

TEST(Budget, ARoundThatWasCutIsPlayedWholeAfterAResume) {
  const Scratch scratch;
  for (const std::string engine : {"ga", "de", "cmaes", "tabu", "anneal", "gradient"}) {
    const std::string line = "function rastrigin:9 --engine " + engine + " --evaluations ";
    EXPECT_EQ(solve(line + "1234 --out " + scratch / engine).number("evaluations"), 1234);
    const Finished resumed =
        run_strider({"resume", scratch / engine, "--evaluations", "3001", "--json"});
    const Finished whole = solve(line + "3001");
    for (const char* key : {"solution", "steps", "evaluations"})
      EXPECT_EQ(resumed.json(key), whole.json(key)) << engine << ' ' << key;
  }
}

TEST(Budget, AFirstGenerationThatIsCutMayStillReachTheOptimum) {
  const Scratch scratch;
  EXPECT_EQ(solve("onemax 3 --engine ga --evaluations 50 --out " + scratch / "run").text("stop"),
            "optimum");
  EXPECT_THAT(read(scratch / "run/history.csv"), HasSubstr(",50,3,"));
}

TEST(UndefinedCosts, NoEngineStaysWhereThereAreOnlySuch) {
  for (const std::string engine :
       {"explore", "beam", "hill", "anneal", "tabu", "ils", "de", "ga"}) {
    for (const std::string seed : {" --seed 1", " --seed 2", " --seed 3"}) {
      const std::string line = "function sqrt(x-6)+y^2 --evaluations 20000 --engine " + engine;
      EXPECT_LT(solve(line + seed).number("value"), 5) << engine << seed;
    }
  }
}

TEST(CmaEs, FindsASmallRegionWhereTheCostIsDefined) {
  for (const std::string seed : {"1", "2", "3", "4", "5"}) {
    const std::string line = "function 0-sqrt(1-x^2-y^2) --engine cmaes --evaluations 1e5 --seed ";
    EXPECT_NEAR(solve(line + seed).number("value"), -1, 1e-9);
  }
}

TEST(Suggest, AMisspeltKeyIsAnError) {
  EXPECT_THAT([] { search<Misspelt>("evaluations=1"); },
              testing::ThrowsMessage<std::logic_error>(
                  HasSubstr("\"populaton\"; the nearest is population")));
}

}  // namespace
}  // namespace strider::test
