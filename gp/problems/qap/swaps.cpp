#include "gp/problems/qap/swaps.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

namespace strider {
namespace {

using Matrix = SquareMatrix<std::int64_t>;

template <class T>
SquareMatrix<T> tabulate(int n, auto entry) {
  SquareMatrix<T> matrix(n);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) matrix[i][j] = static_cast<T>(entry(i, j));
  }
  return matrix;
}

/// `straight` times the matrix, and `turned` times its transpose.
template <class T>
SquareMatrix<T> blend(const Matrix& m, int straight, int turned) {
  return tabulate<T>(m.size(), [&](int i, int j) { return straight * m[i][j] + turned * m[j][i]; });
}

template <class T>
SquareMatrix<T> corners(const Matrix& m) {
  return tabulate<T>(m.size(), [&](int i, int j) { return m[i][i] + m[j][j] - m[i][j] - m[j][i]; });
}

bool is_symmetric(const Matrix& m) {
  for (int i = 0; i < m.size(); ++i) {
    for (int j = 0; j < i; ++j) {
      if (m[i][j] != m[j][i]) return false;
    }
  }
  return true;
}

/// Twins can trade their rows and columns without a change to the matrix.
std::vector<std::int32_t> first_twins(const Matrix& m) {
  // A hash of each row and column tells nearly all pairs apart in constant time.
  const auto term = [&](int i, int k) { return (Stream(k) / m[i][k] / m[k][i]).key(); };
  std::vector<std::uint64_t> hashes(m.size());
  for (int i = 0; i < m.size(); ++i) {
    for (int k = 0; k < m.size(); ++k) hashes[i] += k == i ? 0 : term(i, k);
  }
  const auto are_twins = [&](int i, int j) {
    if (m[i][i] != m[j][j] || hashes[i] - term(i, j) != hashes[j] - term(j, i)) return false;
    for (int k = 0; k < m.size(); ++k) {
      const int mirror = k == i ? j : k == j ? i : k;
      if (m[i][k] != m[j][mirror] || m[k][i] != m[mirror][j]) return false;
    }
    return true;
  };
  std::vector<std::int32_t> first(m.size());
  for (int i = 0; i < m.size(); ++i) {
    std::int32_t& j = first[i];
    while (j < i && (first[j] != j || !are_twins(i, j))) ++j;
  }
  return first;
}

bool any_twins(std::span<const std::int32_t> first) {
  for (int i = 0; i < std::ssize(first); ++i) {
    if (first[i] != i) return true;
  }
  return false;
}

struct Extent {
  double entry = 0;  ///< the largest magnitude
  double cross = 0;  ///< the largest sum of magnitudes in a row and its column
  bool has_negatives = false;

  explicit Extent(const Matrix& m) {
    for (int i = 0; i < m.size(); ++i) {
      double sum = 0;
      for (int j = 0; j < m.size(); ++j) {
        sum += static_cast<double>(std::abs(m[i][j]) + std::abs(m[j][i]));
        entry = std::max(entry, static_cast<double>(std::abs(m[i][j])));
        has_negatives = has_negatives || m[i][j] < 0;
      }
      cross = std::max(cross, sum);
    }
  }
};

}  // namespace

template <class T>
SwapTerms<T>::SwapTerms(const QapInstance& instance)
    : corner_a(corners<T>(instance.a)),
      corner_b(corners<T>(instance.b)),
      twin_a(first_twins(instance.a)),
      twin_b(first_twins(instance.b)),
      has_twins(any_twins(twin_a) || any_twins(twin_b)) {
  const auto& [a, b] = instance;
  if (is_symmetric(b)) {
    layers.push_back({blend<T>(a, 1, 1), blend<T>(b, 1, 0)});
  } else if (is_symmetric(a)) {
    layers.push_back({blend<T>(a, 1, 0), blend<T>(b, 1, 1)});
  } else {
    layers.push_back({blend<T>(a, 1, 0), blend<T>(b, 1, 0)});
    layers.push_back({blend<T>(a, 0, 1), blend<T>(b, 0, 1)});
  }
}

AnySwapTerms swap_terms(const QapInstance& instance) {
  const Extent a(instance.a);
  const Extent b(instance.b);
  // A change is two differences of sums, a corner term and, while it waits for a refresh, a term
  // for each layer. Signs can double each factor's range. Those terms meet `pointless` too.
  const double sum = std::min(a.cross * b.entry, b.cross * a.entry);
  const double bound = (2 * sum + 12 * a.entry * b.entry + 4 * (a.entry + b.entry)) *
                       (a.has_negatives || b.has_negatives ? 4 : 1);
  if (bound < 0x1p31 && 32 * a.entry * b.entry < 0x1p30) return SwapTerms<std::int32_t>(instance);
  return SwapTerms<double>(instance);
}

template <class T>
SwapTable<T>::SwapTable(const SwapTerms<T>& terms, std::vector<std::int32_t> places)
    : terms_(&terms),
      p_(std::move(places)),
      sums_(terms.corner_a.size()),
      changes_(sums_.size()),
      lowest_(sums_.stride(), std::numeric_limits<T>::max()),
      line_(sums_.stride()),
      by_location_(terms.layers.size(), {line_, line_}),
      by_facility_(by_location_) {
  for (const auto& [f, g] : terms.layers) add_all_products<T>(sums_, f, g, p_);
}

template <class T>
void SwapTable<T>::apply(Swap swap) {
  const auto [r, s] = swap;
  const std::size_t n = sums_.stride();
  for (std::size_t layer = 0; const auto& [f, g] : terms_->layers) {
    Factors<T>& factors = by_location_[layer++];
    std::transform(f[s], f[s] + n, f[r], factors.a.begin(), std::minus());
    std::transform(g[p_[r]], g[p_[r]] + n, g[p_[s]], factors.b.begin(), std::minus());
    add_product(sums_, factors);
  }
  std::swap(p_[r], p_[s]);
  last_ = swap;
  ++unseen_;
}

/// Sets the swaps of r to their change, less what update_changes is about to add.
template <class T>
void SwapTable<T>::rescore(std::int32_t r) {
  const std::int32_t n = changes_.size();
  T* const line = line_.data();
  for (std::int32_t j = 0; j < n; ++j) line[j] = change({r, j});
  for (std::int32_t j = 0; terms_->has_twins && j < n; ++j) {
    if (terms_->twin_a[j] == terms_->twin_a[r] || terms_->twin_b[p_[j]] == terms_->twin_b[p_[r]])
      line[j] = pointless;
  }
  for (const Factors<T>& factors : by_facility_) subtract_term(line, factors, r);
  std::copy_n(line, r, changes_[r]);
  for (std::int32_t j = r + 1; j < n; ++j) changes_[j][r] = line[j];
}

template <class T>
void SwapTable<T>::refresh() {
  if (std::exchange(unseen_, 0) != 1) {
    for (std::int32_t r = 0; r < changes_.size(); ++r) rescore(r);
  } else {
    // Taillard's update serves the swaps that share no facility with the last one.
    for (std::size_t layer = 0; const auto& [a, b] : by_location_) {
      Factors<T>& factors = by_facility_[layer++];
      factors.a = a;
      for (std::size_t i = 0; i < p_.size(); ++i) factors.b[i] = -b[p_[i]];
    }
    rescore(last_.r);
    rescore(last_.s);
  }
  update_changes<T>(changes_, by_facility_, lowest_.data());
}

template struct SwapTerms<std::int32_t>;
template struct SwapTerms<double>;
template class SwapTable<std::int32_t>;
template class SwapTable<double>;

}  // namespace strider
