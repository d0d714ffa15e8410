#include "gp/problems/function/formula.hpp"

#include <cmath>

namespace strider {

std::span<const Operator> formula_operators() {
  using std::cos, std::exp, std::log, std::pow, std::sin, std::sqrt, std::tanh;
  using D = double;
  constexpr auto one = [](D, D) { return 1.0; };
  constexpr auto minus_one = [](D, D) { return -1.0; };
  constexpr auto first_is_less = [](D a, D b) { return a < b ? 1.0 : 0.0; };
  constexpr auto first_is_not_less = [](D a, D b) { return a < b ? 0.0 : 1.0; };
  static const std::vector<Operator> operators{
      {"+", 2, [](D a, D b) { return a + b; }, one, one},
      {"-", 2, [](D a, D b) { return a - b; }, one, minus_one},
      {"*", 2, [](D a, D b) { return a * b; }, [](D, D b) { return b; }, [](D a, D) { return a; }},
      {"/", 2, [](D a, D b) { return a / b; }, [](D, D b) { return 1 / b; },
       [](D a, D b) { return -a / b / b; }},
      {"pow", 2, [](D a, D b) { return b == 2 ? a * a : pow(a, b); },
       [](D a, D b) { return b * pow(a, b - 1); },
       [](D a, D b) { return a > 0 ? pow(a, b) * log(a) : 0; }},
      // Unlike std::min and std::max these pass on a NaN, so that an undefined point stays so.
      {"min", 2, [](D a, D b) { return a < b || std::isnan(a) ? a : b; }, first_is_less,
       first_is_not_less},
      {"max", 2, [](D a, D b) { return a < b || std::isnan(b) ? b : a; }, first_is_not_less,
       first_is_less},
      {"neg", 1, [](D a, D) { return -a; }, minus_one},
      {"abs", 1, [](D a, D) { return std::abs(a); }, [](D a, D) { return std::copysign(1.0, a); }},
      {"sqrt", 1, [](D a, D) { return sqrt(a); }, [](D a, D) { return 0.5 / sqrt(a); }},
      {"exp", 1, [](D a, D) { return exp(a); }, [](D a, D) { return exp(a); }},
      {"log", 1, [](D a, D) { return log(a); }, [](D a, D) { return 1 / a; }},
      {"sin", 1, [](D a, D) { return sin(a); }, [](D a, D) { return cos(a); }},
      {"cos", 1, [](D a, D) { return cos(a); }, [](D a, D) { return -sin(a); }},
      {"tan", 1, [](D a, D) { return std::tan(a); }, [](D a, D) { return pow(cos(a), -2); }},
      {"asin", 1, [](D a, D) { return std::asin(a); }, [](D a, D) { return 1 / sqrt(1 - a * a); }},
      {"atan", 1, [](D a, D) { return std::atan(a); }, [](D a, D) { return 1 / (1 + a * a); }},
      {"tanh", 1, [](D a, D) { return tanh(a); }, [](D a, D) { return 1 - pow(tanh(a), 2); }},
      {"floor", 1, [](D a, D) { return std::floor(a); }, [](D, D) { return 0.0; }}};
  return operators;
}

std::vector<double> Formula::run(std::span<const double> x) const {
  std::vector<double> values(steps.size());
  for (std::size_t i = 0; const Step& step : steps) {
    values[i++] = step.op != nullptr   ? step.op->value(values[step.first], values[step.second])
                  : step.variable >= 0 ? x[step.variable]
                                       : step.constant;
  }
  return values;
}

/// The chain rule, from the result back to the variables.
std::vector<double> Formula::gradient(std::span<const double> x) const {
  const std::vector<double> values = run(x);
  std::vector<double> effect(steps.size());  // of each step on the result
  std::vector<double> slope(x.size());
  effect.back() = 1;
  for (std::size_t i = steps.size(); i-- > 0;) {
    const Step& step = steps[i];
    if (step.variable >= 0) slope[step.variable] += effect[i];
    if (step.op == nullptr) continue;
    const double a = values[step.first];
    const double b = values[step.second];
    effect[step.first] += effect[i] * step.op->by_first(a, b);
    if (step.op->arity == 2) effect[step.second] += effect[i] * step.op->by_second(a, b);
  }
  return slope;
}

}  // namespace strider
