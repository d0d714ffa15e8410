#pragma once

#include <span>

#include "gp/core/random.hpp"
#include "gp/problems/tsp/ring.hpp"

namespace strider::tsp {

/// Splits the edges that only one of two tours has into AB-cycles, which take their edges from the
/// tours A and B in turn. Only the cycles that are asked for are traced.
class AbCycles {
 public:
  /// The tours must outlive the calls of trace().
  void begin(const Ring& a, const Ring& b, Rng& rng);

  /// Adds a cycle, if one is left. They come from one region after another.
  bool trace(Rng& rng);

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  /// The cities of a cycle, with the first once more at the end. Its first edge is A's.
  [[nodiscard]] std::span<const City> operator[](std::size_t i) const {
    return {cities_.data() + starts_[i], cities_.data() + starts_[i + 1]};
  }

 private:
  struct Visit {
    /// The city's place in the walk, from which it goes on by an edge of A, and of B; or -1.
    std::array<std::int32_t, 2> place{-1, -1};
    std::uint8_t used = 0;  ///< a bit for each of its two edges in each tour
  };

  [[nodiscard]] bool is_free(City city, int tour, int side) const;
  bool start_walk();
  City step(Rng& rng);
  void use(City city, int tour, City to);

  std::array<const Ring*, 2> tours_{};
  City cursor_ = 0;
  City unseen_ = 0;  ///< cities that the cursor has yet to pass
  std::vector<Visit> visits_;
  std::vector<City> visited_;
  std::vector<City> walk_;
  std::vector<City> cities_;  ///< of all cycles
  std::vector<std::size_t> starts_;
};

}  // namespace strider::tsp
