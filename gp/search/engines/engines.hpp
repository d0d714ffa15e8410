#pragma once

#include "gp/search/engine.hpp"

namespace strider {

EngineEntry anneal_engine();
EngineEntry beam_engine();
EngineEntry brood_engine();
EngineEntry cmaes_engine();
EngineEntry de_engine();
EngineEntry explore_engine();
EngineEntry focused_engine();
EngineEntry ga_engine();
EngineEntry gradient_engine();
EngineEntry hill_engine();
EngineEntry hybrid_engine();
EngineEntry ils_engine();
EngineEntry map_elites_engine();
EngineEntry memetic_engine();
EngineEntry metropolis_engine();
EngineEntry pareto_engine();
EngineEntry random_engine();
EngineEntry stage_engine();
EngineEntry tabu_engine();
EngineEntry tempering_engine();

/// The engines that go on from one solution, and so can improve the children of a GA.
inline std::vector<EngineEntry> local_engines() {
  return {hill_engine(),      random_engine(),  metropolis_engine(), anneal_engine(),
          tempering_engine(), ils_engine(),     tabu_engine(),       beam_engine(),
          explore_engine(),   focused_engine(), gradient_engine(),   stage_engine()};
}

inline std::vector<EngineEntry> standard_engines() {
  std::vector<EngineEntry> engines = local_engines();
  engines.insert(engines.end(),
                 {ga_engine(), pareto_engine(), brood_engine(), memetic_engine(), de_engine(),
                  cmaes_engine(), hybrid_engine(), map_elites_engine()});
  return engines;
}

}  // namespace strider
