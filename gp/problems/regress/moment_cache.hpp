#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "gp/core/random.hpp"
#include "gp/tree/tree.hpp"

namespace strider::regress {

/// Sums over a table's rows that were worked out lately. A child has most of its parent's terms,
/// and so most of its products of two terms. A sum is known by a hash of 64 bits, and is the same
/// to the last bit whether it is found here or not.
class MomentCache {
 public:
  /// Names a term's column of values on the rows that `table` names.
  static std::uint64_t name_of(TreeView term, Stream table) {
    for (const Node& node : term)
      table = table / node.primitive / std::bit_cast<std::uint64_t>(node.value);
    return table.key();
  }

  /// Names the sum of the products of two columns, in either order.
  static std::uint64_t name_of(std::uint64_t first, std::uint64_t second) {
    return Stream(first + second).key();
  }

  [[nodiscard]] std::optional<double> find(std::uint64_t name) const {
    const auto [held, sum] = slots_[name % slots];
    return held == name ? std::optional(sum) : std::nullopt;
  }
  void keep(std::uint64_t name, double sum) { slots_[name % slots] = {name, sum}; }

 private:
  static constexpr std::size_t slots = 1 << 16;  // a megabyte
  std::vector<std::pair<std::uint64_t, double>> slots_{slots};
};

}  // namespace strider::regress
