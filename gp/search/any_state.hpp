#pragma once

#include "gp/search/any_solution.hpp"
#include "gp/search/loops/climb.hpp"

namespace strider {

/// A MoveState with its type erased. Each inner loop is one virtual call that makes thousands of
/// inlined moves, so engines compile once and cheap moves stay cheap.
class AnyState {
 public:
  virtual ~AnyState() = default;

  [[nodiscard]] virtual double cost() const = 0;
  [[nodiscard]] virtual AnySolution solution() const = 0;

  /// What the state holds besides its solution and could not rebuild, such as a list's order.
  virtual void serialize(Archive& archive) = 0;

  virtual bool climb(const ClimbSettings& settings, ClimbMemory& memory, Rng& rng, Meter meter) = 0;
};

}  // namespace strider
