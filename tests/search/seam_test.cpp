// What a program on the library can plug in: variations, richer objectives, and engines.

#include <atomic>
#include <numbers>
#include <ranges>
#include <set>

#include "gp/app/job.hpp"
#include "gp/engines/engines.hpp"
#include "gp/problems/tree_problem.hpp"
#include "tests/search/comma.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

using Digits = std::vector<int>;

/// Twelve digits, whose sum is to be low.
struct DigitSum {
  using Solution = Digits;
  static Digits random(Rng& rng) {
    Digits digits(12);
    for (int& digit : digits) digit = rng.below(10);
    return digits;
  }
  static int sum(const Digits& digits) { return std::ranges::fold_left(digits, 0, std::plus()); }
  static std::string print(const Digits& /*digits*/) { return ""; }
  static Digits parse(const Source& /*text*/) { return {}; }
};

struct PlainSum : DigitSum {
  static double cost(const Digits& digits) { return sum(digits); }
  static void mutate(Digits& digits, Rng& rng) { rng.pick(digits) = rng.below(10); }
};

Result search_in(ProblemEntry problem, const std::string& settings) {
  Registry registry;
  registry.engines.push_back({"comma", "", &Abilities::mutates, configure_engine<Comma>});
  problem.name = "mine";
  registry.problems.push_back(std::move(problem));
  Request request{"mine"};
  request.options.give("seed=1");
  for (const std::string_view setting : split(settings, " ")) request.options.give(setting);
  return Job::from(registry, request).run();
}

template <class P>
Result search_for(const std::string& settings) {
  return search_in(make_entry<P>({}), settings);
}

/// Each variation leaves its mark in a digit of its own.
struct Marked : DigitSum {
  static double cost(const Digits& /*digits*/) { return 0; }
  static std::vector<Variation> variations() {
    return {make_mutation<Digits>("often", 3, [](Digits& d, Rng& /*rng*/) { d[0] += 10; }),
            make_mutation<Digits>("seldom", 1, [](Digits& d, Rng& /*rng*/) { d[1] += 10; }),
            make_crossover<Digits>(
                "copy", 1, [](Digits& d, const Digits& mate, Rng& /*rng*/) { d[2] = mate[2]; })};
  }
};

/// An engine that the test takes through its rounds.
struct Stepped {
  Stepped(const AnyProblem& problem, const EngineEntry& entry, const Words& settings)
      : evaluator(problem, pool, never_interrupt) {
    Options options;
    for (const std::string& setting : settings) options.give(setting);
    engine = entry.configure(options, problem.abilities(), {})({problem, evaluator, Stream(1), {}});
  }

  /// The population after one more round, by id.
  std::map<std::uint64_t, Individual> next() {
    engine->advance({round++});
    std::map<std::uint64_t, Individual> members;
    for (const Individual& member : engine->population()) members[member.origin.id] = member;
    return members;
  }

  ThreadPool pool{2};
  Evaluator evaluator;
  std::unique_ptr<Engine> engine;
  std::uint64_t round = 0;
};

TEST(Variations, AreDrawnByWeightAndEachChildSaysWhatMadeIt) {
  const ProblemModel<Marked> problem;
  Stepped ga(problem, ga_engine(), {"population=2000", "elites=0", "crossover=0.5", "mutation=1"});
  const auto parents = ga.next();
  const auto children = ga.next();
  ASSERT_EQ(children.size(), 2000);
  double seldom = 0;
  for (const auto& [id, child] : children) {
    const auto [first, second] = child.origin.parents;
    Digits expected = parents.at(first).solution.as<Digits>();
    if ((child.origin.made_by & 1) != 0) expected[0] += 10;
    if ((child.origin.made_by & 2) != 0) expected[1] += 10;
    if ((child.origin.made_by & 4) != 0) expected[2] = parents.at(second).solution.as<Digits>()[2];
    ASSERT_EQ(child.solution.as<Digits>(), expected);
    seldom += (child.origin.made_by & 2) != 0 ? 1.0 / 2000 : 0;
  }
  EXPECT_NEAR(seldom, 0.25, 0.04);
}

