#include "gp/operators/crowding.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

namespace strider {
namespace {

/// For each objective, the members' costs, scaled to lie from 0 to 1.
std::vector<std::vector<double>> scaled_costs(std::span<const Individual> individuals,
                                              std::span<const std::size_t> layer) {
  constexpr double largest = 1e300;  // so that differences are finite
  std::vector<std::vector<double>> columns(1 + individuals[layer[0]].objectives.size());
  for (std::size_t k = 0; std::vector<double>& column : columns) {
    for (const std::size_t i : layer) {
      const Individual& member = individuals[i];
      column.push_back(
          std::clamp(k == 0 ? member.cost : member.objectives[k - 1], -largest, largest));
    }
    const auto [low, high] = std::ranges::minmax(column);
    for (double& cost : column) cost = low < high ? (cost - low) / (high - low) : 0;
    ++k;
  }
  return columns;
}

/// The room of a member that has been dropped.
constexpr double dropped = -1;

std::vector<std::size_t> roomiest_first(std::span<const std::size_t> layer,
                                        std::span<const double> room, std::size_t count) {
  std::vector<std::size_t> order(layer.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return room[i]; });
  order.resize(std::min(count, order.size()));
  for (std::size_t& i : order) i = layer[i];
  return order;
}

}  // namespace

std::vector<std::size_t> thin_by_crowding(std::span<const Individual> individuals,
                                          std::span<const std::size_t> layer, std::size_t count) {
  const auto columns = scaled_costs(individuals, layer);
  const std::size_t n = layer.size();
  // For each objective a list of the members in its order, whose ends meet at n.
  struct Neighbours {
    std::size_t below;
    std::size_t above;
  };
  std::vector lists(columns.size(), std::vector<Neighbours>(n + 1));
  std::vector<std::size_t> order(n + 1);
  for (std::size_t k = 0; k < columns.size(); ++k) {
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(std::span(order).first(n), {},
                             [&](std::size_t i) { return columns[k][i]; });
    for (std::size_t place = 0, last = n; place <= n; last = order[place++]) {
      lists[k][last].above = order[place];
      lists[k][order[place]].below = last;
    }
  }
  std::vector<double> room(n);
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> crowded;
  const auto measure = [&](std::size_t i) {
    room[i] = 0;
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const auto [below, above] = lists[k][i];
      room[i] += below == n || above == n ? no_cost : columns[k][above] - columns[k][below];
    }
    crowded.emplace(room[i], i);
  };
  for (std::size_t i = 0; i < n; ++i) measure(i);
  for (std::size_t left = n; left > count;) {
    const auto [measured, i] = crowded.top();
    crowded.pop();
    if (measured != room[i]) continue;
    room[i] = dropped;
    --left;
    for (std::vector<Neighbours>& list : lists) {
      list[list[i].below].above = list[i].above;
      list[list[i].above].below = list[i].below;
    }
    for (const std::vector<Neighbours>& list : lists) {
      for (const std::size_t neighbour : {list[i].below, list[i].above}) {
        if (neighbour != n) measure(neighbour);
      }
    }
  }
  return roomiest_first(layer, room, count);
}

std::vector<std::size_t> thin_by_shifted_distance(std::span<const Individual> individuals,
                                                  std::span<const std::size_t> layer,
                                                  std::size_t count) {
  const auto columns = scaled_costs(individuals, layer);
  const std::size_t n = layer.size();
  std::vector<double> room(n);
  std::vector<std::size_t> nearest(n);
  std::vector<double> absence(n);  // infinite for those that have been dropped
  std::vector<double> squares;
  const auto measure = [&](std::size_t i) {
    squares = absence;
    squares[i] = no_cost;
    for (const std::vector<double>& column : columns) {
      const double own = column[i];
      for (std::size_t j = 0; j < n; ++j) {
        const double gap = column[j] - own;
        squares[j] += 0.25 * (gap + std::abs(gap)) * (gap + std::abs(gap));
      }
    }
    nearest[i] = std::ranges::min_element(squares) - squares.begin();
    room[i] = squares[nearest[i]];
  };
  for (std::size_t i = 0; i < n; ++i) measure(i);
  for (std::size_t left = n; left > count; --left) {
    std::size_t worst = n;
    for (std::size_t i = 0; i < n; ++i) {
      if (room[i] != dropped && (worst == n || room[i] < room[worst])) worst = i;
    }
    room[worst] = dropped;
    absence[worst] = no_cost;
    for (std::size_t i = 0; i < n; ++i) {
      if (room[i] != dropped && nearest[i] == worst) measure(i);
    }
  }
  return roomiest_first(layer, room, count);
}

}  // namespace strider
