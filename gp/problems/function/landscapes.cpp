#include "gp/problems/function/landscapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace strider {
namespace {

using Vector = std::span<const double>;
constexpr double tau = 2 * std::numbers::pi;
constexpr double schwefel_bound = 500;

std::vector<double> each_of(Vector x, auto term) {
  std::vector<double> terms(x.size());
  std::ranges::transform(x, terms.begin(), term);
  return terms;
}

/// A sum of one term for each coordinate.
Landscape separable(std::string name, double bound, auto term, auto slope) {
  return {std::move(name),
          {-bound, bound},
          [=](Vector x) { return sum_over(x, term); },
          [=](Vector x) { return each_of(x, slope); }};
}

double square(double x) { return x * x; }

/// cos(2 pi x), to within 2e-15. Whole turns come off exactly and the rest is a Taylor series, so
/// unlike std::cos it has no branch, and loops over it are vectorised.
inline double cos_of_turns(double x) {
  constexpr auto sine_terms = [] {
    std::array<double, 11> terms{1};
    for (int k = 1; k < std::ssize(terms); ++k) terms[k] = -terms[k - 1] / (2 * k * (2 * k + 1));
    return terms;
  }();
  constexpr double rounder = 0x1.8p52;  // adding it drops the fraction
  const double half_angle = std::numbers::pi * (x - ((x + rounder) - rounder));
  double series = sine_terms.back();
  for (int k = std::ssize(sine_terms) - 2; k >= 0; --k)
    series = series * square(half_angle) + sine_terms[k];
  return 1 - 2 * square(half_angle * series);
}

double rosenbrock(Vector x) {
  double sum = 0;
  for (std::size_t i = 0; i + 1 < x.size(); ++i)
    sum += 100 * square(x[i + 1] - square(x[i])) + square(1 - x[i]);
  return sum;
}

std::vector<double> rosenbrock_gradient(Vector x) {
  std::vector<double> slope(x.size());
  for (std::size_t i = 0; i + 1 < x.size(); ++i) {
    const double gap = x[i + 1] - square(x[i]);
    slope[i] -= 400 * gap * x[i] + 2 * (1 - x[i]);
    slope[i + 1] += 200 * gap;
  }
  return slope;
}

struct Ackley {
  double n;
  double radius;
  double funnel;
  double ripple;

  explicit Ackley(Vector x)
      : n(static_cast<double>(x.size())),
        radius(std::sqrt(sum_over(x, square) / n)),
        funnel(20 * std::exp(-0.2 * radius)),
        ripple(std::exp(sum_over(x, [](double v) { return cos_of_turns(v); }) / n)) {}

  static double value(Vector x) {
    const Ackley at(x);
    return (20 - at.funnel) + (std::numbers::e - at.ripple);
  }

  static std::vector<double> gradient(Vector x) {
    const Ackley at(x);
    const double pull = at.radius > 0 ? 0.2 * at.funnel / at.radius : 0;
    return each_of(
        x, [&](double v) { return (pull * v + at.ripple * tau * std::sin(tau * v)) / at.n; });
  }
};

double griewank_product(Vector x) {
  double product = 1;
  for (double i = 0; const double value : x) product *= std::cos(value / std::sqrt(++i));
  return product;
}

double griewank(Vector x) { return sum_over(x, square) / 4000 - griewank_product(x) + 1; }

std::vector<double> griewank_gradient(Vector x) {
  const double product = griewank_product(x);
  std::vector<double> slope;
  for (double i = 0; const double value : x) {
    const double root = std::sqrt(++i);
    slope.push_back(value / 2000 + product * std::tan(value / root) / root);
  }
  return slope;
}

/// The constant is rounded down in its last digits, so that the minimum can be reached. Beyond the
/// usual bounds there are lower valleys.
double schwefel_term(double x) {
  const double term = 418.9828872724336 - x * std::sin(std::sqrt(std::abs(x)));
  return std::abs(x) <= schwefel_bound ? std::max(0.0, term) : term;
}

double schwefel_slope(double x) {
  const double root = std::sqrt(std::abs(x));
  return -std::sin(root) - root * std::cos(root) / 2;
}

}  // namespace

const std::vector<Landscape>& standard_landscapes() {
  static const std::vector<Landscape> landscapes{
      separable(
          "sphere", 5.12, [](double x) { return x * x; }, [](double x) { return 2 * x; }),
      {"rosenbrock", {-5, 10}, rosenbrock, rosenbrock_gradient},
      separable(
          "rastrigin", 5.12, [](double x) { return x * x - 10 * cos_of_turns(x) + 10; },
          [](double x) { return 2 * x + 10 * tau * std::sin(tau * x); }),
      {"ackley", {-32.768, 32.768}, Ackley::value, Ackley::gradient},
      {"griewank", {-600, 600}, griewank, griewank_gradient},
      separable("schwefel", schwefel_bound, schwefel_term, schwefel_slope)};
  return landscapes;
}

}  // namespace strider
