#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "gp/search/check_moves.hpp"
#include "gp/search/moves/any_state.hpp"
#include "tests/support/instances.hpp"

namespace strider::test {
namespace {

/// 1 2 3 costs 5 * 1 + 2 * 7 + 1 * 4 = 23; 2 3 1 costs 35 + 12 + 9 = 56, and its inverse 40.
const std::string matrices = "0 5 0\n0 0 2\n0 0 1\n\n9 1 3\n2 8 7\n6 5 4\n";

std::string random_matrix(int n, bool symmetric, Range<std::int64_t> range, Rng& rng) {
  std::vector<std::int64_t> entries(n * n);
  for (int i = 0; i < n * n; ++i) {
    const int mirror = i % n * n + i / n;
    entries[i] =
        symmetric && mirror < i ? entries[mirror] : range.low + rng.below(range.high - range.low);
  }
  return fmt::format("{}\n", fmt::join(entries, " "));
}

TEST(Qap, ReadsTheQuirksOfQaplib) {
  for (const std::string& text : {"3\n\n" + matrices, " 3 20\r\n" + matrices,
                                  std::string("3 0 5 0 0 0 2 0\n0 1 9 1 3 2 8\n7 6 5 4")}) {
    const auto problem = load_text("qap", text);
    EXPECT_EQ(cost_of(*problem, "3 23\n1 2 3\n"), 23);
    EXPECT_EQ(cost_of(*problem, "3 56\n2,3,\n1"), 56);
    EXPECT_EQ(cost_of(*problem, "3 56\n1 2 0"), 56);
    EXPECT_EQ(cost_of(*problem, "3 56\n3 1 2"), 56) << "the inverse permutation";
    EXPECT_EQ(cost_of(*problem, "3 7\n2 3 1"), 56) << "a stated cost is not believed";
    EXPECT_EQ(cost_of(*problem, "[2, 0, 1]"), 40);
  }
}

TEST(Qap, RefusesBrokenFiles) {
  EXPECT_THAT(refusal_of("qap", "3\n" + matrices.substr(0, matrices.size() - 3)),
              HasSubstr(":8:4: the file ends where an entry of the second matrix"));
  EXPECT_THAT(refusal_of("qap", "3\n" + matrices + "1 2 3"), HasSubstr("linear costs"));
  EXPECT_THAT(refusal_of("qap", "4000000000\n1 2"), HasSubstr("from 1 to 1024"));
  EXPECT_THAT(refusal_of("qap", "2\n0 1.5 1 0\n0 1 1 0"), HasSubstr(":2:3: "));
  EXPECT_THAT(refusal_of("qap", "2\n0 2e9 1 0\n0 2e9 1 0"), HasSubstr("not be exact"));
  const auto problem = load_text("qap", "3\n" + matrices);
  EXPECT_THAT(input_error([&] { cost_of(*problem, "1 2 2"); }), HasSubstr("used twice"));
  EXPECT_THAT(input_error([&] { cost_of(*problem, "3 23 1 2"); }), HasSubstr("expected 3"));
}

TEST(Qap, SwapsAreRightWhateverTheSymmetrySignsAndSize) {
  Rng rng(1);
  for (const Range<std::int64_t> range :
       {Range<std::int64_t>{0, 9}, {-50, 50}, {0, 7000}, {-99'999, 99'999}}) {
    for (const int symmetry : {0, 1, 2, 3}) {
      std::string text = "19\n" + random_matrix(19, symmetry % 2 == 1, range, rng);
      text += random_matrix(19, symmetry >= 2, range, rng);
      const Scratch scratch;
      const std::string file = scratch.write("x", text);
      EXPECT_EQ(check_moves(*load("qap", file), 5, rng), std::nullopt);
      // Only a run of scans takes the quick update; its answer is scored again at the end.
      EXPECT_EQ(solve("qap " + file + " --engine tabu --evaluations 30000").status, 0);
    }
  }
}

TEST(Qap, AScanLeavesOutSwapsOfTwins) {
  // Facilities 0 and 1 are twins, and so are 2 and 3, which have no flows.
  const auto problem = load_text("qap",
                                 "4\n0 5 0 0\n5 0 0 0\n0 0 0 0\n0 0 0 0\n"
                                 "0 1 2 3\n1 0 4 5\n2 4 0 6\n3 5 6 0\n");
  Rng rng(1);
  Tally tally;
  TabuMemory memory;
  const auto state = problem->moves.state(problem->random(rng));
  for (int step = 0; step < 20; ++step) {
    const double before = state->cost();
    state->tabu({.patience = 99}, memory, rng, {tally, tally.evaluations + 1, 0});
    EXPECT_NE(state->cost(), before);
  }
  EXPECT_THAT(state->successors({.count = 9}, rng, tally), testing::SizeIs(4));
}

TEST(Qap, FindsWhatEnumerationFinds) {
  Rng rng(2);
  const Scratch scratch;
  for (int n = 1; n <= 7; ++n) {
    std::string text = fmt::format("{}\n{}", n, random_matrix(n, false, {0, 30}, rng));
    const std::string file = scratch.write("x", text += random_matrix(n, false, {0, 30}, rng));
    const auto problem = load("qap", file);
    std::vector<std::int32_t> places(n);
    std::iota(places.begin(), places.end(), 0);
    double least = no_cost;
    do {
      least = std::min(least, problem->objective.cost(AnySolution::of(places)));
    } while (std::ranges::next_permutation(places).found);
    EXPECT_LE(problem->objective.lowest_cost(), least);
    EXPECT_EQ(
        solve("qap " + file + " --evaluations 50000 --solution " + scratch / "sln").number("value"),
        least);
    EXPECT_THAT(read(scratch / "sln"), testing::StartsWith(fmt::format("{} {}\n", n, least)));
    EXPECT_EQ(cost_of(*problem, read(scratch / "sln")), least);
  }
}

TEST(Qap, LaysARingOfFlowsOutAsARoundTripOfAGrid) {
  // No two locations are nearer than 1, and a grid of 4 by 5 has a round trip of 20 such steps.
  constexpr int n = 20;
  std::string flows;
  std::string distances;
  for (int i = 0; i < n * n; ++i) {
    const int a = i / n;
    const int b = i % n;
    flows += b == (a + 7) % n ? "3 " : "0 ";
    distances += fmt::format("{}\n", std::abs(a / 5 - b / 5) + std::abs(a % 5 - b % 5));
  }
  const Scratch scratch;
  const Finished run =
      solve("qap " + scratch.write("x", "20\n\n" + flows + distances) + " --evaluations 1e9");
  EXPECT_EQ(run.number("value"), 3 * n);
  EXPECT_EQ(run.text("stop"), "optimum");
}

}  // namespace
}  // namespace strider::test
