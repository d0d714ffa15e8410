#pragma once

#include <optional>

#include "gp/problems/tsp/neighbours.hpp"
#include "gp/problems/tsp/ring.hpp"
#include "gp/search/graft.hpp"

namespace strider::tsp {

/// A tour with a few edges exchanged, which may have split it into subtours. It is kept as the
/// changes alone, and as the runs of the tour that are whole.
class Splice {
 public:
  /// Forgets all changes. The tour must outlive the calls that follow.
  void begin(const Ring& tour);

  /// A city must lose an edge before it gains one.
  void remove(City a, City b);
  void add(City a, City b);

  /// Returns their count. subtour_of() holds until the next change.
  std::size_t find_subtours();
  [[nodiscard]] int subtour_of(City city) { return run_at(tour_->positions[city]).subtour; }

  /// Joins the subtours, the smallest first, each by the cheapest exchange of two edges that it
  /// finds. Returns the change of length; nothing if that reaches `limit`, or one has no way out.
  std::optional<Length> mend(const Cities& cities, const Neighbours& neighbours, Length limit);

  /// Lists the edges lost and gained.
  void describe(Graft& graft) const;

  /// Makes the changes, which must leave one tour, in the tour that begin() was given.
  void commit(Ring& tour);

 private:
  /// The positions from `low` to `high`.
  struct Run {
    City low;
    City high;
    int subtour = -1;
  };

  /// Removes a-b and c-d, and adds a-c and b-d.
  struct Exchange {
    Length change;
    City a = no_city;
    City b = no_city;
    City c = no_city;
    City d = no_city;
  };

  [[nodiscard]] const Edge& links_of(City city) const {
    return links_[city][0] == unchanged ? tour_->links[city] : links_[city];
  }
  void replace(City city, City old_link, City new_link);

  void find_runs();
  [[nodiscard]] Run& run_at(City position);
  void follow(Run& start, auto&& visit);
  void improve(Exchange& best, const Run& run, City position, const Cities& cities,
               const Neighbours& neighbours);

  static constexpr City unchanged = -2;

  const Ring* tour_ = nullptr;
  std::vector<Edge> links_;
  std::vector<City> changed_;
  std::vector<City> cuts_;  ///< the last positions of the runs
  std::vector<Run> runs_;
  std::vector<City> subtour_sizes_;
  Order spare_order_;
};

}  // namespace strider::tsp
