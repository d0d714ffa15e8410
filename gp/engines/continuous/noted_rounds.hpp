#pragma once

#include <bit>
#include <cstdint>

namespace strider {

/// For an engine whose lines gain a step in nearly every generation, and hardly ever die out: the
/// rounds in which it notes births. They are all at first, and then 128 for each doubling. In the
/// others a child takes over its parent's origin.
inline bool is_noted_round(std::uint64_t round) {
  return round < 256 || round % (std::bit_floor(round) / 128) == 0;
}

}  // namespace strider
