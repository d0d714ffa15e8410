#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace strider {

/// A solution is a set of traits, such as the edges of a tour or variables with their values.
/// Items are numbered densely from 0.
struct Trait {
  std::int32_t item;
  std::int32_t value;

  bool operator==(const Trait&) const = default;
};

/// A child that is told by how it differs from its first parent, and so is never built.
struct Graft {
  double cost = 0;
  std::vector<Trait> lost;
  std::vector<Trait> gained;
};

using GraftVisitor = std::function<void(const Graft&)>;

}  // namespace strider
