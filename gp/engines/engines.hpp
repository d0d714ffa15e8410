#pragma once

#include "gp/engines/engine.hpp"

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
EngineEntry nsga2_engine();
EngineEntry pareto_engine();
EngineEntry random_engine();
EngineEntry sde_engine();
EngineEntry stage_engine();
EngineEntry tabu_engine();
EngineEntry tempering_engine();
EngineEntry tpe_engine();

inline std::vector<EngineEntry> standard_engines() {
  return {hill_engine(),      random_engine(),  metropolis_engine(), anneal_engine(),
          tempering_engine(), ils_engine(),     tabu_engine(),       beam_engine(),
          explore_engine(),   focused_engine(), gradient_engine(),   stage_engine(),
          ga_engine(),        pareto_engine(),  brood_engine(),      memetic_engine(),
          de_engine(),        cmaes_engine(),   hybrid_engine(),     map_elites_engine(),
          tpe_engine(),       nsga2_engine(),   sde_engine()};
}

}  // namespace strider
