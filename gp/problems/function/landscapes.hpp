#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gp/core/options.hpp"

namespace strider {

/// A function of a real vector, to be minimised.
struct Landscape {
  std::string name;
  Range<double> bounds;  ///< of every coordinate
  std::function<double(std::span<const double>)> value;
  std::function<std::vector<double>(std::span<const double>)> gradient;
};

double sum_over(std::span<const double> x, auto term) {
  double sum = 0;
  for (const double value : x) sum += term(value);
  return sum;
}

/// The standard test functions, with their usual bounds. Each has the minimum 0 within them.
const std::vector<Landscape>& standard_landscapes();

}  // namespace strider
