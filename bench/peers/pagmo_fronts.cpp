// pagmo's NSGA-II, with its defaults, on a ZDT problem or on a DTLZ problem with three objectives.
// Usage: pagmo-fronts NAME VARIABLES SEED. Prints the costs of 100 members after 250 generations.

#include <pagmo/algorithms/nsga2.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problems/dtlz.hpp>
#include <pagmo/problems/zdt.hpp>

#include <iostream>
#include <string>

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const std::string name = argv[1];
  const unsigned number = name.back() - '0';
  const unsigned size = std::stoul(argv[2]);
  const unsigned seed = std::stoul(argv[3]);
  const pagmo::problem problem = name[0] == 'z' ? pagmo::problem(pagmo::zdt(number, size))
                                                : pagmo::problem(pagmo::dtlz(number, size, 3));
  pagmo::nsga2 engine(249);  // the first population is a generation too
  engine.set_seed(seed);
  const pagmo::population last = engine.evolve(pagmo::population(problem, 100, seed));
  for (const pagmo::vector_double& costs : last.get_f()) {
    for (const double cost : costs) std::cout << cost << ' ';
    std::cout << '\n';
  }
}
