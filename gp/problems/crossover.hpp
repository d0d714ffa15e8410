#pragma once

// The textbook crossovers. Each changes `child`, a copy of the first parent, in place.

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "gp/core/options.hpp"
#include "gp/core/random.hpp"

namespace strider {

enum class Crossover : std::uint8_t { one_point, two_point, uniform, order, pmx };

/// The option `cross`, for a problem whose solutions are strings.
Crossover read_string_crossover(Options& options, Crossover fallback);

/// The same where they may be permutations, which only `order` and `pmx` preserve.
Crossover read_any_crossover(Options& options, Crossover fallback);

/// The places from `begin` up to, but not including, `end`.
struct Segment {
  std::size_t begin;
  std::size_t end;

  /// From a random cut to the end for `one_point`; otherwise between two cuts.
  static Segment draw(Crossover kind, std::size_t length, Rng& rng) {
    const std::size_t cut = 1 + rng.below(length - 1);
    if (kind == Crossover::one_point) return {cut, length};
    const std::size_t other = rng.below(length + 1);
    return {std::min(cut, other), std::max(cut, other)};
  }
};

/// One-point, two-point or uniform crossover.
template <class String>
void cross_strings(Crossover kind, String& child, const String& other, Rng& rng) {
  if (kind == Crossover::uniform) {
    for (std::size_t i = 0; i < child.size(); ++i)
      child[i] = rng.below(2) == 0 ? child[i] : other[i];
  } else {
    const auto [begin, end] = Segment::draw(kind, child.size(), rng);
    std::copy(other.begin() + begin, other.begin() + end, child.begin() + begin);
  }
}

/// Whether each of 0 to size - 1 occurs; all items must lie in that range.
bool is_permutation(std::span<const std::int32_t> items);

/// Keeps the child's segment, and fills the places after it, going round, with the other items
/// in the order in which they follow the segment in `other`.
void order_crossover(std::span<std::int32_t> child, std::span<const std::int32_t> other,
                     Segment kept);

/// Partially mapped crossover: takes the segment of `other`, by swaps within the child.
void mapped_crossover(std::span<std::int32_t> child, std::span<const std::int32_t> other,
                      Segment taken);

/// `order` or `pmx`, on a random segment.
void cross_permutations(Crossover kind, std::span<std::int32_t> child,
                        std::span<const std::int32_t> other, Rng& rng);

}  // namespace strider
