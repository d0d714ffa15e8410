#pragma once

#include <array>
#include <cstdint>

#include "gp/tree/tree.hpp"

namespace strider {

/// The primitives of a circuit, in the order in which checkpoints store them. The inputs follow.
enum class Gate : PrimitiveId {
  both,
  either,
  negation,
  choice,
  not_both,
  neither,
  differ,
  first_input
};

constexpr std::size_t arity_of(Gate gate) {
  return gate == Gate::negation ? 1 : gate == Gate::choice ? 3 : 2;
}

/// Each gate as (a ? yes : no), where a is its first argument, and yes and no are its second and
/// its last, masked and inverted.
struct GateMasks {
  std::uint64_t keep_yes, flip_yes, keep_no, flip_no;
};
inline constexpr std::array<GateMasks, 7> gate_masks = [] {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  return std::array<GateMasks, 7>{{{all, 0, 0, 0},        // and
                                   {0, all, all, 0},      // or
                                   {0, 0, 0, all},        // not
                                   {all, 0, all, 0},      // if
                                   {all, all, 0, all},    // nand
                                   {0, 0, all, all},      // nor
                                   {all, all, all, 0}}};  // xor
}();

inline constexpr int most_inputs = 20;

/// At most two arguments wait at each level of a circuit.
inline constexpr std::size_t most_waiting = 2 * max_nesting + 1;

}  // namespace strider
