#pragma once

#include "gp/app/registry.hpp"

namespace strider {

/// Lets a problem suggest defaults for the engines' options. A key that no engine reads would do
/// nothing, and so is a std::logic_error that names the nearest one.
void take_suggestions(const AnyProblem& problem, const Registry& registry, Options& options);

}  // namespace strider
