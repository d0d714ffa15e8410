#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gp/tree/tree.hpp"

namespace strider::regress {

/// Trees as code for a machine with one accumulator, which holds many rows in vector registers.
/// Memory is in columns: the table's, and a scratch area that starts with one for each result.
struct Program {
  enum class Code : std::uint8_t {
    // With a column.
    load,
    add,
    subtract,
    subtract_from,
    multiply,
    divide,
    divide_into,
    // The same with a constant.
    load_constant,
    add_constant,
    subtract_constant,
    subtract_from_constant,
    multiply_constant,
    divide_constant,
    divide_into_constant,
    square,
    sqrt,
    abs,
    // These go through a scratch column.
    exp,
    log,
    sin,
    cos,
    tanh,
    asin,
    power,  ///< the exponent is in the scratch column before
    store,
    result,  ///< the last instruction of each tree
  };

  struct Instruction {
    Code code;
    bool in_scratch = false;
    std::uint32_t column = 0;
    double constant = 0;
  };

  std::vector<Instruction> instructions;
  std::uint32_t scratch_columns = 0;

  /// Replaces the code, and keeps the memory.
  void compile(std::span<const Tree> trees);

 private:
  void append(TreeView tree, std::uint32_t spare);
  void append_binary(TreeView tree, std::uint32_t spare);
  void append_power(TreeView tree, std::uint32_t spare);
  void append_with_leaf(Code code, const Node& leaf);
  void append_with_scratch(Code code, std::uint32_t column);
};

}  // namespace strider::regress
