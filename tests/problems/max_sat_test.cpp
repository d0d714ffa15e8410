// Formulas without a model, whose best assignment goes against what simplification deduces.

#include "gp/core/random.hpp"
#include "tests/support/clauses.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

/// The unit 1 switches on ten copies of all 16 clauses of four variables, which probing cannot see
/// through. Keeping it loses 10 clauses, and giving it up loses 1.
Clauses unit_trap() {
  Clauses clauses{{1}};
  for (int signs = 0; signs < 160; ++signs) {
    std::vector<int>& clause = clauses.emplace_back(1, -1);
    for (int bit = 0; bit < 4; ++bit)
      clause.push_back((signs >> bit & 1) != 0 ? bit + 2 : -bit - 2);
  }
  return clauses;
}

TEST(MaxSat, EveryEngineGivesUpAUnitThatCostsMore) {
  const Scratch scratch;
  const std::string line =
      "sat " + scratch.write("f.cnf", dimacs(5, unit_trap())) + " --evaluations 20000 ";
  for (const std::string engine :
       {"focused", "focused rule=walksat", "hill", "anneal", "metropolis", "tempering", "ils",
        "tabu", "beam", "ga", "memetic"}) {
    const Finished run = solve(fmt::format("{}--engine {}", line, engine));
    EXPECT_EQ(run.number("value"), 1) << engine;
    EXPECT_THAT(run.numbers("solution"), testing::SizeIs(5)) << engine;
    EXPECT_EQ(unsatisfied(unit_trap(), run.numbers("solution")), 1) << engine;
  }
  EXPECT_THAT(solve(line + "--engine tabu simplify=full").text("doubts/0"),
              HasSubstr("simplify=none"));
  ASSERT_EQ(solve(line + "--solution " + scratch / "best").status, 0);
  EXPECT_EQ(solve(line + "--from " + scratch / "best").number("value"), 1);
}

/// Two units, and clauses of four literals that are far too many to hold together. Most of them
/// hold if a unit does not.
Clauses crowded(int variables, Rng& rng) {
  Clauses clauses{{1}, {2}};
  std::vector<int> others;
  for (int variable = 3; variable <= variables; ++variable) others.push_back(variable);
  while (clauses.size() < 200) {
    rng.shuffle(others);
    std::vector<int>& clause = clauses.emplace_back(others.begin(), others.begin() + 4);
    for (int& literal : clause) literal *= rng.chance(0.5) ? 1 : -1;
    if (rng.chance(0.7)) clause.push_back(-1 - rng.below(2));
  }
  return clauses;
}

TEST(MaxSat, FindsWhatEnumerationFinds) {
  constexpr int variables = 9;
  Rng rng(1);
  const Scratch scratch;
  for (int round = 0; round < 8; ++round) {
    const Clauses clauses = crowded(variables, rng);
    int fewest = std::ssize(clauses);
    for (int bits = 0; bits < 1 << variables; ++bits) {
      std::vector<int> values(variables);
      for (int i = 0; i < variables; ++i) values[i] = bits >> i & 1;
      fewest = std::min(fewest, unsatisfied(clauses, values));
    }
    const std::string file = scratch.write("f.cnf", dimacs(variables, clauses));
    EXPECT_EQ(solve("sat " + file + " --evaluations 3e5").number("value"), fewest) << read(file);
  }
}

TEST(MaxSat, ResumesWithOrWithoutTheDeductions) {
  Rng rng(2);
  const Scratch scratch;
  const std::string line =
      "sat " + scratch.write("f.cnf", dimacs(9, crowded(9, rng))) + " --evaluations ";
  const Finished unbroken = solve(line + "40000");
  // The deductions are set aside from 8,192 to 9,216 evaluations.
  for (const std::string cut : {"8000", "8192", "8700", "9216", "12000"}) {
    ASSERT_EQ(solve(line + cut + " --out " + scratch / cut).status, 0);
    const Finished resumed =
        run_strider({"resume", scratch / cut, "--evaluations", "40000", "--json"});
    for (const char* key : {"solution", "steps", "evaluations"})
      EXPECT_EQ(resumed.json(key), unbroken.json(key)) << key << " at " << cut;
  }
}

}  // namespace
}  // namespace strider::test
