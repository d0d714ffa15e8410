// Instances that are a list of roads, each with its two ends and its length.

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "gp/core/text.hpp"
#include "gp/problems/tsp/columns.hpp"
#include "gp/problems/tsp/rounding.hpp"

namespace strider::tsp {
namespace {

constexpr std::size_t most_joined = 5000;  // their distances take 300 MB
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
      if (cities.size() > most_joined)
        table.fail(row, fmt::format("a list of roads may join at most {} cities", most_joined));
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
    const double length = table.number(row, columns.places[2]);
    if (length < 0 || length > 1e100)
      table.fail(row, columns.places[2], "a distance must lie between 0 and 1e100");
    if (const double earlier = lengths[a * n + b]; earlier != no_road && earlier != length) {
      table.fail(row, fmt::format("between {} and {} is {} here and {} above; two cities have one "
                                  "distance, the same both ways",
                                  in_quotes(cities[a]), in_quotes(cities[b]), length, earlier));
    }
    lengths[a * n + b] = lengths[b * n + a] = length;
  }
  return lengths;
}

void take_shortest_routes(std::vector<double>& lengths, std::size_t n) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                        boost::property<boost::edge_weight_t, double>>
      network(n);
  for (std::size_t a = 0; a < n; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (lengths[a * n + b] != no_road) add_edge(a, b, lengths[a * n + b], network);
    }
  }
  for (std::size_t a = 0; a < n; ++a) {
    boost::dijkstra_shortest_paths_no_color_map(
        network, a, boost::distance_map(&lengths[a * n]).distance_inf(no_road));
  }
}

/// Lengths become whole numbers up to 10^9, which must leave digits for an ordinary one.
void require_precision(const TableFile& table, const std::vector<double>& lengths) {
  constexpr double widest_ratio = 1e6;
  const double longest = std::ranges::max(lengths);
  const double scale = scale_to_fit(longest);
  const auto blurred = std::ranges::find_if(lengths, [&](double length) {
    return length * widest_ratio < longest &&
           std::abs(std::round(length * scale) - length * scale) > 1e-3 * length * scale;
  });
  if (blurred == lengths.end()) return;
  table.fail_in_header(
      fmt::format("the distance {} is too short to be measured beside {}; leave out a road that "
                  "does not exist, and give cities on one site the distance 0",
                  *blurred, longest));
}

}  // namespace

Instance read_roads(const TableFile& table, const Columns& columns) {
  const std::vector<std::string_view> cities = cities_on(table, columns);
  const std::size_t n = cities.size();
  std::vector<double> lengths = read_lengths(table, columns, cities);
  if (std::ranges::contains(lengths, no_road)) take_shortest_routes(lengths, n);
  for (std::size_t city = 0; city < n; ++city) {
    if (lengths[city] != no_road) continue;
    table.fail_in_header(
        fmt::format("no roads lead from {} to {}", in_quotes(cities[0]), in_quotes(cities[city])));
  }
  require_precision(table, lengths);
  Instance instance{.count = static_cast<City>(n),
                    .metric = Metric::matrix,
                    .matrix = std::vector<std::int32_t>(n * n),
                    .scale = scale_to_fit(std::ranges::max(lengths)),
                    .names = {cities.begin(), cities.end()}};
  for (std::size_t a = 0; a < n; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      instance.matrix[a * n + b] = instance.matrix[b * n + a] =
          static_cast<std::int32_t>(std::lround(lengths[a * n + b] * instance.scale));
    }
  }
  return instance;
}

}  // namespace strider::tsp
