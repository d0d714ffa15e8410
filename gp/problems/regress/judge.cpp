#include "gp/problems/regress/judge.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "gp/problems/regress/fitter.hpp"
#include "gp/problems/regress/language.hpp"

namespace strider::regress {
namespace {

/// Values on so many rows that walking the tree costs little beside them.
using Strip = std::array<double, 64>;

/// Replaces the arguments of a function, of which the first is on top, with its result.
void apply(PrimitiveId symbol, std::vector<Strip>& stack) {
  Strip& top = stack.back();
  const auto unary = [&](auto function) { std::ranges::transform(top, top.begin(), function); };
  const auto binary = [&](auto function) {
    Strip& second = stack[stack.size() - 2];
    std::ranges::transform(top, second, second.begin(), function);
    stack.pop_back();
  };
  if (symbol == Symbol::add) binary(std::plus());
  if (symbol == Symbol::subtract) binary(std::minus());
  if (symbol == Symbol::multiply) binary(std::multiplies());
  if (symbol == Symbol::divide) binary(std::divides());
  if (symbol == Symbol::power) binary([](double a, double b) { return std::pow(a, b); });
  if (symbol == Symbol::square) unary([](double a) { return a * a; });
  if (symbol == Symbol::sqrt) unary([](double a) { return std::sqrt(a); });
  if (symbol == Symbol::exp) unary([](double a) { return std::exp(a); });
  if (symbol == Symbol::log) unary([](double a) { return std::log(a); });
  if (symbol == Symbol::sin) unary([](double a) { return std::sin(a); });
  if (symbol == Symbol::cos) unary([](double a) { return std::cos(a); });
  if (symbol == Symbol::tanh) unary([](double a) { return std::tanh(a); });
  if (symbol == Symbol::abs) unary([](double a) { return std::abs(a); });
  if (symbol == Symbol::asin) unary([](double a) { return std::asin(a); });
}

}  // namespace

Judge::Judge(const Observations& rows)
    : rows_(rows),
      targets_(rows.targets()),
      variance_(targets_.empty() ? 0 : variance_of(targets_, rows.weights)) {}

std::vector<double> Judge::predict(const Tree& formula) const {
  std::vector<double> values(targets_.size());
  std::vector<Strip> stack;
  for (std::size_t first = 0; first < values.size(); first += Strip().size()) {
    const std::size_t count = std::min(Strip().size(), values.size() - first);
    stack.clear();
    for (std::size_t at = formula.size(); at-- > 0;) {
      const PrimitiveId symbol = formula[at].primitive;
      if (symbol == Symbol::constant) {
        stack.emplace_back().fill(formula[at].value);
      } else if (symbol >= Symbol::first_input) {
        Strip& strip = stack.emplace_back();
        for (std::size_t i = 0; i < count; ++i)
          strip[i] = rows_.row(first + i)[symbol - Symbol::first_input];
      } else {
        apply(symbol, stack);
      }
    }
    std::copy_n(stack[0].begin(), count, &values[first]);
  }
  return values;
}

double Judge::accuracy(const Tree& formula) const {
  std::vector<double> classes = predict(formula);
  for (double& value : classes) value = value > 0.5 ? 1 : 0;
  return 1 - mean_squared_error(classes, targets_, rows_.weights);
}

double Judge::error(const Tree& formula) const {
  constexpr std::size_t most_known = 200;
  std::unique_lock lock(mutex_);
  for (const auto& [known, error] : known_errors_) {
    if (known == formula) return error;
  }
  lock.unlock();
  const double error = mean_squared_error(predict(formula), targets_, rows_.weights);
  lock.lock();
  if (known_errors_.size() == most_known) known_errors_.erase(known_errors_.begin());
  known_errors_.emplace_back(formula, error);
  return error;
}

}  // namespace strider::regress
