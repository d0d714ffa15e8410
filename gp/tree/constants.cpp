#include "gp/tree/constants.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace strider {
namespace {

std::vector<std::size_t> constant_places(const Tree& tree, const PrimitiveSet& set) {
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < tree.size(); ++at) {
    if (set[tree[at].primitive].operation == Operation::real) places.push_back(at);
  }
  return places;
}

}  // namespace

std::vector<double> constants_of(const Forest& forest, const PrimitiveSet& set) {
  std::vector<double> values;
  for (const Tree& tree : forest) {
    for (const std::size_t at : constant_places(tree, set)) values.push_back(tree[at].value);
  }
  return values;
}

void set_constants(Forest& forest, const PrimitiveSet& set, std::span<const double> values) {
  auto value = values.begin();
  for (Tree& tree : forest) {
    for (const std::size_t at : constant_places(tree, set)) {
      if (std::isfinite(*value)) tree[at].value = *value;
      ++value;
    }
  }
}

std::vector<double> constant_scales(const Forest& forest, const PrimitiveSet& set,
                                    std::span<const Samples> sample_sets) {
  // The probe is a finite step, so that it also feels a threshold, whose derivative is 0.
  constexpr double probe = 0.05;
  constexpr double widest = 4;
  std::vector<double> scales;
  for (Tree tree : forest) {
    std::vector<std::vector<double>> before;
    for (const Samples& samples : sample_sets) before.push_back(outputs_on(tree, set, samples));
    const std::vector<std::size_t> places = constant_places(tree, set);
    const std::size_t most_probed = std::clamp<std::size_t>(200'000 / tree.size(), 1, 100);
    const std::size_t stride = (places.size() + most_probed - 1) / most_probed;
    for (std::size_t i = 0; i < places.size(); ++i) {
      double& value = tree[places[i]].value;
      const double size = std::max(std::abs(value), 1.0);
      const double original = std::exchange(value, value + probe * size);
      double effect = 0;
      for (std::size_t s = 0; s < sample_sets.size() && i % stride == 0; ++s) {
        effect = std::max(effect, difference(before[s], outputs_on(tree, set, sample_sets[s]), 10));
      }
      value = original;
      scales.push_back(effect > 0 ? size * std::min(probe / effect, widest) : 0);
    }
  }
  return scales;
}

}  // namespace strider
