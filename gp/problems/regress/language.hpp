#pragma once

#include <span>
#include <string>
#include <vector>

#include "gp/core/source.hpp"
#include "gp/tree/tree.hpp"

namespace strider::regress {

/// The primitives of a formula. The inputs follow. Checkpoints depend on this order; see stored().
/// Nothing is protected: a quotient by zero is not finite, as it is in the user's own tools.
struct Symbol {
  enum : PrimitiveId {
    constant,
    add,
    subtract,
    multiply,
    divide,
    power,
    square,
    sqrt,
    exp,
    log,
    sin,
    cos,
    tanh,
    abs,
    asin,
    first_input
  };
};

/// The names by which the option `functions` knows the symbols from `add` to `asin`.
const std::vector<std::string>& function_names();

/// `inputs` are Python names. New trees are made of the symbols in `functions` only.
PrimitiveSet make_language(std::span<const std::string> inputs,
                           std::span<const PrimitiveId> functions);

inline bool is_constant(TreeView tree) { return tree[0].primitive == Symbol::constant; }
inline bool is_sum(TreeView tree) {
  return tree[0].primitive == Symbol::add || tree[0].primitive == Symbol::subtract;
}
inline Tree number(double value) { return make_constant(Symbol::constant, value); }
inline Tree input(std::size_t column) {
  return {{static_cast<PrimitiveId>(Symbol::first_input + column)}};
}
inline TreeView first_argument(TreeView tree) { return subtree(tree, 1); }
inline TreeView second_argument(TreeView tree) { return subtree(tree, 1 + tree[1].size); }

/// With the numbers that checkpoints give the primitives, in which the inputs follow `abs`.
Forest stored(Forest trees);
Forest restored(Forest trees);

/// The exponent of a power if it is a small whole number, so that the base may be negative; else 0.
int whole_exponent(TreeView power);

/// A Python expression on one line, whose constants read back exactly.
std::string to_python(TreeView tree, const PrimitiveSet& language);

/// Reads a Python expression or an s-expression.
Tree parse_formula(const Source& source, const PrimitiveSet& language);

/// Distinct Python names that are as near to these as can be, and hide no function of a formula.
std::vector<std::string> python_names(std::span<const std::string> names);

}  // namespace strider::regress
