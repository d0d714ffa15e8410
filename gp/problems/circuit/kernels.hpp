#pragma once

#include "gp/problems/circuit/gates.hpp"

namespace strider {

inline constexpr int block_inputs = 11;

/// One bit for each of the cases that so many inputs have.
struct alignas(64) CaseBlock {
  static constexpr std::size_t cases = std::size_t{1} << block_inputs;

  std::array<std::uint64_t, cases / 64> words;

  [[nodiscard]] constexpr bool has(std::size_t number) const {
    return (words[number / 64] >> number % 64 & 1) != 0;
  }
  constexpr void add(std::size_t number, bool value) {
    words[number / 64] |= std::uint64_t{value} << number % 64;
  }
};

/// Each bit of a case's number, and then all zeros and all ones.
inline constexpr auto case_patterns = [] {
  std::array<CaseBlock, block_inputs + 2> blocks{};
  for (std::size_t number = 0; number < CaseBlock::cases; ++number) {
    for (int input = 0; input < block_inputs; ++input)
      blocks[input].add(number, (number >> input & 1) != 0);
  }
  blocks.back().words.fill(~std::uint64_t{0});
  return blocks;
}();

using BlockInputs = std::array<const CaseBlock*, most_inputs>;

struct BlockOutput {
  const CaseBlock* values;  ///< until this thread's next run
  std::int64_t misses;      ///< cases that differ from those wanted
};

BlockOutput run_block(TreeView circuit, const BlockInputs& inputs, const CaseBlock& wanted);

}  // namespace strider
