#include <fmt/format.h>

#include <numeric>

#include "gp/problems/jobshop/shop.hpp"
#include "gp/search/check_moves.hpp"
#include "gp/search/moves/any_state.hpp"
#include "tests/support/instances.hpp"

namespace strider::test {
namespace {

const std::string standard = "2 3\n0 3 1 2 2 2\n1 4 0 1 2 3\n";
const std::string taillard =
    "Nb of jobs, Nb of Machines, Time seed, Machine seed, Upper bound, Lower bound\r\n"
    "   2   3  840612802  398197754  99  1\r\nTimes\r\n 3 2 2\r\n 4 1 3\r\n"
    "Machines\r\n 1 2 3\r\n 2 1 3\r\n";
const std::string schedule = "0 4 8\n0 4 5\n";  // of that shop; it ends at 10

Shop shop_in(const std::string& text, std::string_view pick = "") {
  return FlexibleShop::read({"file", text}, pick, FlexibleShop::Layout::automatic).quickest;
}

std::string bytes_of(const Shop& shop) {
  std::string text;
  for (const auto& [machine, duration, job] : shop.operations)
    text += fmt::format("{} {} ", machine, duration);
  return text;
}

TEST(JobShop, ReadsEveryLayoutAlike) {
  for (const std::string& text : {standard, "#+++\n# instance two\n" + standard, taillard,
                                  std::string("2\t3\n3 2 2\n4 1 3\n1 2 3\n2 1 3")})
    EXPECT_EQ(bytes_of(shop_in(text)), "0 3 1 2 2 2 1 4 0 1 2 3 ");
}

TEST(JobShop, PicksAnInstanceByNameOrNumber) {
  const std::string library =
      "There are 2 instances.\n +++++\n\n instance one\n\n +++++\n A 1x1 shop\n 1 1\n 0 7\n"
      " +++++\n instance two\n +++++\n Prose\n" +
      standard + " +++ EOF +++\n";
  EXPECT_EQ(shop_in(library, "one").jobs, 1);
  EXPECT_EQ(shop_in(library, "two").jobs, 2);
  EXPECT_EQ(shop_in(library, "2").jobs, 2);
  EXPECT_THAT(refusal_of("jobshop", taillard + taillard),
              HasSubstr("2 instances; choose one with --set pick="));
  EXPECT_THAT(refusal_of("jobshop", library, {"pick=3"}), HasSubstr("no instance"));
}

TEST(JobShop, RefusesABrokenFileWithItsLineAndCause) {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"2 3\n0 3 1 2 2 2\n", ":2:12: the file is cut short"},
           {"2 3\n0 3 1 2 2\n1 4 0 1 2 3\n", ":2:10: the line ends"},
           {"2 3\n0 3 1 2 3 2\n1 4 0 1 2 3\n", "a machine from 0 to 2"},
           {"2 3\n0 3 1 2 2 2\n1 4 0 1", "cut short within a job"},
           {"2 3\n0 3 1 -2 2 2\n1 4 0 1 2 3\n", "a time"},
           {"2 1\n0 1e9\n0 1\n", "add up"},
           {"1 3 1.5\n1 2 1 1 1 5\n", "lists this machine twice"},
           {"2 3 1 1 1\nprocessing times :\n", "flow shops"},
           {"9000000000 9000000000\n", "from 1 to 1000"},
           {standard + "2 3 1 3 0 3\n", ":4:"},
           {taillard.substr(0, taillard.size() - 8), "cut short"},
           {"# nothing\n", "found no line"}}) {
    EXPECT_THAT(refusal_of("jobshop", text), HasSubstr(message));
  }
}

TEST(JobShop, ChecksAnyonesSchedule) {
  const Scratch scratch;
  const auto check = [&](const std::string& text) {
    return run_strider(
        {"check", "jobshop", scratch.write("shop", standard), scratch.write("x", text), "--json"});
  };
  EXPECT_EQ(check(schedule).number("value"), 10);
  EXPECT_EQ(check("[[0, 4, 50], [0, 4, 5]]").number("value"), 52) << "idle time counts";
  EXPECT_EQ(check("0 1\n1 0\n1 0\n").number("value"), 10) << "the order on each machine";
  EXPECT_EQ(check("0 4 7\n0 4 5\n").status, 1);
  EXPECT_THAT(check("0 4 7\n0 4 5\n").err, HasSubstr("has machine 2 until 8"));
  EXPECT_THAT(check("0 4 8\n0 3 5\n").err, HasSubstr("the step before it ends at 4"));
  EXPECT_THAT(check("2 1\n1 2\n1 2\n").err, HasSubstr("circle"));
  expect_refusal(check("0 4 8\n0 4\n"), "expected 6 values");
}

