#pragma once

#include <functional>

#include "gp/tree/samples.hpp"

namespace strider {

/// The outputs of controllers on fixed samples of their inputs, each weighted by how much it
/// matters.
class Responses {
 public:
  /// `met` are inputs that `model` meets, and `typical` ones, which count for less, keep a change
  /// from being wild elsewhere. Outputs act between -1 and 1, so a sample on which the model's lies
  /// far outside counts for less too. `set` must outlive this.
  Responses(const Forest& model, const PrimitiveSet& set, Samples met, const Samples& typical);

  /// Always finite.
  [[nodiscard]] std::vector<double> operator()(const Forest& forest) const;

 private:
  const PrimitiveSet& set_;
  Samples samples_;
  std::vector<double> weights_;
};

/// Gives each constant of `essence` the fewest digits with which the responses to express(essence)
/// stay all but the same.
void round_constants(Forest& essence, const PrimitiveSet& set,
                     const std::function<std::vector<double>(const Forest&)>& responses);

}  // namespace strider
