#pragma once

// The plain geometry of a fold, for all but the search.

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace strider {

/// A point of the lattice; y is up.
struct Site {
  std::int64_t x = 0;
  std::int64_t y = 0;

  auto operator<=>(const Site&) const = default;

  /// The next site to the right, up, left or down, for the directions 0 to 3.
  [[nodiscard]] Site towards(int direction) const;
};

/// Two residues, the lower first.
using ResiduePair = std::pair<std::size_t, std::size_t>;

/// Where the residues lie, with the first at the origin.
std::vector<Site> sites_of(std::span<const std::uint8_t> bonds);

/// Two residues on one site, if there are any.
std::optional<ResiduePair> find_collision(std::span<const Site> sites);

/// The pairs of H residues that touch and are not neighbours in the chain.
std::vector<ResiduePair> contacts_of(std::span<const Site> sites,
                                     std::span<const std::uint8_t> is_h);

/// No fold has more contacts than this.
int most_contacts(std::span<const std::uint8_t> is_h);

}  // namespace strider
