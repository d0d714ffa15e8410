#include <fmt/format.h>

#include <numbers>
#include <set>

#include "gp/core/text.hpp"
#include "gp/problems/tsp/columns.hpp"
#include "gp/problems/tsp/matrix.hpp"
#include "gp/problems/tsp/rounding.hpp"

namespace strider::tsp {
namespace {

/// A table has no more lines than there may be cities.
std::vector<Site> read_sites(const TableFile& table, std::span<const std::size_t> columns,
                             const Site& limits) {
  std::vector<Site> sites;
  sites.reserve(table.rows().size());
  for (const TableFile::Row& row : table.rows()) {
    Site& site = sites.emplace_back();
    for (std::size_t axis = 0; axis < columns.size(); ++axis) {
      site[axis] = table.number(row, columns[axis]);
      if (std::abs(site[axis]) > limits[axis])
        table.fail(row, columns[axis], fmt::format("it must lie within ±{}", limits[axis]));
    }
  }
  return sites;
}

std::vector<Site> read_pairs(const TableFile& table, const Columns& columns) {
  std::vector<Site> sites;
  for (const TableFile::Row& row : table.rows()) {
    std::vector<std::string_view> pair = split(table.cell(row, columns.places[0]), ",; ()[]");
    if (columns.kind == Columns::Kind::lon_lat) std::ranges::reverse(pair);
    pair.resize(std::max(pair.size(), 2UZ));
    const Site site{parse_real(pair[0]).value_or(999), parse_real(pair[1]).value_or(999)};
    if (pair.size() > 2 || std::abs(site[0]) > 90 || std::abs(site[1]) > 360)
      table.fail(row, columns.places[0],
                 "expected a latitude and a longitude, with decimal points");
    sites.push_back(site);
  }
  return sites;
}

/// The column called name, city or the like, or else the first that is no coordinate and holds a
/// different text in every row, or else the one called id.
std::vector<std::string> read_names(const TableFile& table, const Columns& columns) {
  constexpr std::size_t most_named = 100'000;
  std::vector<std::string> best;
  int best_rank = 0;
  for (std::size_t column = 0; column < table.names().size(); ++column) {
    if (std::ranges::contains(columns.places, column) || table.rows().size() > most_named) continue;
    std::vector<std::string> names;
    for (const TableFile::Row& row : table.rows()) names.emplace_back(table.cell(row, column));
    const std::string title = lower_case(table.names()[column]);
    const bool is_distinct = std::set(std::from_range, names).size() == names.size();
    const int rank = title.contains("name") || (is_distinct && title == "city") ? 3
                     : is_distinct && !parse_real(names[0])                     ? 2
                     : is_distinct && (title == "id" || title.ends_with("_id")) ? 1
                                                                                : 0;
    if (rank > best_rank) std::tie(best, best_rank) = std::pair(std::move(names), rank);
  }
  return best;
}

}  // namespace

Instance read_table(const Source& source, const InputSettings& settings) {
  const TableFile table(source, settings.table);
  if (table.rows().empty()) table.fail_in_header("there are no points");
  const bool is_told = settings.columns == std::vector<std::string>{"matrix"};
  const auto matrix =
      settings.columns.empty() || is_told ? MatrixShape::of(table, is_told) : std::nullopt;
  if (is_told && !matrix)
    table.fail_in_header("a matrix needs a row for each column, and the same labels on both");
  // Two or three rows of bare numbers may be points.
  const bool has_labels = matrix && matrix->first_column == 1 && table.has_header();
  const auto found = is_told || has_labels ? std::nullopt : Columns::of(table, settings);
  if (!found && matrix) return read_matrix(table, *matrix);
  if (!found) Columns::refuse(table);
  const Columns& columns = *found;
  if (columns.kind == Columns::Kind::roads) {
    table.refuse_summary(std::span(columns.places).last(1));
    return read_roads(table, columns, settings.is_one_way);
  }
  const bool has_pairs = columns.places.size() == 1;
  if (!has_pairs) table.refuse_summary(columns.places);
  Instance instance{.count = static_cast<City>(table.rows().size()),
                    .names = read_names(table, columns)};
  if (columns.kind == Columns::Kind::plane) {
    instance.sites = read_sites(table, columns.places, {1e100, 1e100, 1e100});
  } else {
    instance.metric = Metric::sphere;
    instance.sites =
        has_pairs ? read_pairs(table, columns) : read_sites(table, columns.places, {90, 360, 0});
    for (Site& site : instance.sites) {
      for (double& angle : site) angle *= std::numbers::pi / 180;
    }
  }
  return unrounded(std::move(instance));
}

}  // namespace strider::tsp
