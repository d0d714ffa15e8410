#include <fmt/format.h>

#include "gp/problems/sat/dimacs.hpp"
#include "gp/problems/sat/simplify.hpp"
#include "gp/search/check_moves.hpp"
#include "tests/support/clauses.hpp"
#include "tests/support/instances.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

using testing::ElementsAre;
using testing::Not;

Clauses clauses_in(const std::string& text) {
  const sat::Cnf cnf = sat::read_cnf({"f", text});
  Clauses clauses(cnf.clauses.size());
  for (std::uint32_t i = 0; i < cnf.clauses.size(); ++i) {
    for (const int literal : cnf.clauses[i])
      clauses[i].push_back((literal / 2 + 1) * (literal % 2 == 0 ? 1 : -1));
  }
  return clauses;
}

/// Mostly of two and three literals, which may repeat, so that every deduction comes up.
Clauses mixed_clauses(int variables, int count, Rng& rng) {
  Clauses clauses(count);
  for (auto& clause : clauses) {
    clause.resize(rng.chance(0.02) ? 1 : rng.pick(std::array{2, 3, 3, 3, 4}));
    for (int& literal : clause) literal = (1 + rng.below(variables)) * (rng.chance(0.5) ? 1 : -1);
  }
  return clauses;
}

/// `pigeons` in one hole fewer. The best assignment leaves one clause unsatisfied.
std::string pigeonhole(int pigeons) {
  const int holes = pigeons - 1;
  Clauses clauses(pigeons);
  for (int seat = 0; seat < pigeons * holes; ++seat) {
    clauses[seat / holes].push_back(seat + 1);
    for (int rival = seat % holes; rival < seat; rival += holes)
      clauses.push_back({-seat - 1, -rival - 1});
  }
  return dimacs(pigeons * holes, clauses);
}

TEST(Dimacs, ReadsEachQuirkOfRealFiles) {
  for (const char* text : {
           "c a comment\np cnf 4 2\n1 -2 0\n2 3 0\n",
           "p cnf 4  2 \n 1 -2 0\n2 3 0\n%\n0\n\n",
           "p cnf 4 2\n1\t-2\t0\n2\t3\t0",
           "c\r\np cnf 4 2\r\n\r\n1 -2\r\n0\r\n2\r\nc within\r\n3\r\n0\r\nc after\r\n",
           "p cnf 4 2\n1 -2 0 2 3 0\n0\n",
       }) {
    EXPECT_EQ(clauses_in(text), (Clauses{{1, -2}, {2, 3}})) << text;
  }
  EXPECT_EQ(clauses_in("p cnf 2 4\n1 1 0 2 -2 0 0 1 1 0"), (Clauses{{1, 1}, {2, -2}, {}, {1, 1}}));
}

TEST(Dimacs, RefusesWithLineAndCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "f:1:1: expected the line \"p cnf"},
           {"p cnf 3 2\n1 2 0\n", "f:2:6: the file is cut short: it has 1 of 2 clauses"},
           {"p cnf 3 2\n1 2 0\n3 -1", "one without its closing 0"},
           {"p cnf 3 2\n1 2 0\n%\n0\n", "f:3:1: the file is cut short"},
           {"p cnf 3 400000000\n1 0\n", "it has 1 of 400000000 clauses"},
           {"p cnf 3000000000 1\n1 0\n", "is not a number of variables from 0 to 20000000"},
           {"p cnf 3 1\n1 0\n2 0\n", "f:3:1: unexpected \"2\" after the 1 clauses"},
           {"p cnf 3 1\n1 4 0\n", "f:2:3: \"4\" is not a literal from -3 to 3"},
           {"p cnf 3\n1 0\n", "the line ends where a number of clauses"},
           {"p cnf 2 1\nh 1 2 0\n", "f:2:1: a file with hard clauses marked h has no p line"},
           {"p cnf 2 1\na 1 0\n1 2 0\n", "f:2:1: quantified CNF"},
           {"p cnf 2 1\nx1 2 0\n", "f:2:1: XOR clauses"},
           {"p edge 2 1\ne 1 2\n", "the format is \"edge\""}}) {
    EXPECT_THAT(input_error([text = text] { clauses_in(text); }), HasSubstr(message));
  }
}

