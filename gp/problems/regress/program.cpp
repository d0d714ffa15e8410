#include "gp/problems/regress/program.hpp"

#include <algorithm>
#include <array>

#include "gp/problems/regress/language.hpp"

namespace strider::regress {

using enum Program::Code;

void Program::compile(std::span<const Tree> trees) {
  instructions.clear();
  scratch_columns = 0;
  for (std::uint32_t column = 0; column < trees.size(); ++column) {
    append(trees[column], static_cast<std::uint32_t>(trees.size()));
    append_with_scratch(result, column);
  }
}

/// Leaves the tree's value in the accumulator. Scratch columns from `spare` on are free.
void Program::append(TreeView tree, std::uint32_t spare) {
  const PrimitiveId symbol = tree[0].primitive;
  if (tree.size() == 1) return append_with_leaf(load, tree[0]);
  if (symbol == Symbol::power) return append_power(tree, spare);
  if (symbol < Symbol::power) return append_binary(tree, spare);
  constexpr std::array codes{square, sqrt, exp, log, sin, cos, tanh, abs, asin};
  append(first_argument(tree), spare);
  append_with_scratch(codes[symbol - Symbol::square], spare);
}

void Program::append_binary(TreeView tree, std::uint32_t spare) {
  constexpr std::array forward{add, subtract, multiply, divide};
  constexpr std::array backward{add, subtract_from, multiply, divide_into};
  const int which = tree[0].primitive - Symbol::add;
  const TreeView left = first_argument(tree);
  const TreeView right = second_argument(tree);
  if (right.size() == 1) {
    append(left, spare);
    return append_with_leaf(forward[which], right[0]);
  }
  append(right, spare);
  if (left.size() == 1) return append_with_leaf(backward[which], left[0]);
  append_with_scratch(store, spare);
  append(left, spare + 1);
  append_with_scratch(forward[which], spare);
}

void Program::append_power(TreeView tree, std::uint32_t spare) {
  const TreeView base = first_argument(tree);
  const int exponent = whole_exponent(tree);
  if (exponent == 0) {
    append(second_argument(tree), spare);
    append_with_scratch(store, spare);
    append(base, spare + 1);
    return append_with_scratch(power, spare + 1);
  }
  append(base, spare);
  if (exponent < 0) append_with_leaf(divide_into, number(1)[0]);
  append_with_scratch(store, spare);
  for (int factors = 1; factors < std::abs(exponent); ++factors)
    append_with_scratch(multiply, spare);
}

void Program::append_with_leaf(Code code, const Node& leaf) {
  if (leaf.primitive == Symbol::constant) {
    const auto with_constant = static_cast<int>(code) + static_cast<int>(load_constant);
    instructions.push_back({.code = static_cast<Code>(with_constant), .constant = leaf.value});
  } else {
    const auto column = static_cast<std::uint32_t>(leaf.primitive - Symbol::first_input);
    instructions.push_back({.code = code, .column = column});
  }
}

void Program::append_with_scratch(Code code, std::uint32_t column) {
  scratch_columns = std::max(scratch_columns, column + 1);
  instructions.push_back({.code = code, .in_scratch = true, .column = column});
}

}  // namespace strider::regress
