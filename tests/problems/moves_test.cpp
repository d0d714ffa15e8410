#include "gp/search/check_moves.hpp"
#include "gp/search/problem_model.hpp"
#include "tests/support/load.hpp"

namespace strider::test {
namespace {

TEST(Moves, CostWhatAFullRecomputationSaysInEveryProblem) {
  for (const ProblemEntry& entry : classic_problems()) {
    if (!entry.abilities.incremental) continue;
    for (const char* input : {"random:4", "random:7"}) {
      Rng rng(1);
      EXPECT_EQ(check_moves(*load(entry.name, input), 200, rng), std::nullopt) << entry.name;
    }
  }
}

TEST(Moves, OfQueensAreRightForEveryObjective) {
  for (const char* moves : {"moves=column", "moves=swap"}) {
    for (const char* objective : {"objective=pairs", "objective=attacked", "objective=blind"}) {
      Rng rng(2);
      EXPECT_EQ(check_moves(*load("queens", "6", {moves, objective}), 300, rng), std::nullopt)
          << moves << objective;
    }
  }
}

TEST(Solutions, ReadBackAsTheyArePrintedAfterAnyVariation) {
  for (const ProblemEntry& entry : classic_problems()) {
    const auto problem = load(entry.name, entry.name == "multiplexer" ? "6" : "random:7");
    Rng rng(3);
    for (int i = 0; i < 50; ++i) {
      AnySolution child = problem->random(rng);
      if (entry.abilities.crosses) vary(child, "cross", *problem, {problem->random(rng), rng});
      mutate(child, *problem, rng);
      if (problem->presenter.finish) problem->presenter.finish(child);
      const Measure measure = problem->measure;
      EXPECT_EQ(measure.value(cost_of(*problem, problem->presenter.print(child))),
                measure.value(problem->objective.cost(child)))
          << entry.name;
    }
  }
}

/// Its moves promise one less than they deliver.
struct Liar {
  using Solution = int;

  struct State {
    using Move = int;
    State(const Liar& /*problem*/, int start) : at(start) {}
    [[nodiscard]] int solution() const { return at; }
    [[nodiscard]] int cost() const { return at; }
    static Move propose(Rng& rng) { return rng.below(9); }
    static int cost_after(Move to) { return to - 1; }
    void apply(Move to) { at = to; }
    int at;
  };

  static int random(Rng& /*rng*/) { return 5; }
  static double cost(int at) { return at; }
  static std::string print(int at) { return std::to_string(at); }
  static int parse(const Source& source) { return std::stoi(source.text); }
};

TEST(Moves, TheCheckerCatchesAWrongCost) {
  Rng rng(4);
  EXPECT_THAT(check_moves(ProblemModel<Liar>(), 10, rng),
              testing::Optional(HasSubstr("the full cost is")));
}

}  // namespace
}  // namespace strider::test
