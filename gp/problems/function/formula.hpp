#pragma once

#include <span>
#include <string>
#include <vector>

#include "gp/core/source.hpp"

namespace strider {

/// An operation of one or two arguments, with its derivatives by each.
struct Operator {
  std::string_view name;
  int arity;
  double (*value)(double a, double b);
  double (*by_first)(double a, double b);
  double (*by_second)(double a, double b) = nullptr;
};

/// The arithmetic signs, "neg" and the functions that a formula may name.
std::span<const Operator> formula_operators();

/// A user's formula. Unlike an evolved tree it has no protected division, and it can be
/// differentiated.
struct Formula {
  /// An operator on two earlier steps, or else a variable, or else a constant.
  struct Step {
    const Operator* op = nullptr;
    std::size_t first = 0;
    std::size_t second = 0;
    int variable = -1;
    double constant = 0;
  };

  /// Each number, variable, sign, call and pair of brackets is a factor.
  static constexpr std::size_t most_factors = 50'000;
  static constexpr std::size_t most_variables = 10'000;

  std::vector<Step> steps;             ///< the last one gives the result
  std::vector<std::string> variables;  ///< in natural order: x2 before x10

  /// Reads infix text such as `(1-x)^2 + 100*(y-x^2)^2`.
  /// With `variables`, those are its variables, in that order, whether it uses them or not.
  static Formula parse(const Source& source, std::span<const std::string> variables = {});

  [[nodiscard]] double value(std::span<const double> x) const { return run(x).back(); }
  [[nodiscard]] std::vector<double> gradient(std::span<const double> x) const;

 private:
  [[nodiscard]] std::vector<double> run(std::span<const double> x) const;
};

}  // namespace strider
