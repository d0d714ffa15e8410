#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gp/search/check_moves.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

/// Ten variables. A weight of 0 stands for a hard clause.
struct WeightedFormula {
  explicit WeightedFormula(Rng rng) {
    for (int i = 0; i < 50; ++i) {
      auto& [weight, literals] = clauses.emplace_back(i < 15 ? 0 : 1 + rng.below(50), 0);
      for (int left = i < 15 ? 3 : rng.below(3); left > 0; --left)
        literals.push_back((1 + rng.below(10)) * (rng.chance(0.5) ? 1 : -1));
    }
  }

  [[nodiscard]] std::string text(bool has_header) const {
    std::string all = has_header ? "c old\np wcnf 10 50 9999\n" : "c new\n";
    for (const auto& [weight, literals] : clauses) {
      const std::string mark = weight > 0 ? std::to_string(weight) : has_header ? "9999" : "h";
      all += fmt::format("{} {} 0\n", mark, fmt::join(literals, " "));
    }
    return all;
  }

  [[nodiscard]] double least_cost() const {
    double least = no_cost;
    for (int bits = 0; bits < 1 << 10; ++bits) {
      const auto holds = [&](int literal) {
        return (bits >> (std::abs(literal) - 1) & 1) == (literal > 0 ? 1 : 0);
      };
      double cost = 0;
      for (const auto& [weight, literals] : clauses) {
        if (std::ranges::none_of(literals, holds)) cost += weight > 0 ? weight : no_cost;
      }
      least = std::min(least, cost);
    }
    return least;
  }

  std::vector<std::pair<int, std::vector<int>>> clauses;
};

TEST(WeightedSat, FindsWhatEnumerationFindsInBothFormats) {
  const Scratch scratch;
  for (int seed = 1; seed <= 8; ++seed) {
    const WeightedFormula formula{Rng(seed)};
    const std::string file = scratch.write("f.wcnf", formula.text(seed % 2 == 0));
    EXPECT_EQ(solve("sat " + file + " --evaluations 50000").number("value"), formula.least_cost());
    Rng rng(seed);
    EXPECT_EQ(check_moves(*load("sat", file), 100, rng), std::nullopt);
  }
}

TEST(WeightedSat, AnswersAsTheEvaluationAsksAndChecksThat) {
  const Scratch scratch;
  const std::string file = scratch.write("f.wcnf", "h 1 2 0\n3 -1 0\n5 -2 0\n1 2 0\n");
  const Finished run = run_strider({"solve", "sat", file, "--evaluations", "999"});
  EXPECT_THAT(run.out, HasSubstr("\no 4\ns SATISFIABLE\nv 10\n"));
  const auto check = [&](const std::string& answer) {
    return run_strider({"check", "sat", file, scratch.write("answer", answer), "--json"});
  };
  EXPECT_EQ(check(run.out).number("value"), 4);
  EXPECT_EQ(check("v -1 2\n").number("value"), 5);
  EXPECT_EQ(check("v 00\n").status, 1);
}

TEST(WeightedSat, HardClausesThatCannotHoldGiveNoSolution) {
  const Scratch scratch;
  for (const char* text : {"h 1 0\nh -1 0\n2 1 0\n", "h 0\n2 1 0\n"})
    EXPECT_EQ(solve("sat " + scratch.write("f", text) + " --evaluations 999").json("solved"),
              "false");
}

TEST(WeightedSat, AResumedRunTakesTheSameCourse) {
  const Scratch scratch;
  std::string text;
  Rng rng(1);
  for (int i = 1; i <= 1500; ++i)
    text += i <= 300 ? fmt::format("{} -{} 0\n", 1 + rng.below(99), i)
                     : fmt::format("h {} {} 0\n", 1 + rng.below(300), 1 + rng.below(300));
  const std::string search = "sat " + scratch.write("f", text);
  ASSERT_EQ(solve(search + " --generations 20 --out " + scratch / "run").status, 0);
  const Finished resumed =
      run_strider({"resume", scratch / "run", "--generations", "30", "--json"});
  const Finished whole = solve(search + " --generations 30");
  for (const char* key : {"solution", "steps"}) EXPECT_EQ(resumed.json(key), whole.json(key));
}

TEST(WeightedSat, RefusesABrokenFileWithItsPlaceAndCause) {
  const Scratch scratch;
  for (const auto& [text, message] : {std::pair("p wcnf 2 2 9\n9 1 0\n", "cut short"),
                                      {"h 1 0\n2 1", "the file ends"},
                                      {"h 1 0\n1.5 1 0\n", "f:2:1: expected a whole weight"},
                                      {"9223372036854775807 1 0\n1 1 0\n", "add up to 2^63"}})
    expect_refusal(solve("sat " + scratch.write("f", text)), message);
}

TEST(WeightedSat, APlainFormulaWithoutItsHeaderIsNotTakenForOne) {
  const Scratch scratch;
  const std::string text = "1 -2 0\n2 1 0\n";
  expect_refusal(solve("sat " + scratch.write("f.cnf", text)), "p cnf VARIABLES CLAUSES");
  EXPECT_EQ(solve("sat " + scratch.write("f.wcnf", text)).number("value"), 0);
}

TEST(WeightedSat, IsAnnealedIfNoClauseIsHard) {
  const Scratch scratch;
  EXPECT_EQ(solve("sat " + scratch.write("f", "2 1 0\n")).text("engine"), "anneal");
  EXPECT_EQ(solve("sat " + scratch.write("f", "h 1 0\n")).text("engine"), "focused");
}

TEST(WeightedSat, AnAnswerWithNoVariablesReadsBack) {
  const Scratch scratch;
  const std::string file = scratch.write("f", "3 0\n");
  ASSERT_EQ(solve("sat " + file + " --solution " + scratch / "answer").status, 0);
  EXPECT_EQ(run_strider({"check", "sat", file, scratch / "answer", "--json"}).number("value"), 3);
}

TEST(PackedInput, IsReadWholeOrRefused) {
  const Scratch scratch;
  const std::string file = scratch.write("f", WeightedFormula(Rng(1)).text(false));
  const double cost = solve("sat " + file + " --evaluations 999").number("value");
  for (const std::string packer : {"bzip2", "zstd --long=30", "xz --lzma2=dict=192MiB,mf=hc3"}) {
    const std::string packed = run_program({"sh", "-c", "cat \"$0\" | " + packer, file}).out;
    EXPECT_EQ(solve("sat " + scratch.write("p", packed) + " --evaluations 999").number("value"),
              cost);
    expect_refusal(solve("sat " + scratch.write("p", packed.substr(0, packed.size() - 3))),
                   "damaged or cut short");
  }
}

}  // namespace
}  // namespace strider::test
