#include "gp/problems/color/kernels.hpp"

#include <algorithm>

// clang-format off
#include "gp/core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gp/problems/color/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace strider::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Hues = hn::CappedTag<Hue, Graph::padding>;

HWY_INLINE std::uint64_t bits_of(hn::Mask<Hues> mask) {
  std::uint32_t bits = 0;
  hn::StoreMaskBits(Hues(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

HWY_INLINE hn::Vec<Hues> widen(const std::uint8_t* bytes) {
  return hn::PromoteTo(Hues(), hn::Load(hn::Rebind<std::uint8_t, Hues>(), bytes));
}

/// One entry for each vertex, from `Width` colours of which `valid` exist.
template <std::size_t Width>
std::size_t find_in_block(CountRows rows, std::span<const Vertex> vertices, int low, int high,
                          Hue first, std::uint64_t valid, ConflictTable::Choices* found) {
  const Hues d;
  // Differences from `low` wrap round, so that one signed comparison tests both ends.
  const auto shift = static_cast<Hue>(INT16_MIN - low);
  const auto limit = hn::Set(d, static_cast<Hue>(INT16_MIN + high - low + 1));
  std::size_t count = 0;
  for (const Vertex vertex : vertices) {
    const Hue* const row = rows.counts + vertex * rows.stride;
    const Hue own = row[rows.colors[vertex]];
    const auto offset = hn::Set(d, static_cast<Hue>(shift - own));
    std::uint64_t bits = 0;
    for (std::size_t lane = 0; lane < Width; lane += hn::Lanes(d))
      bits |= bits_of(hn::Load(d, row + first + lane) + offset < limit) << lane;
    const auto own_lane = static_cast<std::uint32_t>(rows.colors[vertex] - first);
    bits &= valid & ~(std::uint64_t{own_lane < 64} << own_lane % 64);
    found[count] = {bits, vertex, first, own};
    count += bits != 0 ? 1 : 0;
  }
  return count;
}

std::size_t choices(const CountRows& rows, std::span<const Vertex> vertices, int low, int high,
                    ConflictTable::Choices* found) {
  std::size_t count = 0;
  for (int first = 0; first < rows.color_count; first += 64) {
    const int width = std::min(rows.color_count - first, 64);
    count += (width > 32 ? find_in_block<64>
                         : find_in_block<32>)(rows, vertices, low, high, static_cast<Hue>(first),
                                              ~std::uint64_t{0} >> (64 - width), found + count);
  }
  return count;
}

/// Whole vectors are stored, since the scan's loads would have to wait for narrower stores.
void shift_each(Hue* counts, std::size_t stride, std::span<const Vertex> vertices,
                const std::uint8_t* adjacent, Hue from, Hue to) {
  const Hues d;
  const auto lanes = hn::Iota(d, 0);
  const std::size_t loses = from - from % hn::Lanes(d);
  const std::size_t gains = to - to % hn::Lanes(d);
  const auto loss = hn::VecFromMask(d, lanes == hn::Set(d, static_cast<Hue>(from - loses)));
  const auto gain = hn::VecFromMask(d, lanes == hn::Set(d, static_cast<Hue>(to - gains)));
  for (const Vertex vertex : vertices) {
    Hue* const row = counts + vertex * stride;
    const auto linked = hn::Set(d, adjacent[vertex]);
    hn::Store(hn::Load(d, row + loses) - hn::And(loss, linked), d, row + loses);
    hn::Store(hn::Load(d, row + gains) + hn::And(gain, linked), d, row + gains);
  }
}

void add(std::span<const std::uint8_t> adjacent, Hue* counts) {
  const Hues d;
  for (std::size_t i = 0; i < adjacent.size(); i += hn::Lanes(d))
    hn::Store(hn::Load(d, counts + i) + widen(&adjacent[i]), d, counts + i);
}

void shift(std::span<const std::uint8_t> adjacent, Hue* from, Hue* to, const Hue* colors,
           Hue old_color, Hue new_color, std::vector<Vertex>& found) {
  const Hues d;
  for (std::size_t i = 0; i < adjacent.size(); i += hn::Lanes(d)) {
    const auto ones = widen(&adjacent[i]);
    hn::Store(hn::Load(d, from + i) - ones, d, from + i);
    hn::Store(hn::Load(d, to + i) + ones, d, to + i);
    const auto hues = hn::Load(d, colors + i);
    const auto touched = hn::Or(hues == hn::Set(d, old_color), hues == hn::Set(d, new_color));
    std::uint64_t bits = bits_of(hn::And(touched, ones > hn::Zero(d)));
    for (; bits != 0; bits &= bits - 1)
      found.push_back(static_cast<Vertex>(i + std::countr_zero(bits)));
  }
}

}  // namespace strider::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strider {

std::size_t find_choices(const CountRows& rows, std::span<const Vertex> vertices, int low, int high,
                         ConflictTable::Choices* found) {
  return STRIDER_WIDEST(choices)(rows, vertices, low, high, found);
}

void shift_rows(Hue* counts, std::size_t stride, std::span<const Vertex> vertices,
                const std::uint8_t* adjacent, Hue from, Hue to) {
  STRIDER_WIDEST(shift_each)(counts, stride, vertices, adjacent, from, to);
}

void add_neighbours(std::span<const std::uint8_t> adjacent, Hue* counts) {
  STRIDER_WIDEST(add)(adjacent, counts);
}

void shift_neighbours(std::span<const std::uint8_t> adjacent, Hue* from, Hue* to, const Hue* colors,
                      Hue old_color, Hue new_color, std::vector<Vertex>& found) {
  STRIDER_WIDEST(shift)(adjacent, from, to, colors, old_color, new_color, found);
}

}  // namespace strider
#endif
