#include "gp/problems/queens/queens.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gp/problems/problems.hpp"
#include "gp/problems/queens/state.hpp"
#include "gp/problems/reading.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {

Queens::Settings Queens::Settings::read(Options& options) {
  const Moves moves = options.choice("moves", Moves::swap, {"column", "swap"},
                                     "move a queen within its column, or swap the rows of two");
  const bool swaps = moves == Moves::swap;
  const Settings settings{
      moves,
      options.choice("start", swaps ? Start::greedy : Start::random, {"random", "greedy"},
                     "the first board; random by default with column moves"),
      options.choice("objective", Objective::pairs, {"pairs", "attacked", "blind"},
                     "attacking pairs, attacked queens, or 1 for any board that is not a solution"),
      read_any_crossover(options, swaps ? Crossover::pmx : Crossover::one_point)};
  if (swaps != (settings.crossover >= Crossover::order)) {
    options.refuse("cross", "order and pmx go with moves=swap, and the others with moves=column");
  }
  return settings;
}

Queens::Queens(const Source& input, const Settings& settings)
    : n_(static_cast<std::int32_t>(read_size(input, {1, 100'000'000}, "a board size"))),
      settings_(settings) {}

Measure Queens::measure() const {
  constexpr std::array names{"attacking pairs", "attacked queens", "unsolved"};
  return {.name = names.at(static_cast<std::size_t>(settings_.objective)), .all_or_nothing = true};
}

double Queens::highest_cost() const {
  if (settings_.objective == Objective::pairs) return 0.5 * n_ * (n_ - 1);
  return settings_.objective == Objective::attacked ? n_ : 1;
}

void Queens::suggest(Options& options) const {
  options.suggest("restart_steps", std::to_string(50 + 2 * n_));
  // A restart or a copy takes linear time, and a stop has to wait for the end of a round.
  options.suggest("round", std::to_string(std::clamp(50'000'000 / n_, 16, 65'536)));
  // These starts cover so small a board many times over.
  if (n_ <= 3) options.suggest("restarts", "100");
}

Queens::Solution Queens::random(Rng& rng) const {
  if (settings_.moves == Moves::column && settings_.start == Start::random) {
    Solution rows(n_);
    for (std::int32_t& row : rows) row = rng.below(n_);
    return rows;
  }
  Solution rows = shuffled_rows(n_, rng);
  if (settings_.start == Start::greedy) place_greedily(rows);
  return rows;
}

double Queens::cost(const Solution& rows) const {
  const Board board(rows, settings_.objective == Objective::attacked);
  return static_cast<double>(State::cost_of(board, settings_.objective));
}

void Queens::mutate(Solution& rows, Rng& rng) const {
  const std::int32_t column = rng.below(n_);
  const std::int32_t to = rng.below(n_);
  if (settings_.moves == Moves::swap) {
    std::swap(rows[column], rows[to]);
  } else {
    rows[column] = to;
  }
}

void Queens::cross(Solution& child, const Solution& other, Rng& rng) const {
  if (settings_.moves == Moves::column)
    return cross_strings(settings_.crossover, child, other, rng);
  // A board from the user may be no permutation.
  if (is_permutation(child) && is_permutation(other))
    cross_permutations(settings_.crossover, child, other, rng);
}

std::vector<double> Queens::features(const Solution& rows) const {
  double distance = 0;
  for (std::int32_t column = 0; column < n_; ++column)
    distance += std::min(std::abs(rows[column] - column), std::abs(rows[column] + column + 1 - n_));
  return {cost(rows) / n_, distance / n_ / n_};
}

std::string Queens::print(const Solution& rows) {
  return fmt::format("{}\n", fmt::join(rows, " "));
}

Queens::Solution Queens::parse(const Source& source) const {
  return read_integers(source, n_, {0, n_ - 1}, "a row");
}

ProblemEntry queens_problem() {
  return make_entry<Queens>({.name = "queens",
                             .summary = "place N queens so that none attacks another",
                             .input = "N",
                             .engine = "focused"});
}

}  // namespace strider
