#pragma once

#include "gp/search/engine.hpp"

namespace strider {

EngineEntry cmaes_engine();
EngineEntry ga_engine();
EngineEntry hill_engine();
EngineEntry hybrid_engine();
EngineEntry map_elites_engine();

inline std::vector<EngineEntry> standard_engines() {
  return {hill_engine(), ga_engine(), cmaes_engine(), hybrid_engine(), map_elites_engine()};
}

}  // namespace strider
