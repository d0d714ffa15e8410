#include "gp/tree/samples.hpp"

#include <cmath>

#include "gp/tree/code.hpp"

namespace strider {

std::vector<double> outputs_on(TreeView tree, const PrimitiveSet& set, const Samples& samples) {
  const Code code = compile({Tree(tree.begin(), tree.end())}, set);
  Machine machine(code);
  std::vector<double> outputs;
  outputs.reserve(samples.size());
  for (const std::vector<double>& inputs : samples) {
    machine.run(inputs);
    outputs.push_back(machine.output(0));
  }
  return outputs;
}

double difference(std::span<const double> first, std::span<const double> second, double most) {
  double sum = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (first[i] == second[i] || (std::isnan(first[i]) && std::isnan(second[i]))) continue;
    const double gap = std::fmin(std::abs(first[i] - second[i]), most);
    sum += gap * gap;
  }
  return std::sqrt(sum / static_cast<double>(first.size()));
}

}  // namespace strider
