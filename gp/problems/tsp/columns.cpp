#include "gp/problems/tsp/columns.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "gp/core/text.hpp"

namespace strider::tsp {
namespace {

using Words = std::vector<std::string>;
using Places = std::vector<std::size_t>;
using enum Columns::Kind;

/// For each column that is wanted, the words that may name it.
using Roles = std::vector<Words>;

Roles globe_roles() { return {{"lat", "latitude"}, {"lon", "lng", "long", "longitude"}}; }

/// For each role, the first column whose whole name is one of its words. Empty unless all have one.
Places named(const TableFile& table, const Roles& roles) {
  Places places;
  for (const Words& names : roles) {
    const auto name = std::ranges::find_if(
        names, [&](const std::string& one) { return table.find_column(one).has_value(); });
    if (name == names.end()) return {};
    places.push_back(table.column(*name));
  }
  return places;
}

std::optional<Columns> by_whole_names(const TableFile& table) {
  if (Places found = named(table, globe_roles()); !found.empty()) return Columns{globe, found};
  if (Places found = named(table, {{"x"}, {"y"}, {"z"}}); !found.empty())
    return Columns{plane, found};
  if (Places found = named(table, {{"x"}, {"y"}}); !found.empty()) return Columns{plane, found};
  return std::nullopt;
}

/// In lower case: "stop_lat" and "stopLat" both give "stop" and "lat".
Words words_in(std::string name) {
  boost::replace_all(name, "°", " deg ");
  std::string spaced;
  for (unsigned char before = 0; const unsigned char letter : name) {
    if (std::isupper(letter) != 0 && std::islower(before) != 0) spaced += ' ';
    spaced += std::isalpha(letter) != 0 || letter > 127 ? static_cast<char>(letter) : ' ';
    before = letter;
  }
  spaced = lower_case(spaced);
  const auto words = split(spaced, " ");
  return {words.begin(), words.end()};
}

/// The columns that have one of these words in their names, and none of the `other_units`.
Places worded(const Words& names, const Words& role, const Words& other_units) {
  Places places;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Words words = words_in(names[i]);
    const auto has_any = [&](const Words& some) {
      return std::ranges::find_first_of(words, some) != words.end();
    };
    if (has_any(role) && !has_any(other_units)) places.push_back(i);
  }
  return places;
}

/// Each role must fit exactly one column, which has no other.
std::optional<Columns> by_words(const Words& names) {
  struct Reading {
    Columns::Kind kind;
    Roles roles;
    Words other_units;
  };
  const Words angles{"deg", "degree", "degrees", "rad", "radian", "radians"};
  const Words from{"from", "source", "origin"};
  const Words to{"to", "target", "destination"};
  const Words distance{"distance", "dist", "length", "cost", "weight", "km", "miles", "time"};
  for (const auto& [kind, roles, other_units] :
       {Reading{globe, globe_roles(), {"rad", "radian", "radians"}},
        Reading{plane, {{"x"}, {"y"}, {"z"}}, angles},
        Reading{plane, {{"x", "easting"}, {"y", "northing"}}, angles},
        Reading{roads, {from, to, distance}, {}}}) {
    Places places;
    for (const Words& role : roles) {
      const Places found = worded(names, role, other_units);
      if (found.size() == 1 && !std::ranges::contains(places, found[0])) places.push_back(found[0]);
    }
    if (places.size() == roles.size()) return Columns{kind, places};
  }
  const Roles degrees = globe_roles();
  const Places both = worded(names, degrees[0], {});
  if (both.size() == 1 && both == worded(names, degrees[1], {})) {
    const std::string name = lower_case(names[both[0]]);
    return Columns{
        name.find("lat") < std::min(name.find("lon"), name.find("lng")) ? lat_lon : lon_lat, both};
  }
  return std::nullopt;
}

/// The number of the first row, if the first column counts the rows from 0 or 1.
std::optional<std::int64_t> counts_from(const TableFile& table) {
  const std::int64_t first = table.cell(table.rows()[0], 0) == "0" ? 0 : 1;
  for (std::int64_t expected = first; const TableFile::Row& row : table.rows()) {
    if (parse_integer(table.cell(row, 0)) != expected++) return std::nullopt;
  }
  return first;
}

/// Two columns, perhaps after one of labels.
std::optional<Columns> by_place(const TableFile& table) {
  if (table.find_column("x") || table.find_column("y")) return std::nullopt;
  if (table.names().size() == 2) return Columns{plane, {0, 1}};
  const std::string_view first = table.cell(table.rows()[0], 0);
  const bool is_text = first.find_first_not_of("0123456789+-.,eE ") != std::string::npos;
  if (table.names().size() == 3 && (is_text || counts_from(table))) return Columns{plane, {1, 2}};
  return std::nullopt;
}

/// Whether each row's second cell is the number of another row, as in a list of roads.
bool may_be_roads(const TableFile& table) {
  const auto first = counts_from(table);
  return first && table.names().size() == 3 &&
         std::ranges::all_of(table.rows(), [&](const TableFile::Row& row) {
           const std::int64_t to = parse_integer(table.cell(row, 1)).value_or(-1);
           return to >= *first && to < *first + std::ssize(table.rows()) &&
                  to != parse_integer(table.cell(row, 0));
         });
}

/// A number, as pandas writes one over each column, is no name.
bool is_unnamed(const TableFile& table, const Columns& columns) {
  return !table.has_header() || std::ranges::all_of(columns.places, [&](std::size_t place) {
    return words_in(table.names()[place]).empty();
  });
}

constexpr std::string_view advice =
    "name them in order with --set columns=x,y (or x,y,z; lat,lon in degrees; lat+lon in one cell; "
    "from,to,distance; or matrix), "
    "with - in the place of any other column";

Columns as_given(const TableFile& table, const Words& names) {
  if (names.size() > table.names().size()) {
    table.fail_in_header(fmt::format("the option columns has {} names, and the table {} columns",
                                     names.size(), table.names().size()));
  }
  if (const auto columns = by_words(names)) return *columns;
  table.fail_in_header(fmt::format("columns={} names neither points nor roads; {}",
                                   in_quotes(join(names, ",")), advice));
}

}  // namespace

std::optional<Columns> Columns::of(const TableFile& table, const InputSettings& settings) {
  if (!settings.columns.empty()) return as_given(table, settings.columns);
  if (auto columns = by_whole_names(table)) return columns;
  auto placed = by_place(table);
  if (placed && settings.table.guesses) return placed;
  if (auto columns = by_words(table.names())) return columns;
  if (placed && is_unnamed(table, *placed) && !may_be_roads(table)) return placed;
  return std::nullopt;
}

void Columns::refuse(const TableFile& table) {
  table.fail_in_header(fmt::format(
      "this is no TSPLIB file, and as a table it does not show which columns hold points on a "
      "plane, degrees, roads or a matrix; {}",
      advice));
}

}  // namespace strider::tsp
