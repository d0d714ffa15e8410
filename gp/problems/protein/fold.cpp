#include "gp/problems/protein/fold.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace strider {
namespace {

using Placed = std::pair<Site, std::size_t>;

/// The residues in the order of their sites.
std::vector<Placed> by_site(std::span<const Site> sites) {
  std::vector<Placed> placed;
  placed.reserve(sites.size());
  for (const Site site : sites) placed.emplace_back(site, placed.size());
  std::ranges::sort(placed);
  return placed;
}

}  // namespace

Site Site::towards(int direction) const {
  constexpr std::array<Site, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  return {x + steps.at(direction).x, y + steps.at(direction).y};
}

std::vector<Site> sites_of(std::span<const std::uint8_t> bonds) {
  std::vector<Site> sites(1);
  for (const std::uint8_t bond : bonds) sites.push_back(sites.back().towards(bond));
  return sites;
}

std::optional<ResiduePair> find_collision(std::span<const Site> sites) {
  const std::vector<Placed> placed = by_site(sites);
  const auto first = std::ranges::adjacent_find(placed, {}, &Placed::first);
  if (first == placed.end()) return std::nullopt;
  return ResiduePair{first[0].second, first[1].second};
}

std::vector<ResiduePair> contacts_of(std::span<const Site> sites,
                                     std::span<const std::uint8_t> is_h) {
  const std::vector<Placed> placed = by_site(sites);
  std::vector<ResiduePair> contacts;
  for (const auto& [site, residue] : placed) {
    if (is_h[residue] == 0) continue;
    for (const Site beside : {site.towards(0), site.towards(1)}) {
      const auto found = std::ranges::lower_bound(placed, beside, {}, &Placed::first);
      if (found == placed.end() || found->first != beside) continue;
      const ResiduePair pair = std::minmax(residue, found->second);
      if (is_h[found->second] != 0 && pair.second > pair.first + 1) contacts.push_back(pair);
    }
  }
  return contacts;
}

/// Two bounds hold. A contact joins an even residue to an odd one, and each has two free sides, or
/// three at an end. And h sites have at most 2h - ceil(2 sqrt(h)) pairs of neighbours, as in a
/// square, of which bonds take some.
int most_contacts(std::span<const std::uint8_t> is_h) {
  std::array<int, 2> free_sides{};
  int count = 0;
  int bonds = 0;
  for (std::size_t i = 0; i < is_h.size(); ++i) {
    if (is_h[i] == 0) continue;
    ++count;
    free_sides.at(i % 2) += i == 0 || i + 1 == is_h.size() ? 3 : 2;
    bonds += i > 0 ? is_h[i - 1] : 0;
  }
  const int pairs = 2 * count - static_cast<int>(std::ceil(2 * std::sqrt(count)));
  return std::min({free_sides[0], free_sides[1], pairs - bonds});
}

}  // namespace strider
