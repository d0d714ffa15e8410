// GAlib on OneMax: 1,000 bits, population 1,000, 200 generations, one flip a child.
// Usage: galib-onemax SEED. Prints the evaluations, the seconds and the best value.

#include <ga/GA1DBinStrGenome.h>
#include <ga/GASimpleGA.h>
#include <ga/garandom.h>

#include <chrono>
#include <iostream>
#include <string>

namespace {

constexpr int bits = 1000;

float ones(GAGenome& genome) {
  const auto& string = static_cast<GA1DBinaryStringGenome&>(genome);
  int count = 0;
  for (int i = 0; i < bits; ++i) count += string.gene(i);
  return static_cast<float>(count);
}

int flip_one(GAGenome& genome, float /*rate*/) {
  auto& string = static_cast<GA1DBinaryStringGenome&>(genome);
  const int i = GARandomInt(0, bits - 1);
  string.gene(i, string.gene(i) == 0 ? 1 : 0);
  return 1;
}

/// GAlib's own tournament has two entrants, each drawn by roulette.
class TournamentOfThree : public GASelectionScheme {
 public:
  GASelectionScheme* clone() const override { return new TournamentOfThree; }

  GAGenome& select() const override {
    GAGenome* winner = nullptr;
    for (int i = 0; i < 3; ++i) {
      GAGenome& entrant = pop->individual(GARandomInt(0, pop->size() - 1));
      if (winner == nullptr || entrant.score() > winner->score()) winner = &entrant;
    }
    return *winner;
  }
};

}  // namespace

int main(int argc, char** argv) {
  const auto began = std::chrono::steady_clock::now();
  GA1DBinaryStringGenome genome(bits, ones);
  genome.mutator(flip_one);
  GASimpleGA ga(genome);
  ga.populationSize(1000);
  ga.nGenerations(200);
  ga.pCrossover(0.9);
  ga.scaling(GANoScaling());
  ga.selector(TournamentOfThree());
  ga.evolve(argc > 1 ? std::stoi(argv[1]) : 1);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  std::cout << ga.statistics().indEvals() << ' ' << taken.count() << ' '
            << ga.statistics().maxEver() << '\n';
}
