#pragma once

#include <concepts>

namespace strider {

/// A solution whose cost is a sum of squares, while its constants are tuned. aim() works out the
/// Gauss-Newton step, or returns false if there is nothing to gain. error_after(length) tries that
/// share of the step, and accept() keeps the one last tried.
template <class F>
concept LeastSquaresFit = requires(F fit) {
  { fit.aim() } -> std::same_as<bool>;
  { fit.error() } -> std::same_as<double>;
  { fit.error_after(1.0) } -> std::same_as<double>;
  fit.accept();
};

/// Damped Gauss-Newton. A step that halves the error comes on top of `steps`. `count` is called
/// for each evaluation.
void gauss_newton(LeastSquaresFit auto& fit, int steps, const auto& count) {
  while (steps > 0 && fit.aim()) {
    count();
    const double before = fit.error();
    for (int divisor = 1; divisor <= 64 && fit.error() == before; divisor *= 4) {
      count();
      if (fit.error_after(1.0 / divisor) < before) fit.accept();
    }
    if (fit.error() > 0.9999 * before) return;
    if (fit.error() > before / 2) --steps;
  }
}

}  // namespace strider