TEST(Dimacs, ReadsOtherSolversAnswers) {
  const sat::Cnf cnf = sat::read_cnf({"f", "p cnf 4 2\n1 -2 0 2 3 0"});
  for (const char* text : {"c x\ns SATISFIABLE\nv 1 -2\nv 3 -4 0\nc done\n", "SAT\n1 -2 3 -4 0\n",
                           "3 -2 1", "o 0\nv 1 -2 3\nv 0\n"}) {
    EXPECT_THAT(sat::read_answer({"a", text}, cnf), ElementsAre(1, 0, 1, 0)) << text;
  }
  const auto refusal = [&](const char* text) {
    return input_error([&] { sat::read_answer({"a", text}, cnf); });
  };
  EXPECT_THAT(refusal("v 1 -2"), HasSubstr("variable 3 has no value"));
  EXPECT_THAT(refusal("v 1 -2 3 -1 0"), HasSubstr("a:1:10: variable 1 is given twice"));
  EXPECT_THAT(refusal("v 1 2 3 5 0"), HasSubstr("not a literal"));
  EXPECT_THAT(refusal("s UNSATISFIABLE\n"), HasSubstr("no assignment"));
}

TEST(Simplify, KeepsEveryModelAndEveryCount) {
  constexpr int variables = 8;
  Rng rng(1);
  int shrunk = 0;
  int derived = 0;
  for (int round = 0; round < 300; ++round) {
    const Clauses clauses = mixed_clauses(variables, 12 + rng.below(25), rng);
    const auto formula =
        sat::simplify(sat::read_cnf({"f", dimacs(variables, clauses)}), sat::Simplification::full);
    shrunk += formula.cnf.variables < variables ? 1 : 0;
    derived += formula.cnf.clauses.size() > formula.given ? 1 : 0;
    for (int bits = 0; bits < 1 << variables; ++bits) {
      sat::Assignment values(variables);
      for (int i = 0; i < variables; ++i) values[i] = bits >> i & 1;
      const sat::Assignment free = formula.project(values);
      int left = 0;
      for (std::uint32_t i = 0; i < formula.given; ++i)
        left += formula.cnf.count_true(free, i) == 0 ? 1 : 0;
      ASSERT_EQ(left, unsatisfied(clauses, formula.expand(free))) << dimacs(variables, clauses);
      if (unsatisfied(clauses, values) == 0) {
        ASSERT_EQ(formula.cnf.count_unsatisfied(free), 0) << dimacs(variables, clauses);
      }
    }
  }
  EXPECT_GT(shrunk, 50);
  EXPECT_GT(derived, 50);
}

TEST(Simplify, FindsUnitsFailedLiteralsAndEquivalences) {
  const auto images = [](const Clauses& clauses, sat::Simplification depth) {
    return sat::simplify(sat::read_cnf({"f", dimacs(3, clauses)}), depth).images;
  };
  using enum sat::Simplification;
  EXPECT_THAT(images({{-1, -2}, {2, 3}, {1}}, units),
              ElementsAre(sat::always, sat::never, sat::always));
  const Clauses failing{{-1, 2}, {-1, 3}, {-1, -2, -3}};
  EXPECT_NE(images(failing, units)[0], sat::never);
  EXPECT_EQ(images(failing, full)[0], sat::never);
  EXPECT_THAT(images({{-1, -2}, {2, 3}, {-3, 1}}, full), ElementsAre(0, 1, 0));
}

