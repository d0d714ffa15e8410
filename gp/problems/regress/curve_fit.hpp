#pragma once

#include <Eigen/Core>

#include "gp/problems/regress/dataset.hpp"
#include "gp/tree/tree.hpp"

namespace strider::regress {

/// Rows as a CurveFit needs them.
struct FitRows {
  explicit FitRows(const Observations& rows);

  /// So many from `first` on.
  [[nodiscard]] FitRows part(Eigen::Index first, Eigen::Index count) const;

  Eigen::MatrixXd inputs;
  Eigen::ArrayXd targets;
  Eigen::ArrayXd root_weights;
  std::vector<std::size_t> positive;  ///< the inputs that are above 0 in every row, and vary
  Eigen::MatrixXd logs;               ///< of those, less their means
  Eigen::VectorXd mean_logs;

 private:
  FitRows() = default;
};

/// Fits all the constants of a formula at once, by Levenberg and Marquardt's method.
///
/// Leaves beyond the table's inputs stand for *monomials*: products of powers of all the positive
/// inputs, whose exponents are fitted too.
class CurveFit {
 public:
  /// The constants that stay as they are, besides exponents that are whole or halves.
  enum class Fixed : std::uint8_t { ones, simple };

  /// `exponents` has a column for each monomial. `rows` must outlive this.
  CurveFit(Tree formula, const FitRows& rows, const Eigen::MatrixXd& exponents = {},
           Fixed fixed = Fixed::ones);

  /// The root mean square of the formula's values.
  [[nodiscard]] double typical_value() const { return std::sqrt(values_.col(0).square().mean()); }

  /// The weighted mean of the squared errors; infinite if the formula is undefined on a row.
  [[nodiscard]] double error() const { return error_; }

  /// Fits only the weights of the outermost sum, which must each be the first factor of a term.
  void weigh_terms();

  /// At most so many steps; fewer when they gain less than this share of the error.
  void refine(int steps, double least_gain = 1e-3);

  /// Makes every exponent of a monomial whole or a half, one by one, with the rest making up for
  /// it.
  void round_exponents();

  /// Gives constants simple values, such as 0, 1/2 or 2 pi, where the rows cannot tell the
  /// difference. Errors below `least_error` count as that.
  void snap(double least_error);

  /// With its monomials written out.
  [[nodiscard]] Tree formula() const;

 private:
  struct Slopes;

  /// Sets values_ and error_.
  void evaluate();
  [[nodiscard]] Slopes slopes();
  [[nodiscard]] double& parameter(std::size_t index);
  [[nodiscard]] bool is_exponent(std::size_t index) const;

  const FitRows& rows_;
  Tree tree_;
  Eigen::MatrixXd exponents_;
  std::vector<std::size_t> free_;  ///< places in tree_, and beyond its end in exponents_
  Eigen::ArrayXXd values_;         ///< a column for each node
  double error_ = 0;
};

/// Whether a constant is one of those that CurveFit::snap() gives.
bool is_simple(double constant);

}  // namespace strider::regress
