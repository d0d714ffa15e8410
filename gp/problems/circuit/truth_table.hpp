#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "gp/problems/circuit/cofactors.hpp"

namespace strider {

/// A Boolean function on every case, one bit for each. Input i is bit i of a case's number.
class TruthTable {
 public:
  TruthTable(int inputs, const std::function<bool(std::uint32_t)>& function);

  [[nodiscard]] std::int64_t cases() const { return std::int64_t{1} << inputs_; }

  /// About how many cases matches() has to run.
  [[nodiscard]] std::int64_t cases_run() const;

  /// The cases in which a circuit agrees with the function. Each gate works on 2,048 at once.
  [[nodiscard]] std::int64_t matches(TreeView circuit) const;

  /// 1 for each case that it gets wrong. Beyond 2,048, cases that far apart are added together.
  [[nodiscard]] std::vector<double> errors(TreeView circuit) const;

 private:
  /// Calls visit(output, wanted) for each block of cases.
  void for_each_block(TreeView circuit, const auto& visit) const;

  int inputs_;
  std::vector<CaseBlock> outputs_;  ///< repeated, if there are too few to fill a block
  std::optional<Cofactors> cofactors_;
};

}  // namespace strider
