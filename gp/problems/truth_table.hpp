#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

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

/// A Boolean function on every case, one bit for each. Input i is bit i of a case's number.
class TruthTable {
 public:
  TruthTable(int inputs, const std::function<bool(std::uint32_t)>& function);

  [[nodiscard]] std::int64_t cases() const { return std::int64_t{1} << inputs_; }

  /// The cases in which a circuit agrees with the function. Each gate works on 2,048 at once.
  [[nodiscard]] std::int64_t matches(TreeView circuit) const;

  /// 1 for each case that it gets wrong. Beyond 2,048, cases that far apart are added together.
  [[nodiscard]] std::vector<double> errors(TreeView circuit) const;

 private:
  /// Calls visit(misses, outputs, wanted) for each block of cases.
  void for_each_block(TreeView circuit, const auto& visit) const;

  int inputs_;
  std::vector<std::uint64_t> outputs_;  ///< repeated, if there are too few to fill a block
};

}  // namespace strider