TEST(Sat, MovesCountOnlyTheUsersClauses) {
  const Scratch scratch;
  Rng rng(2);
  for (int round = 0; round < 10; ++round) {
    const std::string file = scratch.write("f.cnf", dimacs(20, mixed_clauses(20, 55, rng)));
    EXPECT_EQ(check_moves(*load("sat", file), 30, rng), std::nullopt) << read(file);
  }
}

TEST(Sat, EveryRuleSolvesARandomFormula) {
  for (const std::string rule :
       {"probsat", "weighting", "walksat", "gsat", "min_conflicts noise=0.3"}) {
    const Finished run = solve("sat random:150 ratio=3.8 --evaluations 2e7 rule=" + rule);
    EXPECT_EQ(run.number("value"), 0) << rule;
    EXPECT_GT(run.number("steps"), 10) << rule;
  }
  expect_refusal(solve("queens 8 rule=weighting"), "cannot carry weights");
}

TEST(Sat, WalksForItsShareOfALongSearchWhereverItIsCut) {
  const Scratch scratch;
  const std::string line = "sat " + scratch.write("f.cnf", pigeonhole(5)) + " --evaluations ";
  const auto steps = [&](const std::string& rest) { return solve(line + rest).number("steps"); };
  EXPECT_EQ(steps("1.5e6 walk_share=0.5"), steps("1.5e6 walk_share=0"));
  const double mixed = steps("2.2e6 walk_share=0.5");
  EXPECT_NE(mixed, steps("2.2e6 walk_share=0"));
  EXPECT_EQ(mixed, steps("2.2e6 walk_share=0.5 round=777"));
}

TEST(Sat, PrintsWhatACompetitionExpectsAndChecksIt) {
  const Scratch scratch;
  const std::string file = scratch.write("f.cnf", "p cnf 3 3\n1 0\n-1 -2 0\n2 3 0\n");
  const Finished run = run_strider({"solve", "sat", file, "--solution", scratch / "answer"});
  EXPECT_EQ(read(scratch / "answer"), "s SATISFIABLE\nv 1 -2 3 0\n");
  EXPECT_THAT(run.out, HasSubstr("\ns SATISFIABLE\nv 1 -2 3 0\n"));
  for (const std::string_view line : split(run.out, "\n"))
    EXPECT_THAT(std::string(line), testing::MatchesRegex("[csv] .*"));
  const auto check = [&](const std::string& answer) {
    return run_strider({"check", "sat", file, scratch.write("a", answer), "--json"})
        .number("value");
  };
  EXPECT_EQ(check(run.out), 0);
  EXPECT_EQ(check("v -1 -2 -3 0"), 2);
}

TEST(Sat, NeverClaimsUnsatAndGivesTheBestAssignment) {
  const Scratch scratch;
  // In the second, unit propagation would take the unit and so lose two clauses.
  for (const std::string& text :
       {pigeonhole(6), dimacs(3, {{1}, {-1, 2}, {-1, -2}, {-1, 3}, {-1, -3}}),
        dimacs(2, {{1, 2}, {}})}) {
    const std::string line = "sat " + scratch.write("f.cnf", text) + " --evaluations 50000";
    const Finished run = solve(line);
    EXPECT_EQ(run.number("value"), 1) << text;
    EXPECT_EQ(unsatisfied(clauses_in(text), run.numbers("solution")), 1);
    EXPECT_EQ(run.json("solved"), "false");
    const std::string shown = run_strider(solve_words(line)).out;
    EXPECT_THAT(shown, HasSubstr("\ns UNKNOWN\nv "));
    EXPECT_THAT(shown, Not(HasSubstr("SATISFIABLE")));
  }
}

