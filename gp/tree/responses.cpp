#include "gp/tree/responses.hpp"

#include <algorithm>
#include <cmath>

#include "gp/core/text.hpp"
#include "gp/tree/code.hpp"
#include "gp/tree/constants.hpp"

namespace strider {

Responses::Responses(const Forest& model, const PrimitiveSet& set, Samples met,
                     const Samples& typical)
    : set_(set), samples_(std::move(met)) {
  const std::size_t outputs_met = samples_.size() * model.size();
  const double typical_weight = 0.22 * std::sqrt(1.0 * samples_.size() / typical.size());
  samples_.append_range(typical);
  weights_.assign(samples_.size() * model.size(), 1);
  const std::vector<double> outputs = (*this)(model);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    weights_[i] = (i < outputs_met ? 1 : typical_weight) / std::max(1.0, std::abs(outputs[i]) / 3);
  }
}

std::vector<double> Responses::operator()(const Forest& forest) const {
  constexpr double largest = 1e9;
  const Code code = compile(forest, set_);
  Machine machine(code);
  std::vector<double> all;
  all.reserve(weights_.size());
  for (const std::vector<double>& inputs : samples_) {
    machine.run(inputs);
    for (std::size_t tree = 0; tree < forest.size(); ++tree) {
      const double output = machine.output(tree);
      all.push_back(
          std::isnan(output) ? 0 : weights_[all.size()] * std::clamp(output, -largest, largest));
    }
  }
  return all;
}

void round_constants(Forest& essence, const PrimitiveSet& set,
                     const std::function<std::vector<double>(const Forest&)>& responses) {
  // Well below the finest steps that tuning takes, which a tuned solution therefore tolerates.
  constexpr double tolerance = 0.02;
  const std::vector<double> exact = responses(essence);
  std::vector<double> values = constants_of(essence, set);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    const double allowed = tolerance * std::sqrt((i + 1.0) / values.size());
    for (int digits = 0; digits <= std::numeric_limits<double>::max_digits10; ++digits) {
      values[i] = digits == 0 ? 0 : to_digits(value, digits);
      set_constants(essence, set, values);
      if (values[i] == value || difference(responses(essence), exact, 1e9) <= allowed) break;
    }
  }
}

}  // namespace strider
