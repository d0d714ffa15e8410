#pragma once

// What a swap changes. With e = unit(r) - unit(s), and B in the order of the permutation p, a swap
// of r and s changes the cost by
//
//   (e'Ae)(e'Be) - (A'e).(B'e) - (Ae).(Be)
//
// Each dot product is a layer (F, G); if either matrix is symmetric, the two merge into one. With
// the table N[i][l] = sum over layers and k of F[k][i] * G[p[k]][l], the dot products are four of
// its entries, and a swap adds one outer product for each layer to it.

#include <variant>

#include "gp/problems/qap/kernels.hpp"

namespace strider {

struct Swap {
  std::int32_t r;
  std::int32_t s;
};

/// An instance in the form that scores swaps, in numbers of the type T.
template <class T>
struct SwapTerms {
  struct Layer {
    SquareMatrix<T> f;
    SquareMatrix<T> g;
  };

  std::vector<Layer> layers;
  SquareMatrix<T> corner_a;  ///< e'Ae for each pair
  SquareMatrix<T> corner_b;

  /// The first twin of each facility and of each location. A swap of twins never changes the cost,
  /// so a tabu search would make such swaps for ever in place of a climb.
  std::vector<std::int32_t> twin_a;
  std::vector<std::int32_t> twin_b;
  bool has_twins;

  explicit SwapTerms(const QapInstance& instance);
};

using AnySwapTerms = std::variant<SwapTerms<std::int32_t>, SwapTerms<double>>;

/// In 32 bits, of which a vector holds twice as many, if no sum can pass them.
AnySwapTerms swap_terms(const QapInstance& instance);

/// A permutation, and the change of cost that each swap would bring.
template <class T>
class SwapTable {
 public:
  SwapTable(const SwapTerms<T>& terms, std::vector<std::int32_t> places);

  [[nodiscard]] const std::vector<std::int32_t>& places() const { return p_; }

  [[nodiscard]] T change(Swap swap) const {
    const auto [r, s] = swap;
    return terms_->corner_a[r][s] * terms_->corner_b[p_[r]][p_[s]] +
           (sums_[r][p_[s]] - sums_[r][p_[r]]) + (sums_[s][p_[r]] - sums_[s][p_[s]]);
  }

  void apply(Swap swap);

  /// Calls visit(swap, cost + change) for the swaps where that is at most `bound`, which may fall.
  /// Swaps of twins are left out.
  void scan(double cost, const double& bound, auto&& visit) {
    refresh();
    const std::int32_t n = changes_.size();
    const auto scan_column = [&](std::int32_t s) {
      const std::size_t stride = changes_.stride();
      const T* change = changes_[s] + s;
      for (std::int32_t r = s + 1; r < n; ++r) {
        const double after = cost + *(change += stride);
        if (after <= bound && *change != pointless) visit(Swap{r, s}, after);
      }
    };
    // The columns come cheapest first, so the bound soon rules out all that are left.
    for (std::int32_t turn = 1; turn < n; ++turn) {
      const auto [column, least] = take_least<T>(lowest_);
      if (cost + least > bound) return;
      scan_column(column);
    }
  }

 private:
  /// Stands for the change in a swap of twins. Updates add nothing to those.
  static constexpr T pointless = static_cast<T>(std::is_integral_v<T> ? 0x1p30 : 0x1p52);

  /// Brings changes_ and lowest_ up to date. Engines that never scan never pay for it.
  void refresh();
  void rescore(std::int32_t r);

  const SwapTerms<T>* terms_;
  std::vector<std::int32_t> p_;
  SquareMatrix<T> sums_;     ///< N
  SquareMatrix<T> changes_;  ///< below the diagonal
  AlignedVector<T> lowest_;  ///< of each column of changes_; a scan uses them up
  AlignedVector<T> line_;    ///< kept only for its memory

  std::uint64_t unseen_ = 2;  ///< swaps made since the last refresh; only one can be caught up on
  Swap last_{};
  std::vector<Factors<T>> by_location_;  ///< of the last swap, for each layer
  std::vector<Factors<T>> by_facility_;
};

}  // namespace strider
