#pragma once

#include <mutex>
#include <optional>

#include "gp/core/options.hpp"
#include "gp/problems/tsp/files.hpp"
#include "gp/problems/tsp/move.hpp"
#include "gp/problems/tsp/neighbours.hpp"
#include "gp/problems/tsp/stops.hpp"
#include "gp/search/concepts.hpp"
#include "gp/search/presenter.hpp"

namespace strider::tsp {

/// The travelling salesman problem: the shortest tour or path through all cities.
class Tsp {
 public:
  /// In the numbers that Cities gives. It holds every fixed edge, and keeps to the Route.
  using Solution = Order;
  class State;
  class Parent;

  enum class Start : std::uint8_t { random, greedy };
  enum class Cross : std::uint8_t { edge_assembly, order };

  struct Settings {
    Moves moves;
    bool all_pairs;  ///< the textbook's 2-opt, which has no neighbour lists
    int neighbours;
    Start start;
    Cross cross;
    InputSettings input;
    Route::Settings route;

    static Settings read(Options& options);
  };

  Tsp(const Source& input, const Settings& settings);

  [[nodiscard]] Measure measure() const;
  [[nodiscard]] double lowest_cost() const;
  void suggest(Options& options) const;

  [[nodiscard]] Order random(Rng& rng) const;
  [[nodiscard]] double cost(const Order& order) const;
  void cross(Order& child, const Order& other, Rng& rng) const;

  /// The cities as the input has them, counted from 0.
  [[nodiscard]] std::vector<std::int64_t> datum(const Order& order) const;
  /// The same, counted from 1.
  [[nodiscard]] std::string print(const Order& order) const;
  [[nodiscard]] std::string file(const Order& order, const Provenance& provenance) const;
  [[nodiscard]] FileFormats formats() const;
  [[nodiscard]] Order parse(const Source& source) const;
  /// The names of the stops, if the input has any.
  [[nodiscard]] Remarks remarks(const Order& order) const;
  [[nodiscard]] std::string picture(const Order& order) const;
  [[nodiscard]] PartList parts(const Order& order) const;

 private:
  /// From its first stop, and in one direction where both are as good.
  [[nodiscard]] Order as_listed(Order order) const;
  /// The same, with the return of a closed tour.
  [[nodiscard]] Order itinerary(const Order& order) const;
  [[nodiscard]] std::string csv(const Order& order) const;
  [[nodiscard]] std::string geojson(const Order& order) const;
  [[nodiscard]] std::vector<std::int64_t> numbers_from_one(const Order& order) const;

  /// Those of the stops. Found when they are first needed, which `check` and `report` never do.
  [[nodiscard]] const Neighbours& neighbours() const;

  Cities cities_;
  Route route_;
  Stops stops_;
  Settings settings_;
  std::vector<std::string> doubts_;
  mutable std::once_flag neighbours_found_;
  mutable std::optional<Neighbours> neighbours_;
};

}  // namespace strider::tsp
