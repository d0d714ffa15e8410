#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/tsp/files.hpp"

namespace strider::tsp {
namespace {

using Columns = std::vector<std::size_t>;

/// For each axis, the first column that has one of its names. Empty unless all have one.
Columns named(const TableFile& table, const std::vector<std::vector<std::string>>& axes) {
  Columns columns;
  for (const std::vector<std::string>& names : axes) {
    const auto name = std::ranges::find_if(
        names, [&](const std::string& one) { return table.find_column(one).has_value(); });
    if (name == names.end()) return {};
    columns.push_back(table.column(*name));
  }
  return columns;
}

/// Whether a column counts the rows, from 0 or 1.
bool counts_rows(const TableFile& table, std::size_t column) {
  std::int64_t expected = table.cell(table.rows()[0], column) == "0" ? 0 : 1;
  return std::ranges::all_of(table.rows(), [&](const TableFile::Row& row) {
    return parse_integer(table.cell(row, column)) == expected++;
  });
}

/// Without names to go by: two columns, perhaps after one of labels.
Columns plane_columns(const TableFile& table) {
  if (Columns space = named(table, {{"x"}, {"y"}, {"z"}}); !space.empty()) return space;
  if (Columns plane = named(table, {{"x"}, {"y"}}); !plane.empty()) return plane;
  const bool names_one_axis = table.find_column("x") || table.find_column("y");
  if (!names_one_axis && table.names().size() == 2) return {0, 1};
  if (!names_one_axis && table.names().size() == 3) {
    const std::string_view first = table.cell(table.rows()[0], 0);
    const bool is_text = first.find_first_not_of("0123456789+-.,eE ") != std::string::npos;
    if (is_text || counts_rows(table, 0)) return {1, 2};
  }
  table.fail_in_header(
      "this is no TSPLIB file, and as a table it does not show which columns hold the points: "
      "name them x and y (and z), or lat and lon");
}

/// A table has no more lines than there may be cities.
std::vector<Site> read_sites(const TableFile& table, const Columns& columns, const Site& limits) {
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

/// Lengths are whole numbers, so the points are enlarged by the power of ten that just fits.
void enlarge(Instance& instance) {
  const Bounds bounds(instance.sites);
  const double side = std::max(bounds.longest_side(), 1e-100);
  while (side * instance.scale > 1e9) instance.scale /= 10;
  while (side * instance.scale <= 1e8) instance.scale *= 10;
  for (Site& site : instance.sites) {
    for (std::size_t axis = 0; axis < site.size(); ++axis)
      site[axis] = (site[axis] - bounds.low[axis]) * instance.scale;
  }
}

}  // namespace

Instance read_points(const Source& source) {
  const TableFile table(source);
  if (table.rows().empty()) table.fail_in_header("there are no points");
  table.refuse_summary();
  Instance instance;
  const Columns globe = named(table, {{"lat", "latitude"}, {"lon", "lng", "long", "longitude"}});
  if (globe.empty()) {
    instance.sites = read_sites(table, plane_columns(table), {1e100, 1e100, 1e100});
    enlarge(instance);
  } else {
    instance = {.metric = Metric::sphere,
                .sites = read_sites(table, globe, {90, 360, 0}),
                .scale = 10'000};  // dm in a km
    for (Site& site : instance.sites) {
      for (double& angle : site) angle *= std::numbers::pi / 180;
    }
  }
  instance.count = static_cast<City>(instance.sites.size());
  return instance;
}

}  // namespace strider::tsp
