#include "gp/problems/regress/intervals.hpp"

#include <limits>
#include <numbers>

#include "gp/problems/regress/language.hpp"

namespace strider::regress {
namespace {

constexpr Interval undefined{0, std::numeric_limits<double>::infinity()};

Interval between(double a, double b) {
  return std::isfinite(a - b) ? Interval{std::min(a, b), std::max(a, b)} : undefined;
}

Interval product(Interval a, Interval b) {
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return {low, high};
}

Interval reciprocal(Interval a) {
  return a.low > 0 || a.high < 0 ? Interval{1 / a.high, 1 / a.low} : undefined;
}

Interval absolute(Interval a) { return {std::max({a.low, -a.high, 0.0}), a.magnitude()}; }

/// A wave of very many turns fits noise, and floats could not follow it.
Interval sine(Interval a) {
  constexpr double pi = std::numbers::pi;
  if (a.magnitude() > 1000) return undefined;
  const auto passes = [&](double phase) {
    return std::floor((a.high - phase) / (2 * pi)) > std::floor((a.low - phase) / (2 * pi));
  };
  const Interval ends = between(std::sin(a.low), std::sin(a.high));
  return {passes(-pi / 2) ? -1 : ends.low, passes(pi / 2) ? 1 : ends.high};
}

Interval power_of(Interval base, Interval exponent, int whole) {
  if (whole != 0) {
    if (whole % 2 == 0) base = absolute(base);
    if (whole < 0) base = reciprocal(base);
    return between(std::pow(base.low, std::abs(whole)), std::pow(base.high, std::abs(whole)));
  }
  if (base.low == 0 && exponent.low > 0)
    return {0, std::max(std::pow(base.high, exponent.low), std::pow(base.high, exponent.high))};
  if (base.low <= 0) return undefined;
  const Interval logarithm = product({std::log(base.low), std::log(base.high)}, exponent);
  return {std::exp(logarithm.low), std::exp(logarithm.high)};
}

Interval of_unary(PrimitiveId symbol, Interval a) {
  switch (symbol) {
    case Symbol::square:
      return product(absolute(a), absolute(a));
    case Symbol::sqrt:
      return between(std::sqrt(a.low), std::sqrt(a.high));
    case Symbol::exp:
      return {std::exp(a.low), std::exp(a.high)};
    case Symbol::log:
      return between(std::log(a.low), std::log(a.high));
    case Symbol::sin:
      return sine(a);
    case Symbol::cos:
      return sine({a.low + std::numbers::pi / 2, a.high + std::numbers::pi / 2});
    case Symbol::tanh:
      return {std::tanh(a.low), std::tanh(a.high)};
    case Symbol::asin:
      return between(std::asin(a.low), std::asin(a.high));
    default:
      return absolute(a);
  }
}

}  // namespace

Domain::Domain(const Observations& rows, double margin) {
  for (std::size_t column = 0; column + 1 < rows.width; ++column) {
    const auto [low, high] = std::ranges::minmax(rows.column(column));
    const double room = margin * (high - low);
    inputs_.push_back({low >= 0 ? std::max(low - room, low / 10) : low - room,
                       high <= 0 ? std::min(high + room, high / 10) : high + room});
  }
}

Interval Domain::range_of(TreeView tree) const {
  const PrimitiveId symbol = tree[0].primitive;
  if (symbol >= Symbol::first_input) return inputs_[symbol - Symbol::first_input];
  if (symbol == Symbol::constant) return {tree[0].value, tree[0].value};
  const Interval a = range_of(first_argument(tree));
  if (!a.is_finite()) return undefined;
  if (symbol > Symbol::power) return of_unary(symbol, a);
  Interval b = range_of(second_argument(tree));
  if (symbol == Symbol::divide && b.is_finite()) b = reciprocal(b);
  if (!b.is_finite()) return undefined;
  if (symbol == Symbol::add) return {a.low + b.low, a.high + b.high};
  if (symbol == Symbol::subtract) return {a.low - b.high, a.high - b.low};
  return symbol == Symbol::power ? power_of(a, b, whole_exponent(tree)) : product(a, b);
}

}  // namespace strider::regress
