#include "gp/problems/tsp/twins.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace strider::tsp {
namespace {

/// The Hungarian method, by shortest augmenting paths. At every stage no length is less than the
/// prices of its row and its column, so it may stop early.
class Assignment {
 public:
  Assignment(const std::vector<std::int32_t>& matrix, City count)
      : row_prices(count), column_prices(count), matrix_(matrix), n_(count), rows_(count, no_city) {
    constexpr std::int64_t most_effort = 50'000'000;  // about 0.1 s
    for (City row = 0; row < n_; ++row)
      row_prices[row] = cheapest([&](City i) { return reduced(row, i); });
    for (City column = 0; column < n_; ++column)
      column_prices[column] = cheapest([&](City i) { return reduced(i, column); });
    for (City row = 0; row < n_ && effort_ < most_effort; ++row) assign(row);
  }

  /// No city follows itself.
  [[nodiscard]] Length reduced(City row, City column) const {
    if (row == column) return forbidden;
    return matrix_[static_cast<std::size_t>(row) * n_ + column] - row_prices[row] -
           column_prices[column];
  }

  std::vector<Length> row_prices;
  std::vector<Length> column_prices;

 private:
  [[nodiscard]] Length cheapest(auto length) const {
    Length least = forbidden;
    for (City i = 0; i < n_; ++i) least = std::min(least, length(i));
    return least;
  }

  /// Dijkstra's search for a free column, along which the assignment then shifts.
  void assign(City first_row) {
    std::vector<Length> reach(n_, std::numeric_limits<Length>::max());
    std::vector<City> before(n_);
    std::vector<City> open(n_);
    std::iota(open.begin(), open.end(), 0);
    std::vector<City> closed;
    City column = no_city;
    for (City row = first_row; row != no_city; row = rows_[column]) {
      const Length so_far = column == no_city ? 0 : reach[column];
      for (const City other : open) {
        const Length length = so_far + reduced(row, other);
        if (length >= reach[other]) continue;
        reach[other] = length;
        before[other] = column;
      }
      effort_ += std::ssize(open);
      const auto nearest = std::ranges::min_element(open, {}, [&](City other) {
        return 2 * reach[other] + (rows_[other] == no_city ? 0 : 1);
      });
      closed.push_back(column = std::exchange(*nearest, open.back()));
      open.pop_back();
    }
    row_prices[first_row] += reach[column];
    for (const City other : closed) {
      column_prices[other] -= reach[column] - reach[other];
      if (rows_[other] != no_city) row_prices[rows_[other]] += reach[column] - reach[other];
    }
    for (; column != no_city; column = before[column])
      rows_[column] = before[column] == no_city ? first_row : rows_[before[column]];
  }

  const std::vector<std::int32_t>& matrix_;
  City n_;
  std::vector<City> rows_;  ///< that each column is assigned to
  std::int64_t effort_ = 0;
};

}  // namespace

Instance twins_of(const Instance& directed) {
  const City n = directed.count;
  const Assignment assignment(directed.matrix, n);
  Instance twins{.count = 2 * n, .metric = Metric::twins, .scale = directed.scale};
  twins.matrix.reserve(directed.matrix.size());
  for (City from = 0; from < n; ++from) {
    for (City to = 0; to < n; ++to)
      twins.matrix.push_back(from == to ? 0
                                        : static_cast<std::int32_t>(assignment.reduced(from, to)));
    twins.offset += assignment.row_prices[from] + assignment.column_prices[from];
    twins.fixed.push_back({exit_of(from), no_city});
    twins.fixed.push_back({entrance_of(from), no_city});
  }
  return twins;
}

}  // namespace strider::tsp
