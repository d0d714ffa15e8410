#pragma once

#include <functional>

#include "sim/body.hpp"

namespace strider {

/// One value of a part, as the editor shows and changes it.
struct Dial {
  std::string key;
  std::string unit;
  double value = 0;
  Range<double> range{};
  bool is_switch = false;  ///< whether it is only ever 0 or 1
  std::function<void(Body&, double)> set;

  /// The round number that is `direction`, 1 or -1, steps away.
  [[nodiscard]] double stepped(int direction) const;
};

std::vector<Dial> dials_of(const Body& body, BodyPart part);

}  // namespace strider
