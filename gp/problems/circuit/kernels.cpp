#include "gp/problems/circuit/kernels.hpp"

#include <algorithm>
#include <bit>

// clang-format off
#include "gp/core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gp/problems/circuit/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace strider::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// It runs from the last node to the first, on a stack of pointers, so that an input is never
/// copied. `results` has a block for each level.
BlockOutput run_gates(TreeView circuit, const BlockInputs& inputs, const CaseBlock& wanted,
                      const CaseBlock** stack, CaseBlock* results) {
  const hn::ScalableTag<std::uint64_t> d;
  std::size_t height = 0;
  for (std::size_t at = circuit.size(); at-- > 0;) {
    const int input = circuit[at].primitive - static_cast<int>(Gate::first_input);
    if (input >= 0) {
      stack[height++] = inputs[input];
      continue;
    }
    const std::size_t arity = arity_of(static_cast<Gate>(circuit[at].primitive));
    const std::uint64_t* const a = stack[height - 1]->words.data();
    const std::uint64_t* const b = stack[height - std::min<std::size_t>(arity, 2)]->words.data();
    const std::uint64_t* const c = stack[height - arity]->words.data();
    height -= arity;
    // One formula serves all gates, since a processor could not foretell a branch on them.
    const auto [keep_b, flip_b, keep_c, flip_c] = gate_masks[circuit[at].primitive];
    for (std::size_t i = 0; i < wanted.words.size(); i += hn::Lanes(d)) {
      const auto test = hn::Load(d, a + i);
      const auto yes = (hn::Load(d, b + i) & hn::Set(d, keep_b)) ^ hn::Set(d, flip_b);
      const auto no = (hn::Load(d, c + i) & hn::Set(d, keep_c)) ^ hn::Set(d, flip_c);
      hn::Store((test & yes) | hn::AndNot(test, no), d, &results[height].words[i]);
    }
    stack[height] = &results[height];
    ++height;
  }
  std::int64_t misses = 0;
  for (std::size_t i = 0; i < wanted.words.size(); ++i)
    misses += std::popcount(stack[0]->words[i] ^ wanted.words[i]);
  return {stack[0], misses};
}

}  // namespace
}  // namespace strider::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strider {

BlockOutput run_block(TreeView circuit, const BlockInputs& inputs, const CaseBlock& wanted) {
  thread_local std::vector<const CaseBlock*> stack(most_waiting);
  thread_local std::vector<CaseBlock> results(most_waiting);
  return STRIDER_WIDEST(run_gates)(circuit, inputs, wanted, stack.data(), results.data());
}

}  // namespace strider
#endif
