#include "gp/problems/truth_table.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "gp/core/simd.hpp"

#ifndef STRIDER_TRUTH_TABLE_ONCE
#define STRIDER_TRUTH_TABLE_ONCE
namespace strider {
namespace {

constexpr int block_inputs = 11;
constexpr std::size_t block_words = (std::size_t{1} << block_inputs) / 64;

struct alignas(64) Block {
  std::array<std::uint64_t, block_words> words;
};

/// The values of each input that varies within a block, and then all zeros and all ones.
constexpr auto patterns = [] {
  std::array<Block, block_inputs + 2> blocks{};
  for (std::uint64_t number = 0; number < 64 * block_words; ++number) {
    for (int input = 0; input < block_inputs; ++input)
      blocks[input].words[number / 64] |= (number >> input & 1) << number % 64;
  }
  blocks.back().words.fill(~std::uint64_t{0});
  return blocks;
}();

/// Each gate as (a ? yes : no), where yes and no are its other arguments, masked and inverted.
struct GateMasks {
  std::uint64_t keep_yes, flip_yes, keep_no, flip_no;
};
constexpr std::uint64_t all = ~std::uint64_t{0};
constexpr std::array<GateMasks, 7> gate_masks{{{all, 0, 0, 0},        // and
                                               {0, all, all, 0},      // or
                                               {0, 0, 0, all},        // not
                                               {all, 0, all, 0},      // if
                                               {all, all, 0, all},    // nand
                                               {0, 0, all, all},      // nor
                                               {all, all, all, 0}}};  // xor

}  // namespace
}  // namespace strider
#endif

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gp/problems/truth_table.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace strider::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The cases of one block that a circuit gets wrong. It runs from its last node to its first, on a
/// stack of pointers, so that an input is never copied. `results` has a block for each level.
std::int64_t misses_in_block(TreeView circuit, std::size_t block, const std::uint64_t* wanted,
                             const Block** stack, Block* results) {
  const hn::ScalableTag<std::uint64_t> d;
  std::size_t height = 0;
  for (std::size_t at = circuit.size(); at-- > 0;) {
    const int input = circuit[at].primitive - static_cast<int>(Gate::first_input);
    if (input >= 0) {
      const bool varies = input < block_inputs;
      stack[height++] =
          &patterns[varies ? input : block_inputs + (block >> (input - block_inputs) & 1)];
      continue;
    }
    const std::size_t arity = arity_of(static_cast<Gate>(circuit[at].primitive));
    const std::uint64_t* const a = stack[height - 1]->words.data();
    const std::uint64_t* const b = stack[height - std::min<std::size_t>(arity, 2)]->words.data();
    const std::uint64_t* const c = stack[height - arity]->words.data();
    height -= arity;
    // One formula serves all gates, since a processor could not foretell a branch on them.
    const auto [keep_b, flip_b, keep_c, flip_c] = gate_masks[circuit[at].primitive];
    for (std::size_t i = 0; i < block_words; i += hn::Lanes(d)) {
      const auto test = hn::Load(d, a + i);
      const auto yes = (hn::Load(d, b + i) & hn::Set(d, keep_b)) ^ hn::Set(d, flip_b);
      const auto no = (hn::Load(d, c + i) & hn::Set(d, keep_c)) ^ hn::Set(d, flip_c);
      hn::Store((test & yes) | hn::AndNot(test, no), d, &results[height].words[i]);
    }
    stack[height] = &results[height];
    ++height;
  }
  std::int64_t misses = 0;
  for (std::size_t i = 0; i < block_words; ++i)
    misses += std::popcount(stack[0]->words[i] ^ wanted[i]);
  return misses;
}

}  // namespace
}  // namespace strider::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strider {

TruthTable::TruthTable(int inputs, const std::function<bool(std::uint32_t)>& function)
    : inputs_(inputs), outputs_(std::max<std::size_t>(cases() / 64, block_words)) {
  for (std::uint32_t number = 0; number < 64 * outputs_.size(); ++number) {
    if (function(number % cases())) outputs_[number / 64] |= std::uint64_t{1} << number % 64;
  }
}

void TruthTable::for_each_block(TreeView circuit, const auto& visit) const {
  // At most two arguments wait at each level of the tree.
  thread_local std::vector<const Block*> stack(2 * max_nesting + 1);
  thread_local std::vector<Block> results(stack.size());
  for (std::size_t block = 0; block * block_words < outputs_.size(); ++block) {
    const std::uint64_t* const wanted = &outputs_[block * block_words];
    const std::int64_t misses =
        STRIDER_WIDEST(misses_in_block)(circuit, block, wanted, stack.data(), results.data());
    visit(misses, stack[0]->words, wanted);
  }
}

std::int64_t TruthTable::matches(TreeView circuit) const {
  std::int64_t all = 0;
  for_each_block(circuit, [&](std::int64_t misses, const auto&...) { all += misses; });
  return cases() - (all >> std::max(block_inputs - inputs_, 0));
}

std::vector<double> TruthTable::errors(TreeView circuit) const {
  std::vector<double> errors(std::size_t{1} << std::min(inputs_, block_inputs));
  for_each_block(circuit, [&](std::int64_t /*misses*/, const auto& outputs, const auto* wanted) {
    for (std::size_t i = 0; i < errors.size(); ++i)
      errors[i] += static_cast<double>((outputs[i / 64] ^ wanted[i / 64]) >> i % 64 & 1);
  });
  return errors;
}

}  // namespace strider
#endif
