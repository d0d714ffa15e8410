#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "gp/problems/regress/dataset.hpp"
#include "gp/tree/tree.hpp"

namespace strider::regress {

struct Interval {
  double low = 0;
  double high = 0;

  [[nodiscard]] double width() const { return high - low; }
  [[nodiscard]] double magnitude() const { return std::max(-low, high); }
  [[nodiscard]] bool is_finite() const { return std::isfinite(width()); }
};

/// The ranges of the inputs, over which interval arithmetic bounds a tree. A formula with a pole
/// between two training rows can fit them well and still be wild on the next row that it meets.
class Domain {
 public:
  /// Each range is widened at both ends by the share `margin` of its width, but keeps its sign.
  Domain(const Observations& rows, double margin);

  /// Not finite if the tree may be undefined somewhere.
  [[nodiscard]] Interval range_of(TreeView tree) const;

 private:
  std::vector<Interval> inputs_;
};

}  // namespace strider::regress
