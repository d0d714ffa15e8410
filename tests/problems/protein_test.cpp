#include <fmt/format.h>

#include <map>
#include <set>

#include "gp/search/check_moves.hpp"
#include "gp/search/moves/any_state.hpp"
#include "tests/support/instances.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

using Place = std::pair<int, int>;

/// The lowest energy of any way to lay down the rest of the chain, by trying them all.
int lowest_energy(const std::string& sequence, std::map<Place, char>& taken, Place last) {
  if (taken.size() == sequence.size()) return 0;
  const auto around = [](Place at) {
    const auto [x, y] = at;
    return std::array<Place, 4>{{{x + 1, y}, {x, y + 1}, {x - 1, y}, {x, y - 1}}};
  };
  const char kind = sequence[taken.size()];
  int lowest = 1000;
  for (const Place& next : around(last)) {
    if (!taken.emplace(next, kind).second) continue;
    int energy = lowest_energy(sequence, taken, next);
    for (const Place& beside : around(next)) {
      if (kind == 'H' && beside != last && taken.contains(beside) && taken[beside] == 'H') --energy;
    }
    taken.erase(next);
    lowest = std::min(lowest, energy);
  }
  return lowest;
}

TEST(Protein, FindsWhatBruteForceFindsAndItsBoundHolds) {
  Rng rng(1);
  for (int round = 0; round < 24; ++round) {
    std::string sequence(2 + round % 8, 'P');
    for (char& residue : sequence) residue = rng.chance(0.7) ? 'H' : 'P';
    std::map<Place, char> taken{{{0, 0}, sequence[0]}, {{1, 0}, sequence[1]}};
    const int lowest = lowest_energy(sequence, taken, {1, 0});
    EXPECT_EQ(solve("protein " + sequence + " --evaluations 20000").number("value"), lowest)
        << sequence;
    EXPECT_LE(load("protein", sequence)->objective.lowest_cost(), lowest) << sequence;
  }
}

TEST(Protein, PullsReachEveryFold) {
  const auto problem = load("protein", "HPHHPH");
  Rng rng(2);
  const auto state = problem->moves.state(problem->random(rng));
  std::set<std::string> folds;
  for (int step = 0; step < 50'000; ++step) {
    state->kick(rng);
    folds.insert(problem->presenter.print(state->solution()));
  }
  EXPECT_EQ(folds.size(), 284);  // the self-avoiding walks of 5 steps, OEIS A001411
  for (const std::string& fold : folds) EXPECT_NO_THROW(cost_of(*problem, fold)) << fold;
}

TEST(Protein, PullsCostWhatARecountSays) {
  for (const char* input : {"HH", "HHH", "random:12", "random:28", "random:60"}) {
    Rng rng(3);
    EXPECT_EQ(check_moves(*load("protein", input), 100, rng), std::nullopt) << input;
  }
}

TEST(Protein, ReadsAFoldInThreeNotations) {
  const auto problem = load("protein", "hhpphh");
  for (const char* fold :
       {"RRULL\n", "r r u l l", "FLLF", "SRRS", "0 0\r\n1 0\r\n2 0\r\n2 1\r\n1 1\r\n0 1",
        "[[5,5],[5,4],[5,3],[4,3],[4,4],[4,5]]"}) {
    EXPECT_EQ(cost_of(*problem, fold), -2) << fold;
  }
  EXPECT_EQ(cost_of(*problem, "RRRRR"), 0);
  const auto refusal = [&](const char* fold) {
    return input_error([&] { cost_of(*problem, fold); });
  };
  EXPECT_EQ(refusal("RULDD"), "solution:1:4: residue 5 lies on residue 1");
  EXPECT_EQ(refusal("LLLF"), "solution:1:3: residue 5 lies on residue 1");
  EXPECT_THAT(refusal("RRUL"), HasSubstr("expected 5 directions"));
  EXPECT_THAT(refusal("RRXLL"), HasSubstr("1:3: expected a direction"));
  EXPECT_THAT(refusal("0 0\n1 0\n2 1\n3 1\n4 1\n5 1"), HasSubstr("3:1: residue 3 is not next to"));
}

TEST(Protein, ReadsASequenceFromAFileAndRefusesOthers) {
  const Scratch scratch;
  EXPECT_EQ(cost_of(*load("protein", scratch.write("a.fasta", ">one\r\nHHP\r\nphh")), "RRULL"), -2);
  expect_refusal(solve("protein " + scratch.write("b", ">a\nHP\n>b\nHP\n")),
                 "b:3:1: a second sequence");
  expect_refusal(solve("protein HPKH"), "INPUT:1:3: expected a residue, H or P");
  expect_refusal(solve("protein H"), "at least 2 residues");
  expect_refusal(solve("protein " + std::string(1001, 'H')), "at most 1000 residues");
  expect_refusal(solve("protein missing.txt"), "No such file");
}

TEST(Protein, WritesAFoldThatCheckAndReportTake) {
  const Scratch scratch;
  const std::string chain = "HPHPPHHPHPPHPHHPPHPH";  // Unger and Moult's first, whose optimum is -9
  const Finished run = solve(fmt::format("protein {} --target -9 --solution {} --out {}", chain,
                                         scratch / "fold", scratch / "run"));
  EXPECT_EQ(run.text("engine"), "tempering");
  for (const std::string& file : {scratch / "fold", scratch.write("sites", run.json("solution"))})
    EXPECT_EQ(run_strider({"check", "protein", chain, file, "--json"}).number("value"), -9);
  ASSERT_EQ(run_strider({"report", scratch / "run"}).status, 0);
  EXPECT_THAT(read(scratch / "run/report.html"), HasSubstr("data:image/svg+xml"));
  const auto problem = load("protein", chain);
  const std::string svg =
      problem->presenter.picture(problem->presenter.parse({"fold", read(scratch / "fold")}));
  const std::ptrdiff_t orange_lines = count_painted(svg, "stroke", "97.6");
  EXPECT_EQ(orange_lines, 9 + 1);  // one is in the legend
}

TEST(Protein, ReachesThePublishedEnergies) {
  // Unger and Moult's chains of 24 to 48 residues, with the lowest energies that are known.
  for (const auto& [chain, energy] : {std::pair("HHPPHPPHPPHPPHPPHPPHPPHH", -9),
                                      {"PPHPPHHPPPPHHPPPPHHPPPPHH", -8},
                                      {"PPPHHPPHHPPPPPHHHHHHHPPHHPPPPHHPPHPP", -14},
                                      {"PPHPPHHPPHHPPPPPHHHHHHHHHHPPPPPPHHPPHHPPHPPHHHHH", -23}}) {
    const Finished run =
        solve(fmt::format("protein {} --target {} --evaluations 2e8", chain, energy));
    EXPECT_EQ(run.number("value"), energy) << chain;
  }
}

}  // namespace
}  // namespace strider::test
