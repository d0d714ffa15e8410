#include <algorithm>
#include <bit>

#include "gp/problems/circuit/circuit_problem.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

/// Even parity: true if an even number of the inputs d0, d1... are.
class Parity : public CircuitProblem {
 public:
  struct Settings {
    CircuitProblem::Settings circuit;

    static Settings read(Options& options) {
      options.suggest("max_nodes", "1000");
      return {CircuitProblem::Settings::read(options, "and,or,nand,nor")};
    }
  };

  Parity(const Source& input, const Settings& settings)
      : Parity(read_size(input, {2, most_inputs}, "a number of inputs"), settings.circuit) {}

 private:
  Parity(std::size_t inputs, const CircuitProblem::Settings& settings)
      : CircuitProblem(
            input_names(inputs), [](std::uint32_t bits) { return std::popcount(bits) % 2 == 0; },
            inputs > 4 && !std::ranges::contains(settings.gates, Gate::differ), settings) {}

  static std::vector<std::string> input_names(std::size_t count) {
    std::vector<std::string> names(count);
    for (std::size_t i = 0; i < count; ++i) names[i] = 'd' + std::to_string(i);
    return names;
  }
};

}  // namespace

ProblemEntry parity_problem() {
  return make_entry<Parity>(
      {.name = "parity",
       .summary = "a circuit that tells whether an even number of inputs are on",
       .input = "the number of inputs, 2 to 20",
       .engine = "pareto"});
}

}  // namespace strider
