// The chain of `metropolis` and `tempering`, against Boltzmann weights from enumeration.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>
#include <set>

#include "gp/problems/color/coloring.hpp"
#include "gp/problems/jobshop/shop.hpp"
#include "gp/search/moves/any_state.hpp"
#include "tests/support/instances.hpp"

namespace strider::test {
namespace {

using Costs = std::map<std::string, double>;  ///< of every state, by its name
using Namer = std::function<std::string(const AnySolution&)>;

void sample(AnyState& state, double temperature, std::uint64_t steps, Rng& rng) {
  Tally tally;
  state.sample(temperature, rng, {tally, steps, -no_cost});
}

/// A state's name is its printed solution, unless `name` gives another.
void expect_boltzmann(const AnyProblem& problem, double temperature, const Costs& costs,
                      const Namer& name = {}) {
  constexpr int samples = 40'000;
  Rng rng(1);
  const auto state = problem.moves.state(problem.random(rng));
  std::map<std::string, double> shares;
  for (int i = 0; i < samples; ++i) {
    sample(*state, temperature, 100, rng);
    const std::string here =
        name ? name(state->solution()) : problem.presenter.print(state->solution());
    ASSERT_EQ(state->cost(), costs.at(here)) << here;
    shares[here] += 1.0 / samples;
  }
  double total = 0;
  for (const auto& [here, cost] : costs) total += std::exp(-cost / temperature);
  double chi_squared = 0;
  for (const auto& [here, cost] : costs) {
    const double share = std::exp(-cost / temperature) / total;
    chi_squared += samples * std::pow(shares[here] - share, 2) / share;
  }
  // Independent samples give about the number of states.
  EXPECT_LT(chi_squared, 1.5 * static_cast<double>(costs.size()) + 20);
}

/// Every list of `length` numbers below `base`.
std::vector<std::vector<int>> all_lists(int length, int base) {
  std::vector<std::vector<int>> lists(std::lround(std::pow(base, length)));
  for (int number = 0; std::vector<int>& list : lists) {
    for (int rest = number++; std::ssize(list) < length; rest /= base) list.push_back(rest % base);
  }
  return lists;
}

std::string line_of(const auto& items) { return fmt::format("{}\n", fmt::join(items, " ")); }

/// A triangle with a tail of two edges.
const std::string kite = "p edge 5 5\ne 1 2\ne 2 3\ne 1 3\ne 3 4\ne 4 5\n";

int conflicts_of(const std::vector<int>& colors) {
  const std::array<std::pair<int, int>, 5> edges{{{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, 4}}};
  return std::ranges::count_if(
      edges, [&](auto edge) { return colors[edge.first] == colors[edge.second]; });
}

TEST(Sampling, ColouringsWithAGivenNumberOfColours) {
  Costs costs;
  for (const auto& colors : all_lists(5, 3)) costs[line_of(colors)] = conflicts_of(colors);
  expect_boltzmann(*load_text("color", kite, {"colors=3"}), 1.5, costs);
}

TEST(Sampling, AttemptsWithOneColourTooFew) {
  Costs costs;
  for (const auto& colors : all_lists(5, 2)) {
    if (std::set(colors.begin(), colors.end()).size() == 2)
      costs[line_of(colors)] = 2 + conflicts_of(colors) / 8.0;
  }
  expect_boltzmann(*load_text("color", kite), 0.2, costs, [](const AnySolution& solution) {
    return line_of(solution.as<Coloring::Solution>().attempt.colors);
  });
}

/// The share of its proposals that a chain in equilibrium accepts, on the kite with two colours.
double acceptance_at(double temperature) {
  double accepted = 0;
  double total = 0;
  for (const auto& colors : all_lists(5, 2)) {
    for (int vertex = 0; vertex < 5; ++vertex) {
      std::vector<int> next = colors;
      next[vertex] ^= 1;
      accepted += std::exp(-std::max(conflicts_of(colors), conflicts_of(next)) / temperature);
      total += std::exp(-conflicts_of(colors) / temperature);
    }
  }
  return accepted / total;
}

TEST(Sampling, IsWhatBothEnginesDo) {
  const Scratch scratch;
  const auto acceptance = [&](const std::string& engine) {
    const Finished run = solve(fmt::format("color {} colors=2 --evaluations 4e5 --engine {}",
                                           scratch.write("kite", kite), engine));
    return run.number("steps") / run.number("evaluations");
  };
  EXPECT_NEAR(acceptance("metropolis temperature=0.5"), acceptance_at(0.5), 0.01);
  EXPECT_NEAR(acceptance("tempering replicas=2 coldest=0.5 hottest=2"),
              (acceptance_at(0.5) + acceptance_at(2)) / 2, 0.01);
}

TEST(Sampling, Folds) {
  for (const std::string chain : {"HH", "HPPH", "HPHHPHH"}) {
    const auto problem = load("protein", chain);
    Costs costs;
    for (const auto& bonds : all_lists(std::ssize(chain) - 1, 4)) {
      std::string fold;
      for (const int bond : bonds) fold += "RULD"[bond];
      std::ignore = input_error([&] { costs.emplace(fold + '\n', cost_of(*problem, fold)); });
    }
    expect_boltzmann(*problem, 1, costs);
  }
}

TEST(Sampling, Tours) {
  // Two clusters, so that not every city lists every other.
  const std::string cities =
      "TYPE: TSP\nDIMENSION: 7\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
      "1 0 0\n2 3 1\n3 5 4\n4 9 5\n5 20 9\n6 24 12\n7 25 17\nEOF\n";
  for (const char* setting : {"neighbours=1", "all_pairs=true"}) {
    const auto problem = load_text("tsp", cities, {setting});
    Costs costs;
    std::vector<int> order{1, 2, 3, 4, 5, 6, 7};
    do {
      if (order[1] < order[6]) costs[line_of(order)] = cost_of(*problem, line_of(order));
    } while (std::next_permutation(order.begin() + 1, order.end()));
    expect_boltzmann(*problem, 40, costs);
  }
}

TEST(Sampling, Schedules) {
  const std::string text = "3 3\n0 3 1 2 2 2\n1 4 0 1 2 3\n2 2 1 1 0 4\n";
  const Shop shop = FlexibleShop::read({"file", text}, "", FlexibleShop::Layout::standard).quickest;
  const auto problem = load_text("jobshop", text);
  Costs costs;
  std::vector<std::int32_t> turns{0, 0, 0, 1, 1, 1, 2, 2, 2};
  do {
    std::vector<std::int32_t> order = turns;
    std::array next{0, 3, 6};
    for (std::int32_t& item : order) item = next.at(item)++;
    const Timetable starts = shop.schedule(order);
    costs[problem->presenter.print(AnySolution::of(starts))] = shop.makespan(starts);
  } while (std::ranges::next_permutation(turns).found);
  expect_boltzmann(*problem, 8, costs);
}

TEST(Sampling, PermutationsAndBoards) {
  for (const auto& [name, input, setting] : {std::tuple("qap", "random:4", "instance=1"),
                                             {"queens", "4", "moves=swap"},
                                             {"queens", "4", "moves=column"}}) {
    const auto problem = load(name, input, {setting});
    Costs costs;
    for (const auto& list : all_lists(4, 4)) {
      if (std::set(list.begin(), list.end()).size() < 4 && setting != std::string("moves=column"))
        continue;
      const AnySolution solution = problem->presenter.parse({"solution", line_of(list)});
      costs[problem->presenter.print(solution)] = problem->objective.cost(solution);
    }
    expect_boltzmann(*problem, name == std::string("qap") ? 20 : 2, costs);
  }
}

TEST(Sampling, AHotBlankIsInEachCellAlike) {
  constexpr int walks = 9000;
  const auto problem = load("puzzle", "0,1,2,3,4,5,6,7,8");
  const auto state = problem->moves.state(problem->blank);
  Rng rng(1);
  std::array<double, 9> shares{};
  for (int walk = 0; walk < walks; ++walk) {
    state->reset(problem->blank);
    sample(*state, no_cost, 50, rng);
    const AnySolution path = state->solution();
    int cell = 0;
    for (const int move : path.as<std::vector<std::uint8_t>>())
      cell += std::array{-3, 3, -1, 1}.at(move);
    shares.at(cell) += 1.0 / walks;
  }
  EXPECT_THAT(shares, testing::Each(testing::DoubleNear(1.0 / 9, 0.012)));
}

TEST(Sampling, AFunctionsMutationsFillItsBoxEvenly) {
  constexpr int steps = 200'000;
  Options options;
  options.enter("metropolis");
  const auto problem = function_problem().configure(options)({"INPUT", "x"});
  Rng rng(1);
  AnySolution point = problem->random(rng);
  std::array<double, 5> shares{};
  for (int step = 0; step < steps; ++step) {
    mutate(point, *problem, rng);
    shares.at(static_cast<int>((point.as<std::vector<double>>()[0] + 10) / 4)) += 1.0 / steps;
  }
  EXPECT_THAT(shares, testing::Each(testing::DoubleNear(0.2, 0.02)));
}

}  // namespace
}  // namespace strider::test