/// Half of its operations take no time, which makes cycles easy to miss.
std::string degenerate_shop(int size, Rng& rng) {
  std::string text = fmt::format("{0} {0}\n", size);
  const Shop shop = Shop::random(size, Rng(rng()));
  for (int i = 0; const auto& [machine, duration, job] : shop.operations)
    text += fmt::format("{} {}{}", machine, duration % 2 * (duration % 3),
                        ++i % size == 0 ? '\n' : ' ');
  return text;
}

TEST(JobShop, MovesAndVariationKeepSchedulesFeasible) {
  Rng rng(1);
  for (int instance = 0; instance < 20; ++instance) {
    const auto problem = load_text("jobshop", degenerate_shop(6, rng));
    EXPECT_EQ(check_moves(*problem, 20, rng), std::nullopt);
    AnySolution child = problem->random(rng);
    const auto state = problem->moves.state(child);
    for (int step = 0; step < 100; ++step) {
      state->kick(rng);
      ASSERT_EQ(cost_of(*problem, problem->presenter.print(state->solution())), state->cost());
      vary(child, "cross", *problem, {state->solution(), rng});
      mutate(child, *problem, rng);
      ASSERT_EQ(cost_of(*problem, problem->presenter.print(child)), problem->objective.cost(child));
    }
  }
}

TEST(JobShop, FindsWhatEnumerationFindsAndNeverBoundsAboveIt) {
  for (int instance = 0; instance < 10; ++instance) {
    const Shop shop = Shop::random(3, Rng(Stream(instance)));
    std::vector<std::int32_t> turns{0, 0, 0, 1, 1, 1, 2, 2, 2};
    Time least = Shop::longest;
    do {
      std::vector<std::int32_t> order = turns;
      std::array next{0, 3, 6};
      for (std::int32_t& item : order) item = next.at(item)++;
      least = std::min(least, shop.makespan(shop.schedule(order)));
    } while (std::ranges::next_permutation(turns).found);
    EXPECT_LE(FlexibleShop{shop}.lower_bound(), least);
    EXPECT_EQ(solve(fmt::format("jobshop random:3 instance={} --generations 20", instance))
                  .number("value"),
              least);
  }
}

/// Cuts a stretch of time into rounds, in each of which every job is on a machine of its own. So no
/// machine need ever stand idle, and no schedule is shorter than the rounds together.
std::string seamless_shop(const std::vector<int>& rounds, Rng& rng) {
  const int size = std::ssize(rounds);
  std::vector<int> machines(size);
  std::iota(machines.begin(), machines.end(), 0);
  std::vector<int> shifts = machines;
  rng.shuffle(machines);
  rng.shuffle(shifts);
  std::string text = fmt::format("{0} {0}\n", size);
  for (int job = 0; job < size; ++job) {
    for (int round = 0; round < size; ++round)
      text += fmt::format("{} {} ", machines[(job + shifts[round]) % size], rounds[round]);
    text += '\n';
  }
  return text;
}

TEST(JobShop, FindsAScheduleWithoutIdleTimeAndWritesOneThatChecks) {
  Rng rng(1);
  const Scratch scratch;
  const std::string file = scratch.write("shop", seamless_shop({9, 31, 4, 17, 25, 2, 40, 12}, rng));
  const Finished run = solve("jobshop " + file + " --evaluations 1e7 --solution " + scratch / "x");
  EXPECT_EQ(run.number("value"), 140);
  EXPECT_EQ(run.text("stop"), "optimum");
  EXPECT_EQ(run_strider({"check", "jobshop", file, scratch / "x", "--json"}).number("value"), 140);
}

}  // namespace
}  // namespace strider::test
