#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gp/core/aligned.hpp"
#include "gp/core/random.hpp"
#include "gp/core/source.hpp"

namespace strider {

/// A square matrix. Its rows are padded with zeros to whole vectors: an odd number of them, so
/// that a column spreads over the sets of the cache.
template <class T>
class SquareMatrix {
 public:
  static constexpr int padding = 16;

  explicit SquareMatrix(int n = 0)
      : n_(n), stride_((n + padding - 1) / padding * padding | padding), cells_(n * stride_) {}

  [[nodiscard]] int size() const { return n_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  T* operator[](std::size_t row) { return cells_.data() + row * stride_; }
  const T* operator[](std::size_t row) const { return cells_.data() + row * stride_; }

 private:
  int n_;
  std::size_t stride_;
  AlignedVector<T> cells_;
};

/// The two matrices of a QAPLIB file. Either may hold the flows, and the other the distances.
struct QapInstance {
  static constexpr int largest = 1024;

  SquareMatrix<std::int64_t> a;
  SquareMatrix<std::int64_t> b;

  /// Refuses an instance whose costs a double could not hold exactly.
  static QapInstance read(const Source& source);

  /// Facilities with sparse random flows, on a grid with Manhattan distances.
  static QapInstance random(int n, Rng rng);

  [[nodiscard]] int size() const { return a.size(); }

  /// The sum over all i and j of a[i][j] * b[p[i]][p[j]].
  [[nodiscard]] std::int64_t cost(std::span<const std::int32_t> p) const;
};

/// A QAPLIB solution, or a bare permutation; either may count from 0 or from 1.
std::vector<std::int32_t> read_assignment(const Source& source, const QapInstance& instance);

}  // namespace strider
