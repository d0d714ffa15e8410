#include "gp/problems/queens/queens.hpp"

#include <fmt/format.h>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/problems.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

std::int32_t board_size(const std::string& text) {
  constexpr std::int32_t largest = 100'000'000;
  const auto n = parse_integer(text);
  if (n && *n >= 1 && *n <= largest) return static_cast<std::int32_t>(*n);
  throw InputError(
      fmt::format("queens: {} is not a board size from 1 to {}", in_quotes(text), largest));
}

}  // namespace

Queens::Queens(const Source& input) : n_(board_size(input.text)) {}

Queens::Solution Queens::random(Rng& rng) const {
  Solution rows(n_);
  for (std::int32_t& row : rows) row = rng.below(n_);
  return rows;
}

double Queens::cost(const Solution& rows) const {
  return static_cast<double>(State(*this, rows).cost());
}

void Queens::mutate(Solution& rows, Rng& rng) const {
  const std::int32_t column = rng.below(n_);
  rows[column] = rng.below(n_);
}

void Queens::cross(Solution& child, const Solution& other, Rng& rng) const {
  const std::int32_t cut = rng.below(n_);
  std::copy(other.begin() + cut, other.end(), child.begin() + cut);
}

std::string Queens::print(const Solution& rows) {
  return fmt::format("{}\n", fmt::join(rows, " "));
}

Queens::Solution Queens::parse(const Source& source) const {
  Solution rows;
  for (const std::string_view word : split(source.text, " ,\t\r\n")) {
    const auto row = parse_integer(word);
    if (!row || *row < 0 || *row >= n_) {
      source.fail(word, fmt::format("{} is not a row from 0 to {}", in_quotes(word), n_ - 1));
    }
    rows.push_back(static_cast<std::int32_t>(*row));
  }
  if (std::ssize(rows) != n_) {
    source.fail(source.text.size(), fmt::format("expected {} rows, found {}", n_, rows.size()));
  }
  return rows;
}

Queens::State::State(const Queens& problem, Solution rows)
    : n_(problem.n_), rows_(std::move(rows)), counts_(5 * n_) {
  for (std::int32_t column = 0; column < n_; ++column) {
    pairs_ += queens_through({column, rows_[column]});
    count({column, rows_[column]}, 1);
  }
}

ProblemEntry queens_problem() {
  return make_entry<Queens>({.name = "queens",
                             .summary = "place N queens so that none attacks another",
                             .input = "N",
                             .engine = "hill"});
}

}  // namespace strider
