#pragma once

#include <exception>
#include <functional>

namespace strider {

/// Thrown through work that is being abandoned.
struct Interrupted : std::exception {};

/// Lets long work be abandoned. The work calls check() every few milliseconds, from any thread.
struct Interrupt {
  std::function<bool()> requested;

  void check() const {
    if (requested && requested()) throw Interrupted();
  }
};

/// For work that always runs to its end.
inline const Interrupt never_interrupt;

}  // namespace strider
