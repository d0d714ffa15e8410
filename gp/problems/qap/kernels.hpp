#pragma once

// The loops of a SwapTable that run in vectors. T is std::int32_t or double, and
// holds whole numbers only, so the width of a vector changes no result.

#include "gp/problems/qap/instance.hpp"

namespace strider {

/// The two vectors of an outer product, each as long as a matrix's stride.
template <class T>
struct Factors {
  AlignedVector<T> a;
  AlignedVector<T> b;
};

/// matrix[i][j] += a[i] * b[j]
template <class T>
void add_product(SquareMatrix<T>& matrix, const Factors<T>& factors);

/// matrix[i][j] += f[k][i] * g[p[k]][j], for each k
template <class T>
void add_all_products(SquareMatrix<T>& matrix, const SquareMatrix<T>& f, const SquareMatrix<T>& g,
                      std::span<const std::int32_t> p);

/// line[j] -= (a[r] - a[j]) * (b[r] - b[j])
template <class T>
void subtract_term(T* line, const Factors<T>& factors, std::int32_t r);

/// The first place of the least value, and that value, which it replaces by the highest of T.
template <class T>
std::pair<std::int32_t, T> take_least(std::span<T> values);

/// For each i > j, adds (a[i] - a[j]) * (b[i] - b[j]) of one or two layers to changes[i][j], and
/// sets lowest[j] to the least of column j. Entries on and above the diagonal stay as they are.
template <class T>
void update_changes(SquareMatrix<T>& changes, std::span<const Factors<T>> layers, T* lowest);

}  // namespace strider
