#pragma once

#include <memory>
#include <optional>

#include "gp/problems/regress/intervals.hpp"
#include "gp/problems/regress/least_squares.hpp"

namespace strider::regress {

struct FitRows;

struct FitSettings {
  std::size_t search_rows;
  bool allows_poles;
  double margin;
  double caution;

  static FitSettings read(Options& options);
};

/// Fits weights and constants to the training rows, and is given no others. It works in floats, and
/// in doubles where the data or a close fit needs them. It may be shared between threads.
class Fitter {
 public:
  Fitter(const Observations& training, const FitSettings& settings);

  [[nodiscard]] const Domain& domain() const { return domain_; }
  [[nodiscard]] const FitSettings& settings() const { return settings_; }
  [[nodiscard]] const Observations& sample() const { return sample_; }  ///< in random order
  [[nodiscard]] const FitRows& rows() const { return *rows_; }
  [[nodiscard]] double target_variance() const { return variance_; }

  /// A fit this close cannot be told from a perfect one.
  [[nodiscard]] double perfect_error() const {
    return 1e-22 * variance_ + 1e-30 * targets_[0] * targets_[0];
  }

  /// Whether a term is defined on the whole domain, or need not be.
  [[nodiscard]] bool allows(TreeView term) const;

  /// The mean squared error of the best weighted sum of the terms, raised where a term swings far
  /// more over the domain than the target does. Such a term fits a few rows at the edge, or cancels
  /// another, and is wild on new rows. It is also raised where the rows are few for so many
  /// constants.
  [[nodiscard]] double error(const Forest& terms) const;

  /// Whether what these terms leave unexplained is small, and grows with the target. The error is
  /// then the one that noise of a constant size would need to be as likely.
  [[nodiscard]] bool has_relative_noise(const Forest& terms) const;

  /// The rows' weights under such noise.
  [[nodiscard]] std::vector<double> relative_weights() const;

  /// The share of the target's variance that the terms leave, as a few rows show it.
  [[nodiscard]] double unexplained(const Forest& terms) const;

  /// The terms with their weights.
  [[nodiscard]] Tree weighted(const Forest& terms) const;
  [[nodiscard]] Tree without_intercept(const Forest& terms) const;

  /// Drops the term that helps least, as a few rows show it.
  void drop_weakest(Forest& terms) const;

  class Fit;

  /// Begins to fit the constants within the terms, on a few rows.
  [[nodiscard]] Fit fit(Forest& terms) const;

  /// The formula for the user: tuned on all the search's rows in doubles, without needless parts,
  /// and with constants no longer than they need to be.
  [[nodiscard]] Tree finished(Forest terms, const PrimitiveSet& language) const;

 private:
  /// Where and how exactly to fit.
  struct Effort {
    std::size_t rows;
    bool doubles;
  };

  /// The result belongs to the thread, and lasts until its next call.
  [[nodiscard]] const LeastSquares& solve(const Forest& terms, Effort effort) const;
  /// The same on these rows, in floats if they will do. `effort` then says what was needed.
  [[nodiscard]] const LeastSquares& solve_as_needed(const Forest& terms, Effort& effort) const;
  /// Infinite unless the targets have one sign, and `absolute`, the usual error, is small.
  [[nodiscard]] double relative_error(const Forest& terms, double absolute) const;
  void tune(Forest& terms, Effort effort, int steps) const;
  [[nodiscard]] Forest pruned(const Forest& terms, const PrimitiveSet& language) const;
  [[nodiscard]] double error_as_written(const Tree& formula) const;

  FitSettings settings_;
  Domain domain_;
  Observations sample_;
  std::vector<double> targets_;
  double variance_;
  std::optional<Blocks<float>> floats_;
  Blocks<double> doubles_;
  std::shared_ptr<const FitRows> rows_;
  std::optional<Blocks<double>> relative_;
};

/// A LeastSquaresFit of the constants within terms. A step is a fit of the terms together with
/// their slopes. The weights are then fitted afresh, which is variable projection.
class Fitter::Fit {
 public:
  Fit(const Fitter& fitter, Forest& terms, Effort effort)
      : fitter_(fitter), terms_(terms), effort_(effort) {}

  bool aim();
  [[nodiscard]] double error() const { return fit_->error(); }
  double error_after(double length);
  void accept();

  /// A constant within a term, and the small change by which its effect is measured.
  struct Knob {
    std::size_t term;
    std::size_t node;
    double probe;
  };

 private:
  const Fitter& fitter_;
  Forest& terms_;
  Effort effort_;
  std::optional<LeastSquares> fit_;
  std::vector<Knob> knobs_;
  std::vector<double> joint_;  ///< the weights of the terms, and then of the slopes
  Forest trial_;
  const LeastSquares* tried_ = nullptr;
};

/// The mean of the squares of the differences, times the weights if there are any.
double mean_squared_error(std::span<const double> predicted, std::span<const double> targets,
                          std::span<const double> weights);

/// The error of predicting the mean.
double variance_of(std::span<const double> targets, std::span<const double> weights = {});

}  // namespace strider::regress