TEST(Origins, LeadToEarlierMembersInEveryEngineThatBreeds) {
  const std::vector<std::tuple<EngineEntry, std::string, std::string, Words>> runs{
      {pareto_engine(), "parity", "8", {"population=20"}},
      {memetic_engine(), "qap", "random:12", {"population=3", "stall=5"}},
      {brood_engine(), "tsp", "random:200", {"solo=20", "population=6", "founding=20"}},
      {de_engine(), "function", "rastrigin:4", {}}};
  for (const auto& [entry, name, input, settings] : runs) {
    const auto problem = load(name, input);
    Stepped run(*problem, entry, settings);
    std::set<std::uint64_t> earlier;
    int bred = 0;
    for (int round = 0; round < 40; ++round) {
      const auto members = run.next();
      for (const auto& [id, member] : members) {
        if (member.origin.made_by == 0) continue;
        ++bred;
        EXPECT_TRUE(earlier.contains(member.origin.parents[0])) << entry.name;
      }
      earlier.insert_range(members | std::views::keys);
    }
    EXPECT_GT(bred, 0) << entry.name;
  }
}

/// The sum must be at least 50, and any less would cost less.
struct BoundedSum : PlainSum {
  static Outcome cost(const Digits& digits) {
    return {.cost = 1.0 * sum(digits), .violation = 50.0 - sum(digits)};
  }
};

TEST(Violations, NoEngineAnswersWithOne) {
  const Registry registry;
  for (const std::string& engine : registry.engines_for(make_entry<BoundedSum>({})))
    EXPECT_EQ(search_for<BoundedSum>("evaluations=5000 engine=" + engine).value, 50) << engine;
}

/// Its first two digits trade against each other, and it has one size.
struct TradeOff : PlainSum {
  static Outcome cost(const Digits& digits) {
    return {.cost = 1.0 * digits[0], .objectives = {9.0 - digits[0] + digits[1]}};
  }
  static std::size_t size(const Digits& /*digits*/) { return 1; }
};

TEST(Objectives, ParetoFindsTheirWholeFront) {
  const Result result =
      search_for<TradeOff>("engine=pareto front=true population=50 generations=40");
  ASSERT_EQ(result.front.size(), 10);
  for (const Individual& member : result.front) EXPECT_EQ(member.cost + member.objectives.at(0), 9);
}

std::atomic<std::size_t> largest_batch;

struct BatchedSum : PlainSum {
  static std::vector<double> batch_cost(std::span<const Digits> batch) {
    largest_batch = std::max(largest_batch.load(), batch.size());
    return batch | std::views::transform(cost) | std::ranges::to<std::vector>();
  }
};

TEST(Batches, AnObjectiveSeesAWholeGenerationAndTheResultIsTheSame) {
  const std::string settings = "engine=ga population=70 generations=5 threads=2";
  EXPECT_EQ(search_for<BatchedSum>(settings).solution.as<Digits>(),
            search_for<PlainSum>(settings).solution.as<Digits>());
  EXPECT_EQ(largest_batch, 70);
}

TEST(RunTimeProblem, GetsTheEnginesThatItsPartsAllow) {
  const auto make = [](const Source& /*input*/) {
    auto problem = std::make_unique<AnyProblem>();
    problem->blank = AnySolution::of(0.0);
    problem->random = [](Rng& rng) { return AnySolution::of(rng.uniform()); };
    problem->objective.evaluate = [](std::span<Evaluation> batch) {
      for (auto& [x, trial, outcome] : batch) outcome.cost = std::pow(x->as<double>() - 3, 2);
    };
    problem->parameters = {
        [](const AnySolution& x) { return std::vector<Parameter>{{x.as<double>()}}; },
        [](AnySolution& x, auto values) { x.as<double>() = values[0]; }};
    return problem;
  };
  const ProblemEntry entry{.abilities = {.mutates = true, .tunable = true},
                           .configure = [&](Options& /*options*/) { return make; }};
  EXPECT_NEAR(search_in(entry, "evaluations=2000").solution.as<double>(), 3, 1e-6);
  EXPECT_THAT(input_error([&] { search_in(entry, "engine=hill"); }),
              HasSubstr("these do: cmaes, gradient, de"));
}

