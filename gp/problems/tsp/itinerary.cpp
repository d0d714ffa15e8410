// A tour for people and their maps: by name, as CSV and as GeoJSON.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <numbers>

#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/tsp/tsp.hpp"

namespace strider::tsp {
namespace {

/// Latitude and longitude in degrees, or x and y, as the input had them.
std::array<double, 2> coordinates_of(const Cities& cities, City city) {
  const Instance& instance = cities.instance();
  std::array<double, 2> place{};
  for (const int axis : {0, 1}) {
    const double held = instance.sites[city][axis];
    const double value = cities.is_on_globe() ? held * 180 / std::numbers::pi
                                              : instance.origin[axis] + held / instance.stretch;
    place[axis] = *parse_real(fmt::format("{:.12g}", value));
  }
  return place;
}

}  // namespace

Order Tsp::itinerary(const Order& order) const {
  Order stops = as_listed(order);
  if (!route_.is_open) stops.push_back(stops.front());
  return stops;
}

Remarks Tsp::remarks(const Order& order) const {
  constexpr std::size_t most_listed = 200;
  const std::vector<std::string>& names = cities_.instance().names;
  if (names.empty()) return {};
  std::vector<std::string> stops;
  for (const std::int64_t label : datum(order)) stops.push_back(names[label]);
  Remarks remarks{.facts = {{"stops", stops}}};
  if (names.size() > most_listed) return remarks;
  for (std::string& stop : stops) stop = in_quotes(stop);
  remarks.notes = "stops: " + join(stops, ", ") + '\n';
  return remarks;
}

std::string Tsp::csv(const Order& order) const {
  const Instance& instance = cities_.instance();
  const bool has_sites = instance.metric != Metric::matrix;
  std::vector<std::string> cells{"stop", "number"};
  if (!instance.names.empty()) cells.emplace_back("name");
  if (has_sites)
    cells.append_range(cities_.is_on_globe() ? std::array{"lat", "lon"} : std::array{"x", "y"});
  cells.insert(cells.end(), {"leg", "total"});
  std::string text = csv_line(cells);
  const Order stops = itinerary(order);
  Length total = 0;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const City label = cities_.label(stops[i]);
    const Length leg = i == 0 ? 0 : cities_.distance(stops[i - 1], stops[i]);
    cells = {std::to_string(i + 1), std::to_string(label + 1)};
    if (!instance.names.empty()) cells.push_back(instance.names[label]);
    for (int axis = 0; has_sites && axis < 2; ++axis)
      cells.push_back(fmt::to_string(coordinates_of(cities_, stops[i])[axis]));
    for (const Length length : {leg, total += leg})
      cells.push_back(fmt::format("{:.15g}", cities_.in_units(length)));
    text += csv_line(cells);
  }
  return text;
}

std::string Tsp::geojson(const Order& order) const {
  using Json = nlohmann::ordered_json;
  const auto feature = [](const char* type, Json coordinates, Json properties) {
    return Json{{"type", "Feature"},
                {"geometry", {{"type", type}, {"coordinates", std::move(coordinates)}}},
                {"properties", std::move(properties)}};
  };
  const std::vector<std::string>& names = cities_.instance().names;
  Json line = Json::array();
  Json features = Json::array();
  for (const City city : itinerary(order)) {
    const auto [latitude, longitude] = coordinates_of(cities_, city);
    line.push_back({std::remainder(longitude, 360), latitude});
    if (features.size() == order.size()) break;  // back at the first
    Json properties{{"stop", features.size() + 1}, {"number", cities_.label(city) + 1}};
    if (!names.empty()) properties["name"] = names[cities_.label(city)];
    features.push_back(feature("Point", line.back(), properties));
  }
  if (line.size() > 1)
    features.insert(features.begin(), feature("LineString", line, {{"length", cost(order)}}));
  return Json{{"type", "FeatureCollection"}, {"features", features}}.dump(
             -1, ' ', false, Json::error_handler_t::replace) +
         '\n';
}

FileFormats Tsp::formats() const {
  FileFormats all{
      {".csv", [this](const AnySolution& tour) { return csv(tour.as<Order>()); }},
      {".geojson", [this](const AnySolution& tour) { return geojson(tour.as<Order>()); }}};
  if (!cities_.is_on_globe())
    all[".geojson"] = std::unexpected("GeoJSON needs latitudes and longitudes; save a .csv");
  return all;
}

}  // namespace strider::tsp
