#pragma once

#include "gp/search/engine.hpp"

namespace strider {

EngineEntry ga_engine();
EngineEntry hill_engine();

inline std::vector<EngineEntry> standard_engines() { return {hill_engine(), ga_engine()}; }

}  // namespace strider
