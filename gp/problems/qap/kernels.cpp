#include "gp/problems/qap/kernels.hpp"

#include <limits>

// clang-format off
#include "gp/core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gp/problems/qap/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace strider::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
void add_outer_product(SquareMatrix<T>& matrix, const Factors<T>& factors) {
  const hn::CappedTag<T, SquareMatrix<T>::padding> d;
  const std::size_t n = matrix.size();
  const std::size_t stride = matrix.stride();
  const T* const a = factors.a.data();
  const T* const b = factors.b.data();
  T* row = matrix[0];
  for (std::size_t i = 0; i < n; ++i, row += stride) {
    const auto factor = hn::Set(d, a[i]);
    for (std::size_t j = 0; j < n; j += hn::Lanes(d))
      hn::Store(hn::Load(d, row + j) + factor * hn::Load(d, b + j), d, row + j);
  }
}

/// Four rows at a time stay in registers, for as many k as keep their part of g in the cache. Past
/// the last row, that row stands in, and gets the same sum again.
template <class T>
void add_matrix_product(SquareMatrix<T>& matrix, const SquareMatrix<T>& f, const SquareMatrix<T>& g,
                        std::span<const std::int32_t> p) {
  constexpr std::size_t depth = 32;
  const hn::CappedTag<T, SquareMatrix<T>::padding> d;
  const std::size_t n = matrix.size();
  for (std::size_t first = 0; first < n; first += depth) {
    for (std::size_t i = 0; i < n; i += 4) {
      const std::size_t i1 = std::min(i + 1, n - 1);
      const std::size_t i2 = std::min(i + 2, n - 1);
      const std::size_t i3 = std::min(i + 3, n - 1);
      for (std::size_t j = 0; j < n; j += hn::Lanes(d)) {
        auto sum0 = hn::Load(d, matrix[i] + j);
        auto sum1 = hn::Load(d, matrix[i1] + j);
        auto sum2 = hn::Load(d, matrix[i2] + j);
        auto sum3 = hn::Load(d, matrix[i3] + j);
        for (std::size_t k = first; k < std::min(n, first + depth); ++k) {
          const auto b = hn::Load(d, g[p[k]] + j);
          sum0 += hn::Set(d, f[k][i]) * b;
          sum1 += hn::Set(d, f[k][i1]) * b;
          sum2 += hn::Set(d, f[k][i2]) * b;
          sum3 += hn::Set(d, f[k][i3]) * b;
        }
        hn::Store(sum0, d, matrix[i] + j);
        hn::Store(sum1, d, matrix[i1] + j);
        hn::Store(sum2, d, matrix[i2] + j);
        hn::Store(sum3, d, matrix[i3] + j);
      }
    }
  }
}

template <class T>
void subtract_line(T* line, const Factors<T>& factors, std::int32_t r) {
  const hn::CappedTag<T, SquareMatrix<T>::padding> d;
  const auto a = hn::Set(d, factors.a[r]);
  const auto b = hn::Set(d, factors.b[r]);
  for (std::size_t j = 0, n = factors.a.size(); j < n; j += hn::Lanes(d)) {
    const auto term = (a - hn::Load(d, &factors.a[j])) * (b - hn::Load(d, &factors.b[j]));
    hn::Store(hn::Load(d, line + j) - term, d, line + j);
  }
}

template <class T>
std::pair<std::int32_t, T> extract_least(std::span<T> values) {
  const hn::CappedTag<T, SquareMatrix<T>::padding> d;
  auto least = hn::Set(d, std::numeric_limits<T>::max());
  for (std::size_t j = 0; j < values.size(); j += hn::Lanes(d))
    least = hn::Min(least, hn::Load(d, &values[j]));
  least = hn::MinOfLanes(d, least);
  std::size_t j = 0;
  while (hn::AllFalse(d, hn::Load(d, &values[j]) == least)) j += hn::Lanes(d);
  j += hn::FindFirstTrue(d, hn::Load(d, &values[j]) == least);
  values[j] = std::numeric_limits<T>::max();
  return {static_cast<std::int32_t>(j), hn::GetLane(least)};
}

