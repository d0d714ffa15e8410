// The parts for expensive, noisy problems, on problems whose answers are known.

#include "gp/engines/engines.hpp"
#include "gp/engines/population/league.hpp"
#include "gp/evaluate/validator.hpp"
#include "gp/search/problem_model.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

using Point = std::vector<double>;

struct Vectors {
  using Solution = Point;
  static Point random(Rng& rng) {
    return {rng.uniform(), rng.uniform(), rng.uniform(), rng.uniform()};
  }
  static void mutate(Point& x, Rng& rng) { rng.pick(x) += 0.2 * rng.normal(); }
  static std::string print(const Point& /*x*/) { return ""; }
  static Point parse(const Source& /*text*/) { return {}; }
  static void set_parameters(Point& x, std::span<const double> values) {
    x.assign(values.begin(), values.end());
  }
  static std::vector<Parameter> parameters(const Point& x) {
    std::vector<Parameter> all(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) all[i].value = x[i];
    return all;
  }
};

/// A narrow valley askew to the axes, with its lowest point, 0, where every x is 3.
struct Valley : Vectors {
  static double cost(const Point& x) {
    double cost = 0;
    double sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      sum += x[i] - 3;
      cost += std::pow(100, i) * sum * sum;
    }
    return cost;
  }
};

/// The squared distance from (1/2, 1/2, 2, 2), plus noise. The first two numbers are its behaviour.
struct NoisyBowl : Vectors {
  static double true_cost(const Point& x) {
    return std::pow(x[0] - 0.5, 2) + std::pow(x[1] - 0.5, 2) + std::pow(x[2] - 2, 2) +
           std::pow(x[3] - 2, 2);
  }
  static Outcome evaluate(const Point& x, const Trial& trial) {
    Rng rng(Stream(hash_bytes(to_bytes(x))) / static_cast<int>(trial.purpose) / trial.index);
    return {.cost = true_cost(x) + 0.1 * rng.normal(), .behaviour = {x[0], x[1]}};
  }
};

template <class P>
struct Bench {
  ProblemModel<P> problem;
  ThreadPool pool{1};
  Evaluator evaluator{problem, pool, never_interrupt};

  std::unique_ptr<Engine> run(const EngineEntry& entry, std::uint64_t generations) {
    Options options;
    auto engine =
        entry.configure(options, problem.abilities(), {})({problem, evaluator, Stream(1), {}});
    for (std::uint64_t round = 0; round < generations; ++round) engine->advance({round});
    return engine;
  }
};

TEST(CmaEs, LearnsTheShapeOfANarrowValley) {
  EXPECT_THAT(Bench<Valley>().run(cmaes_engine(), 250)->best().as<Point>(),
              testing::Each(testing::DoubleNear(3, 1e-6)));
}

TEST(NoisyEngines, GetFarBelowTheNoise) {
  for (const EngineEntry& entry : {cmaes_engine(), hybrid_engine()}) {
    EXPECT_LT(NoisyBowl::true_cost(Bench<NoisyBowl>().run(entry, 200)->best().as<Point>()), 0.01)
        << entry.name;
  }
}

/// A trial earns x[0], or nothing if it fails, which it does with the chance x[0] / 10. In any
/// one generation the boldest sample that does not fail comes first.
struct Dare : Vectors {
  static Outcome evaluate(const Point& x, const Trial& trial) {
    Rng rng(Stream(hash_bytes(to_bytes(x))) / trial.index);
    return {.cost = rng.uniform() < x[0] / 10 ? 0 : -x[0]};
  }
};

TEST(Ascent, WeighsAFailureByItsCost) {
  Bench<Dare> bench;
  Ascent ascent(bench.evaluator, AnySolution::of(Point{9}));
  for (std::uint64_t round = 0; round < 300; ++round)
    ascent.advance(bench.evaluator, 200, 0.5, {.first = round}, Stream(round));
  // Squared leads peak where x^2 (1 - x / 10) does.
  EXPECT_NEAR(ascent.centre(bench.problem).as<Point>()[0], 20.0 / 3, 0.6);
}

TEST(Ladder, SendsUpTheBestOfEachRung) {
  Ladder ladder;
  const auto member = [](double cost, int age) {
    return Member{{AnySolution::of(Point{}), cost}, age, Method::gradient, cost};
  };
  EXPECT_TRUE(ladder.enter(member(2, 1), 3).empty());
  EXPECT_TRUE(ladder.enter(member(0, 2), 3).empty());
  EXPECT_TRUE(ladder.enter(member(1, 1), 3).empty());
  EXPECT_EQ(ladder.enter(member(3, 1), 3).cost, 1);
  EXPECT_EQ(ladder.take_oldest().age, 2);
  EXPECT_TRUE(ladder.members().empty());
}

