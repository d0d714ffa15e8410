// Instances that are a list of roads, each with its two ends and its length.

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "gp/core/text.hpp"
#include "gp/problems/tsp/columns.hpp"
#include "gp/problems/tsp/matrix.hpp"

namespace strider::tsp {
namespace {

constexpr double no_road = std::numeric_limits<double>::max();

/// In the order of their numbers if all are numbers, and else as the table first names them.
std::vector<std::string_view> cities_on(const TableFile& table, const Columns& columns) {
  std::vector<std::string_view> cities;
  std::map<std::string, std::string_view> spellings;
  for (const TableFile::Row& row : table.rows()) {
    for (const std::size_t column : std::span(columns.places).first(2)) {
      const std::string_view city = table.cell(row, column);
      if (city.empty()) table.fail(row, column, "the cell is empty");
      const auto number = parse_integer(city);
      const auto [known, is_new] =
          spellings.try_emplace(number ? std::to_string(*number) : lower_case(city), city);
      if (is_new) cities.push_back(city);
      if (known->second != city) {
        table.fail(row, column,
                   fmt::format("{} may be the city {}; spell them alike, or rename one",
                               in_quotes(city), in_quotes(known->second)));
      }
      if (cities.size() > most_in_matrix)
        table.fail(row, fmt::format("a list of roads may join at most {} cities", most_in_matrix));
    }
  }
  if (std::ranges::all_of(cities, [](auto city) { return parse_real(city).has_value(); }))
    std::ranges::stable_sort(cities, {}, parse_real);
  return cities;
}

/// The distance between each two cities, by rows.
std::vector<double> read_lengths(const TableFile& table, const Columns& columns,
                                 const std::vector<std::string_view>& cities) {
  const std::size_t n = cities.size();
  std::map<std::string_view, std::size_t> numbers;
  for (const std::string_view city : cities) numbers.emplace(city, numbers.size());
  std::vector<double> lengths(n * n, no_road);
  for (std::size_t city = 0; city < n; ++city) lengths[city * n + city] = 0;
  for (const TableFile::Row& row : table.rows()) {
    const std::size_t a = numbers.at(table.cell(row, columns.places[0]));
    const std::size_t b = numbers.at(table.cell(row, columns.places[1]));
    if (a == b) continue;  // no tour uses it
    const double length = read_length(table, row, columns.places[2]);
    if (const double earlier = lengths[a * n + b]; earlier != no_road && earlier != length) {
      table.fail(row, fmt::format("from {} to {} is {} here and {} above", in_quotes(cities[a]),
                                  in_quotes(cities[b]), length, earlier));
    }
    lengths[a * n + b] = length;
  }
  return lengths;
}

/// A road that is listed once leads both ways.
void add_ways_back(std::vector<double>& lengths, std::size_t n) {
  for (std::size_t a = 0; a < n; ++a) {
    for (std::size_t b = 0; b < n; ++b) {
      if (lengths[a * n + b] == no_road) lengths[a * n + b] = lengths[b * n + a];
    }
  }
}

void take_shortest_routes(std::vector<double>& lengths, std::size_t n) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                        boost::property<boost::edge_weight_t, double>>
      network(n);
  for (std::size_t a = 0; a < n; ++a) {
    for (std::size_t b = 0; b < n; ++b) {
      if (a != b && lengths[a * n + b] != no_road) add_edge(a, b, lengths[a * n + b], network);
    }
  }
  for (std::size_t a = 0; a < n; ++a) {
    boost::dijkstra_shortest_paths_no_color_map(
        network, a, boost::distance_map(&lengths[a * n]).distance_inf(no_road));
  }
}

}  // namespace

Instance read_roads(const TableFile& table, const Columns& columns, bool is_one_way) {
  const std::vector<std::string_view> cities = cities_on(table, columns);
  const std::size_t n = cities.size();
  std::vector<double> lengths = read_lengths(table, columns, cities);
  if (!is_one_way) add_ways_back(lengths, n);
  const auto is_mirrored = [&] {
    for (std::size_t i = 0; i < n * n; ++i) {
      if (lengths[i] != lengths[i % n * n + i / n]) return false;
    }
    return true;
  };
  if (std::ranges::contains(lengths, no_road)) {
    const bool is_symmetric = is_mirrored();
    take_shortest_routes(lengths, n);
    // A route and its reverse add up in other orders, and so may round apart.
    for (std::size_t a = 0; is_symmetric && a < n; ++a) {
      for (std::size_t b = 0; b < a; ++b) lengths[b * n + a] = lengths[a * n + b];
    }
  }
  if (const std::size_t gap = std::ranges::find(lengths, no_road) - lengths.begin(); gap < n * n) {
    table.fail_in_header(fmt::format("no roads lead from {} to {}", in_quotes(cities[gap / n]),
                                     in_quotes(cities[gap % n])));
  }
  auto instance = instance_of_lengths(lengths, static_cast<City>(n));
  if (!instance) table.fail_in_header(instance.error());
  instance->names.assign(cities.begin(), cities.end());
  return std::move(*instance);
}

}  // namespace strider::tsp