template <class T, int Layers>
void update_columns(SquareMatrix<T>& changes, std::span<const Factors<T>> layers, T* lowest) {
  const hn::CappedTag<T, SquareMatrix<T>::padding> d;
  const std::size_t n = changes.size();
  const std::size_t stride = changes.stride();
  const T* const a = layers.front().a.data();
  const T* const b = layers.front().b.data();
  const T* const a2 = layers.back().a.data();
  const T* const b2 = layers.back().b.data();
  for (std::size_t j = 0; j < n; j += hn::Lanes(d)) {
    const auto a_j = hn::Load(d, a + j);
    const auto b_j = hn::Load(d, b + j);
    const auto a2_j = hn::Load(d, a2 + j);
    const auto b2_j = hn::Load(d, b2 + j);
    const auto term = [&](std::size_t i) HWY_ATTR {
      const auto first = (hn::Set(d, a[i]) - a_j) * (hn::Set(d, b[i]) - b_j);
      if constexpr (Layers == 1) return first;
      return first + (hn::Set(d, a2[i]) - a2_j) * (hn::Set(d, b2[i]) - b2_j);
    };
    auto least = hn::Set(d, std::numeric_limits<T>::max());
    T* cell = changes[j] + j;
    std::size_t i = j + 1;
    for (; i < std::min(n, j + hn::Lanes(d)); ++i) {
      cell += stride;
      const auto below = hn::FirstN(d, i - j);
      const auto change = hn::Load(d, cell) + hn::IfThenElseZero(below, term(i));
      hn::Store(change, d, cell);
      least = hn::IfThenElse(below, hn::Min(least, change), least);
    }
    for (; i < n; ++i) {
      cell += stride;
      const auto change = hn::Load(d, cell) + term(i);
      hn::Store(change, d, cell);
      least = hn::Min(least, change);
    }
    hn::Store(least, d, lowest + j);
  }
}

template <class T>
void update_layers(SquareMatrix<T>& changes, std::span<const Factors<T>> layers, T* lowest) {
  (layers.size() == 1 ? update_columns<T, 1> : update_columns<T, 2>)(changes, layers, lowest);
}

}  // namespace strider::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strider {

template <class T>
void add_product(SquareMatrix<T>& matrix, const Factors<T>& factors) {
  STRIDER_WIDEST(add_outer_product<T>)(matrix, factors);
}

template <class T>
void add_all_products(SquareMatrix<T>& matrix, const SquareMatrix<T>& f, const SquareMatrix<T>& g,
                      std::span<const std::int32_t> p) {
  STRIDER_WIDEST(add_matrix_product<T>)(matrix, f, g, p);
}

template <class T>
void update_changes(SquareMatrix<T>& changes, std::span<const Factors<T>> layers, T* lowest) {
  STRIDER_WIDEST(update_layers<T>)(changes, layers, lowest);
}

template <class T>
void subtract_term(T* line, const Factors<T>& factors, std::int32_t r) {
  STRIDER_WIDEST(subtract_line<T>)(line, factors, r);
}

template <class T>
std::pair<std::int32_t, T> take_least(std::span<T> values) {
  return STRIDER_WIDEST(extract_least<T>)(values);
}

template void subtract_term(std::int32_t*, const Factors<std::int32_t>&, std::int32_t);
template void subtract_term(double*, const Factors<double>&, std::int32_t);
template std::pair<std::int32_t, std::int32_t> take_least(std::span<std::int32_t>);
template std::pair<std::int32_t, double> take_least(std::span<double>);
template void add_product(SquareMatrix<std::int32_t>&, const Factors<std::int32_t>&);
template void add_product(SquareMatrix<double>&, const Factors<double>&);
template void add_all_products(SquareMatrix<std::int32_t>&, const SquareMatrix<std::int32_t>&,
                               const SquareMatrix<std::int32_t>&, std::span<const std::int32_t>);
template void add_all_products(SquareMatrix<double>&, const SquareMatrix<double>&,
                               const SquareMatrix<double>&, std::span<const std::int32_t>);
template void update_changes(SquareMatrix<std::int32_t>&, std::span<const Factors<std::int32_t>>,
                             std::int32_t*);
template void update_changes(SquareMatrix<double>&, std::span<const Factors<double>>, double*);

}  // namespace strider
#endif
