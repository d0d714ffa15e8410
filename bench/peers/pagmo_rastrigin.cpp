// pagmo's sade on Rastrigin-30, until it reaches 0 or has made 300,000 evaluations.
// Usage: pagmo-rastrigin SEED POPULATION. Prints the evaluations, the seconds and the best value.

#include <pagmo/algorithms/sade.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problems/rastrigin.hpp>

#include <chrono>
#include <iostream>
#include <string>

int main(int argc, char** argv) {
  const unsigned seed = argc > 1 ? std::stoul(argv[1]) : 1;
  const unsigned size = argc > 2 ? std::stoul(argv[2]) : 30;
  const auto began = std::chrono::steady_clock::now();
  pagmo::population population(pagmo::rastrigin(30), size, seed);
  // Its default variant, 50 generations at a time, with no early stop and with its memory kept.
  const pagmo::sade sade(50, 2, 1, 0, 0, true, seed);
  while (population.champion_f()[0] > 0 && population.get_problem().get_fevals() < 300'000)
    population = sade.evolve(population);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  std::cout << population.get_problem().get_fevals() << ' ' << taken.count() << ' '
            << population.champion_f()[0] << '\n';
}