TEST(Sat, HasShortRoundsIfOneVariableIsInEveryClause) {
  Clauses clauses;
  for (int i = 2; i < 6000; ++i) clauses.push_back({i % 2 == 0 ? 1 : -1, i, i + 1});
  const Scratch scratch;
  Options options;
  load("sat", scratch.write("f.cnf", dimacs(6000, clauses)), {"simplify=none"})->suggest(options);
  // A third of the flips visit 6,000 clauses, and a round should visit about two million.
  EXPECT_NEAR(options.integer("round", 1, {1, 100'000}, ""), 1000, 10);
}

TEST(Sat, TakesAFormulaWithNothingInIt) {
  const Scratch scratch;
  for (const char* engine : {"focused", "anneal", "ga", "tabu", "stage"}) {
    const std::string file = scratch.write("f.cnf", "p cnf 0 0\n");
    EXPECT_EQ(solve("sat " + file + " --engine " + engine).number("value"), 0) << engine;
  }
}

TEST(Sat, ResumesWithItsWeightsAndWithoutItsPackedFile) {
  const Scratch scratch;
  const std::string plain = scratch.write("f.cnf", pigeonhole(9));
  const std::string packed = scratch.write("f.cnf.gz", run_program({"gzip", "-c", plain}).out);
  const Finished unbroken = solve("sat " + plain + " --evaluations 90000");
  ASSERT_EQ(solve("sat " + packed + " --evaluations 20011 --out " + scratch / "run").status, 0);
  EXPECT_THAT(read(scratch / "run/settings.toml"), HasSubstr("weighting"));
  std::filesystem::remove(packed);
  const Finished resumed =
      run_strider({"resume", scratch / "run", "--evaluations", "90000", "--json"});
  for (const char* key : {"solution", "steps", "evaluations"})
    EXPECT_EQ(resumed.json(key), unbroken.json(key)) << key;
}

TEST(Sat, DrawsUnsatisfiedClausesInRed) {
  const Scratch scratch;
  const auto problem = load("sat", scratch.write("f.cnf", "p cnf 2 2\n1 0\n2 0\n"));
  const auto red_shapes = [&](const char* answer) {
    const std::string svg = problem->presenter.picture(problem->presenter.parse({"a", answer}));
    return count_painted(svg, "fill", "86.27");
  };
  EXPECT_EQ(red_shapes("-1 -2") - red_shapes("1 2"), 2);
}

TEST(Sat, SolvesFormulasWithAHiddenModel) {
  Rng rng(3);
  const Scratch scratch;
  std::vector<int> hidden(300);
  for (int round = 0; round < 5; ++round) {
    for (int& value : hidden) value = rng.below(2);
    Clauses clauses = mixed_clauses(300, 1100, rng);
    std::erase_if(clauses, [&](const auto& clause) { return unsatisfied({clause}, hidden) > 0; });
    const Finished run =
        solve("sat " + scratch.write("f.cnf", dimacs(300, clauses)) + " --evaluations 1e7");
    EXPECT_EQ(unsatisfied(clauses, run.numbers("solution")), 0);
    EXPECT_EQ(run.json("solved"), "true");
  }
}

TEST(Sat, SolvesAnEncodedColouringWithManyColours) {
  constexpr int vertices = 100;
  constexpr int colors = 12;
  Rng rng(1);
  Clauses clauses;
  for (int a = 0; a < vertices; ++a) {
    std::ranges::iota(clauses.emplace_back(colors), a * colors + 1);
    for (int b = 0; b < a; ++b) {
      if (a % colors == b % colors || rng.chance(0.6)) continue;  // which hides a colouring
      for (int color = 1; color <= colors; ++color)
        clauses.push_back({-a * colors - color, -b * colors - color});
    }
  }
  const Scratch scratch;
  const Finished run = solve("sat " + scratch.write("f.cnf", dimacs(vertices * colors, clauses)) +
                             " --evaluations 2e7 --out " + scratch / "run");
  EXPECT_EQ(unsatisfied(clauses, run.numbers("solution")), 0);
  EXPECT_THAT(read(scratch / "run/settings.toml"), HasSubstr("probsat"));
}

}  // namespace
}  // namespace strider::test
