#pragma once

#include "gp/problems/tsp/ring.hpp"
#include "gp/problems/tsp/tsp.hpp"

namespace strider::tsp {

/// Nagata and Kobayashi's edge-assembly crossover (EAX). A child is this tour with the edges of
/// an AB-cycle, or of a block of them, exchanged for the mate's, and its subtours joined again.
class Tsp::Parent {
 public:
  Parent(const Tsp& problem, const Order& order);

  [[nodiscard]] double cost() const { return cities_.in_units(length_); }
  [[nodiscard]] Order solution() const { return stops_.expanded(ring_.order); }

  /// The edges, each under its lower city.
  [[nodiscard]] std::vector<Trait> traits() const;

  void breed(const Parent& mate, int children, Rng& rng, const GraftVisitor& visit) const;
  void apply(const Graft& graft);

 private:
  const Stops& stops_;
  const Cities& cities_;  ///< one for each stop
  const Neighbours& neighbours_;
  Ring ring_;
  Length length_;
};

}  // namespace strider::tsp
