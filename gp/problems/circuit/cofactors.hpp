#pragma once

#include <optional>

#include "gp/problems/circuit/kernels.hpp"

namespace strider {

/// A function of many inputs, split into 16 cofactors: one for each setting of its first four.
/// If each depends on few of the others, so do those of a circuit that comes close. Counting its
/// misses exactly then takes only the settings of the inputs that matter, and not all cases.
class Cofactors {
 public:
  static constexpr int fixed_inputs = 4;

  /// A bit for each cofactor. Any 16 cases in a row of a block are one of each.
  using Set = std::uint16_t;
  /// For each input after the fixed ones, the cofactors that may depend on it.
  using Support = std::array<Set, most_inputs - fixed_inputs>;

  /// Nothing if the whole table is one block, or if a cofactor needs more than its share of one.
  static std::optional<Cofactors> of(int inputs, std::span<const CaseBlock> table);

  [[nodiscard]] std::int64_t misses(TreeView circuit) const;

 private:
  int inputs_ = 0;
  Support support_{};
  CaseBlock wanted_{};
};

}  // namespace strider
