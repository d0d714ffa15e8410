#include <fmt/format.h>

#include <numbers>

#include "gp/problems/tsp/columns.hpp"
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

}  // namespace

Instance read_table(const Source& source, const InputSettings& settings) {
  const TableFile table(source, settings.table);
  if (table.rows().empty()) table.fail_in_header("there are no points");
  const Columns columns = Columns::of(table, settings);
  if (columns.kind == Columns::Kind::roads) {
    table.refuse_summary(std::span(columns.places).last(1));
    return read_roads(table, columns);
  }
  table.refuse_summary(columns.places);
  Instance instance{.count = static_cast<City>(table.rows().size())};
  if (columns.kind == Columns::Kind::plane) {
    instance.sites = read_sites(table, columns.places, {1e100, 1e100, 1e100});
  } else {
    instance.metric = Metric::sphere;
    instance.sites = read_sites(table, columns.places, {90, 360, 0});
    for (Site& site : instance.sites) {
      for (double& angle : site) angle *= std::numbers::pi / 180;
    }
  }
  return unrounded(std::move(instance));
}

}  // namespace strider::tsp
