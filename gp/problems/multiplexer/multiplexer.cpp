#include "gp/problems/circuit/circuit_problem.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

/// The address inputs a0, a1... are a binary number, a0 its lowest bit. It picks one of d0, d1...
class Multiplexer : public CircuitProblem {
 public:
  struct Settings {
    CircuitProblem::Settings circuit;

    static Settings read(Options& options) {
      return {CircuitProblem::Settings::read(options, "and,or,not,if")};
    }
  };

  Multiplexer(const Source& input, const Settings& settings)
      : Multiplexer(address_bits(input), settings) {}

 private:
  Multiplexer(int address, const Settings& settings)
      : CircuitProblem(
            input_names(address),
            [=](std::uint32_t bits) {
              return (bits >> (address + bits % (1U << address)) & 1) != 0;
            },
            address > 3, settings.circuit) {}

  static int address_bits(const Source& input) {
    const std::int64_t inputs = read_size(input, {3, 20}, "a number of inputs");
    int address = 1;
    while (address + (1 << address) < inputs) ++address;
    if (address + (1 << address) != inputs)
      input.fail(0, "a multiplexer has 3, 6, 11 or 20 inputs");
    return address;
  }

  static std::vector<std::string> input_names(int address) {
    std::vector<std::string> names(address + (1 << address));
    for (int i = 0; i < std::ssize(names); ++i)
      names[i] = i < address ? 'a' + std::to_string(i) : 'd' + std::to_string(i - address);
    return names;
  }
};

}  // namespace

ProblemEntry multiplexer_problem() {
  return make_entry<Multiplexer>(
      {.name = "multiplexer",
       .summary = "a circuit that passes on the input which an address picks",
       .input = "the number of inputs: 3, 6, 11 or 20",
       .engine = "pareto"});
}

}  // namespace strider