TEST(OwnEngine, RunsAloneAndInsideTheGa) {
  EXPECT_EQ(search_for<PlainSum>("engine=comma lambda=40 evaluations=4000").value, 0);
  const std::string ga = "engine=ga population=4 generations=1 ";
  EXPECT_GT(search_for<PlainSum>(ga).value, 20);
  EXPECT_EQ(search_for<PlainSum>(ga + "local=comma lambda=40 local_evaluations=2000").value, 0);
}

TEST(OwnEngine, IsTheOneInTheManual) {
  const std::string header = read(source_path("tests/search/comma.hpp"));
  const std::size_t begin = header.find("class Comma");
  EXPECT_THAT(read(source_path("docs/library.md")),
              HasSubstr(header.substr(begin, header.rfind("};") - begin)));
}

struct Scoped : PlainSum {
  static void suggest(Options& options) {
    options.suggest("ga.population", "7");
    options.suggest("de.population", "9");
  }
};

TEST(Suggest, AKeyMayNameItsEngine) {
  EXPECT_EQ(search_for<Scoped>("engine=ga generations=1").tally.evaluations, 7);
}

std::atomic<std::uint64_t> constant_calls;

/// A tree of one constant, which should be pi.
struct Pi : TreeProblem {
  explicit Pi(const Settings& settings)
      : TreeProblem({.types = {"real"}, .primitives = {{"R", Operation::real, 0}}}, {0}, settings) {
  }
  static double cost(const Forest& trees) {
    ++constant_calls;
    return std::abs(trees[0][0].value - std::numbers::pi);
  }
};

TEST(Tuning, MovesAUsersConstantsAndIsCounted) {
  for (const std::string engine : {"ga", "pareto"}) {
    const std::string line = "population=4 evaluations=700 engine=" + engine;
    EXPECT_GT(search_for<Pi>(line + " tuned_share=0").value, 1e-6);
    constant_calls = 0;
    const Result tuned = search_for<Pi>(line + " tuned_share=1 tuning_evaluations=300");
    EXPECT_LT(tuned.value, 1e-6);
    EXPECT_EQ(tuned.tally.evaluations, 700);
    EXPECT_EQ(constant_calls, 702);  // the answer is simplified, and checked
  }
}

/// A tree in x that should give 2 x + 0.375 at three places.
struct Line : TreeProblem {
  explicit Line(const Settings& settings)
      : TreeProblem({.types = {"real"},
                     .primitives = {{"x", Operation::input, 0},
                                    {"R", Operation::real, 0},
                                    {"+", Operation::add, 0, {0, 0}}},
                     .inputs = 1},
                    {0}, settings) {}
  [[nodiscard]] std::vector<double> errors(const Forest& trees) const {
    const Code code = compile(trees, language());
    Machine machine(code);
    std::vector<double> all;
    for (const double x : {0, 1, 5}) {
      machine.run({&x, 1});
      all.push_back(std::abs(machine.output(0) - 2 * x - 0.375));
    }
    return all;
  }
  [[nodiscard]] double cost(const Forest& trees) const { return mean(errors(trees)); }
};

TEST(OwnTrees, GetDefaultsThatSuitThemAndASimplifiedFormula) {
  Registry registry;
  registry.problems.push_back(make_entry<Line>({.name = "line"}));
  Request request{"line"};
  request.starts = {{"start", "x + x + (0.25 + 0.125)"}};
  request.options.give("target=0");
  const Job job = Job::from(registry, request);
  EXPECT_EQ(job.plan.engine_name, "pareto");
  EXPECT_EQ(job.plan.problem->presenter.remarks(job.run().solution).notes,
            "tree1 = x + x + 0.375\n");
  request.options.give("engine=ga");
  using Setting = std::pair<std::string, Option::Value>;
  EXPECT_THAT(
      Job::from(registry, request).recipe.settings,
      testing::IsSupersetOf({Setting("selection", "lexicase"), Setting("tuned_share", 0.002)}));
}

TEST(Tuning, AFormulasGaussNewtonStepsAreCounted) {
  const std::string line = "regress random:100 population=50 --generations 10 ";
  EXPECT_EQ(solve(line + "tuning=0").number("evaluations"), 500);
  EXPECT_GT(solve(line).number("evaluations"), 550);
}

}  // namespace
}  // namespace strider::test