TEST(Lineage, KeepsAClearlyBetterParentAndThenTriesTheOtherMethod) {
  const auto member = [](double cost) { return Member{{AnySolution::of(Point{}), cost}}; };
  Lineage line(member(-10));
  line.follow(member(-9.9), -0.5);
  EXPECT_EQ(line.head.cost, -9.9);
  line.follow(member(-5), -4);
  EXPECT_EQ(line.head.method, Method::gradient);
  line.follow(member(-5), -4);
  EXPECT_EQ(line.head.cost, -9.9);
  EXPECT_EQ(line.head.method, Method::covariance);
  EXPECT_EQ(line.idle(), 2);
  line.follow(member(-12), 4);
  EXPECT_EQ(line.idle(), 0);
}

TEST(MapElites, FillsEveryCellWithAGoodSolutionOfItsKind) {
  const std::vector<MapCell> cells = Bench<NoisyBowl>().run(map_elites_engine(), 1500)->map();
  EXPECT_EQ(cells.size(), 100);
  for (const MapCell& cell : cells) {
    const auto& x = cell.elite.solution.as<Point>();
    EXPECT_NEAR(std::clamp(x[0], 0.0, 1.0), (cell.column + 0.5) / 10, 0.0501);
    EXPECT_NEAR(std::clamp(x[1], 0.0, 1.0), (cell.row + 0.5) / 10, 0.0501);
    EXPECT_LT(std::hypot(x[2] - 2, x[3] - 2), 0.6);
  }
}

TEST(Evaluator, RacingSavesWorkAndRanksDropoutsLast) {
  Bench<NoisyBowl> bench;
  std::vector<Individual> batch(64);
  for (int i = 0; i < 64; ++i)
    batch[i].solution = AnySolution::of(Point{0.5, 0.5, 2, 2 + std::sqrt(i)});
  bench.evaluator.evaluate(batch, {.count = 8, .survivors = 0.25});
  EXPECT_EQ(bench.evaluator.tally().work, 64 + 16 + 4 * 2 + 1 * 4);
  EXPECT_TRUE(std::is_sorted(batch.begin(), batch.end()));
  // One that dropped out keeps the cost that it earned.
  EXPECT_EQ(batch[40].missed_cases, 7);
  EXPECT_EQ(batch[40].cost, NoisyBowl::evaluate(batch[40].solution.as<Point>(), {}).cost);
}

TEST(Validator, KeepsTheTrulyBetterSolution) {
  Bench<NoisyBowl> bench;
  Validator validator;
  std::uint64_t generation = 0;
  for (const double offset : {1.0, 0.5, 0.8, 0.7}) {
    validator.challenge(AnySolution::of(Point{0.5, 0.5, 2, 2 + offset}), bench.evaluator,
                        ++generation);
  }
  EXPECT_EQ(validator.champion().generation, 2);
  EXPECT_NEAR(validator.champion().cost, 0.25, 0.1);
}

/// x[0] is the mean cost, x[1] the spread, and x[2] the penalty.
struct Gamble : Vectors {
  static Outcome evaluate(const Point& x, const Trial& trial) {
    Rng rng(Stream(hash_bytes(to_bytes(x))) / static_cast<int>(trial.purpose) / trial.index);
    return {.cost = x[0] + x[1] * rng.normal(), .penalty = x[2]};
  }
};

TEST(Validator, OnlyATrulyBetterSolutionTakesTheParentsPlace) {
  Bench<Gamble> bench;
  Validator validator;
  const auto gamble = [](double cost, double penalty, double name) {
    return AnySolution::of(Point{cost, 20, penalty, name});
  };
  validator.choose_parent(std::array{gamble(8, 0, 0), gamble(0, 9, 0), gamble(9, 0, 0)},
                          bench.evaluator, 1);
  // Each would win a third of all short contests by luck, and most with its lower penalty.
  for (int name = 0; name < 200; ++name)
    validator.challenge(gamble(3, 0, name), bench.evaluator, 2);
  EXPECT_EQ(validator.champion().solution.as<Point>()[0], 0);
  for (int name = 0; name < 5; ++name) validator.challenge(gamble(-6, 0, name), bench.evaluator, 3);
  EXPECT_EQ(validator.champion().generation, 3);
}

TEST(Validator, AChampionThatIsBehindTheParentGivesWayToIt) {
  Bench<Gamble> bench;
  Validator validator;
  validator.challenge(AnySolution::of(Point{12, 20, 0, 0}), bench.evaluator, 1);
  validator.choose_parent(std::array{AnySolution::of(Point{0, 20, 0, 0})}, bench.evaluator, 2);
  EXPECT_EQ(validator.champion().solution.as<Point>()[0], 0);
}

struct NoisyWithAConstraint : Vectors {
  static Outcome evaluate(const Point& /*x*/, const Trial& /*trial*/) {
    return {.cost = 0, .violation = 1};
  }
};

TEST(NoisyEngines, DoNotIgnoreAViolation) {
  EXPECT_THROW(Bench<NoisyWithAConstraint>().run(ga_engine(), 1), std::logic_error);
}

}  // namespace
}  // namespace strider::test
