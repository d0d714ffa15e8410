#include "gp/problems/regress/fitter.hpp"

#include <limits>
#include <numeric>

#include "gp/core/statistics.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/regress/curve_fit.hpp"
#include "gp/problems/regress/language.hpp"
#include "gp/problems/regress/terms.hpp"
#include "gp/search/gauss_newton.hpp"
#include "gp/tree/pruner.hpp"

namespace strider::regress {
namespace {

/// Enough rows to tell a weak term or to aim a step.
constexpr std::size_t few_rows = 1024;

/// Rows in random order, so that the first few are a fair sample. Moments are measured from the
/// very first, so that is the one nearest to the middle of the data.
Observations sample_of(const Observations& training, std::size_t most_rows) {
  std::vector<std::int64_t> order(training.size());
  std::iota(order.begin(), order.end(), 0);
  Rng().shuffle(order);
  order.resize(std::min(order.size(), most_rows));
  const Observations sample = training.subset(order);
  std::vector<double> distances(order.size());
  for (std::size_t column = 0; column < sample.width; ++column) {
    const std::vector<double> values = sample.column(column);
    const double middle = mean(values);
    const double variance = variance_of(values);
    for (std::size_t i = 0; i < values.size() && variance > 0; ++i)
      distances[i] += (values[i] - middle) * (values[i] - middle) / variance;
  }
  std::swap(order[0], order[std::ranges::min_element(distances) - distances.begin()]);
  return training.subset(order);
}

/// Floats cannot tell apart values with a large offset, such as dates, and overflow on products of
/// very large or small ones.
bool suits_floats(const Observations& rows) {
  for (std::size_t column = 0; column < rows.width; ++column) {
    const auto [low, high] = std::ranges::minmax(rows.column(column));
    const double magnitude = Interval{low, high}.magnitude();
    if (low < high && (magnitude > 1e7 || magnitude < 1e-7 || high - low < 1e-2 * magnitude))
      return false;
  }
  return true;
}

using Knob = Fitter::Fit::Knob;

/// A whole exponent stays whole, since its base may be negative, and a term's numerator is its
/// weight.
bool is_fixed(const Tree& term, std::size_t constant) {
  for (std::size_t at = 0; at < constant; ++at) {
    if (term[at].primitive == Symbol::power && at + 1 + term[at + 1].size == constant)
      return whole_exponent(subtree(term, at)) != 0;
  }
  return constant == 1 && term[0].primitive == Symbol::divide;
}

/// The terms, followed for each knob by the difference that turning it makes to its term.
Forest with_slopes(const Forest& terms, bool doubles, std::vector<Knob>& knobs) {
  constexpr std::size_t most_knobs = 32;
  Forest columns = terms;
  knobs.clear();
  for (std::size_t term = 0; term < terms.size(); ++term) {
    for (std::size_t node = 0; node < terms[term].size() && knobs.size() < most_knobs; ++node) {
      const auto [symbol, size, value] = terms[term][node];
      if (symbol != Symbol::constant || is_fixed(terms[term], node)) continue;
      const double probe = (doubles ? 1e-5 : 2e-3) * (value == 0 ? 1 : std::abs(value));
      Tree& slope = columns.emplace_back(make_tree(Symbol::subtract, {terms[term], terms[term]}));
      slope[1 + node].value += probe / 2;
      slope[1 + terms[term].size() + node].value -= probe / 2;
      knobs.push_back({term, node, probe});
    }
  }
  return columns;
}

/// A formula with nearly as many constants as there are rows fits anything. This factor on its
/// error is twice the correction that Akaike's criterion gets for small samples.
double charge_for_few_rows(const Forest& terms, double rows) {
  double constants = 1;
  for (const Tree& term : terms)
    constants +=
        1 + static_cast<double>(std::ranges::count(term, Symbol::constant, &Node::primitive));
  if (constants <= std::max(2.0, rows / 10)) return 1;
  if (constants + 1 >= rows) return std::numeric_limits<double>::infinity();
  return std::exp(4 * constants * (constants + 1) / (rows - constants - 1) / rows);
}

}  // namespace

double mean_squared_error(std::span<const double> predicted, std::span<const double> targets,
                          std::span<const double> weights) {
  double sum = 0;
  for (std::size_t i = 0; i < targets.size(); ++i)
    sum += (weights.empty() ? 1 : weights[i]) * (predicted[i] - targets[i]) *
           (predicted[i] - targets[i]);
  return sum / static_cast<double>(targets.size());
}

double variance_of(std::span<const double> targets, std::span<const double> weights) {
  const double middle =
      weights.empty() ? mean(targets)
                      : std::inner_product(targets.begin(), targets.end(), weights.begin(), 0.0) /
                            static_cast<double>(targets.size());
  return mean_squared_error(std::vector(targets.size(), middle), targets, weights);
}

FitSettings FitSettings::read(Options& options) {
  return {
      options.integer<std::size_t>("search_rows", 16'384, {16, 10'000'000},
                                   "most training rows that the search uses"),
      options.flag("poles", false, "allow formulas that are undefined somewhere between the rows"),
      options.real("margin", 0.1, {0, 100},
                   "how far beyond the inputs' ranges a formula must be defined, as a share"),
      options.real("caution", 0.5, {0, 1000},
                   "weight of the charge on terms that swing far more than the target")};
}

Fitter::Fitter(const Observations& training, const FitSettings& settings)
    : settings_(settings),
      domain_(training, settings.margin),
      sample_(sample_of(training, settings.search_rows)),
      targets_(sample_.targets()),
      variance_(variance_of(targets_, sample_.weights)),
      doubles_(sample_),
      rows_(std::make_shared<FitRows>(sample_)) {
  if (suits_floats(sample_)) floats_.emplace(sample_);
  const auto [low, high] = std::ranges::minmax(targets_);
  if (!sample_.weights.empty() || std::max(high / low, low / high) < 2 || low == 0 || high == 0)
    return;
  Observations weighted = sample_;
  weighted.weights = relative_weights();
  relative_.emplace(weighted);
}

/// Their geometric mean is 1, which makes the two kinds of error comparable, as in Box and Cox.
std::vector<double> Fitter::relative_weights() const {
  const double usual = std::exp(rows_->targets.abs().log().mean());
  std::vector<double> weights = targets_;
  for (double& weight : weights) weight = std::pow(usual / weight, 2);
  return weights;
}

double Fitter::relative_error(const Forest& terms, double absolute) const {
  constexpr double close = 0.01;  // of the target's variance
  if (!relative_ || absolute > close * variance_) return std::numeric_limits<double>::infinity();
  thread_local Moments moments;
  thread_local LeastSquares fit;
  relative_->measure(terms, sample_.size(), moments);
  fit.solve(moments, std::numeric_limits<double>::epsilon());
  return fit.error() * moments.rows / static_cast<double>(sample_.size());
}

bool Fitter::has_relative_noise(const Forest& terms) const {
  const double absolute = solve(terms, {sample_.size(), true}).error();
  return absolute > perfect_error() && relative_error(terms, absolute) < absolute;
}

bool Fitter::allows(TreeView term) const {
  return settings_.allows_poles || domain_.range_of(term).is_finite();
}

const LeastSquares& Fitter::solve(const Forest& terms, Effort effort) const {
  thread_local Moments moments;
  thread_local LeastSquares fit;
  if (effort.doubles) {
    doubles_.measure(terms, effort.rows, moments);
  } else {
    floats_->measure(terms, effort.rows, moments);
  }
  fit.solve(moments, effort.doubles ? std::numeric_limits<double>::epsilon()
                                    : std::numeric_limits<float>::epsilon());
  constexpr double too_close_for_moments = 1e-12;  // of the target's variance
  if (effort.doubles && fit.error() < too_close_for_moments * variance_)
    fit.correct_error(error_as_written(weighted_sum(terms, fit.weights(), fit.intercept())));
  return fit;
}

const LeastSquares& Fitter::solve_as_needed(const Forest& terms, Effort& effort) const {
  constexpr double too_close_for_floats = 1e-4;  // of the target's variance
  if (floats_ && !effort.doubles) {
    const LeastSquares& fit = solve(terms, effort);
    if (fit.error() > too_close_for_floats * variance_) return fit;
  }
  effort.doubles = true;
  return solve(terms, effort);
}

double Fitter::error(const Forest& terms) const {
  const auto rows = static_cast<double>(sample_.size());
  const double charge = charge_for_few_rows(terms, rows);
  if (!std::isfinite(charge)) return charge;
  Effort effort{sample_.size(), false};
  const LeastSquares& fit = solve_as_needed(terms, effort);
  if (fit.error() <= perfect_error()) return perfect_error();
  double swings = 0;
  double unlikely = 0;  // in chi-squared
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const double swing = fit.weights()[i] * domain_.range_of(terms[i]).width();
    if (std::isfinite(swing)) swings += swing * swing;
    if (!std::isfinite(swing) && !settings_.allows_poles) unlikely += 30;
    for (const Node& node : terms[i]) unlikely += is_simple(node.value) ? 0 : 6;
  }
  // A law may well swing wildly, and a fit that leaves under a hundredth of the variance may be
  // one.
  const double doubt = std::clamp(100 * fit.error() / variance_ - 0.2, 0.0, 1.0);
  const double error = std::min(fit.error(), relative_error(terms, fit.error()));
  return error * charge *
         (1 + (settings_.caution * doubt * swings / variance_ + (1 - doubt) * unlikely) / rows);
}

double Fitter::unexplained(const Forest& terms) const {
  return solve(terms, {Blocks<float>::block_rows, !floats_}).error() / variance_;
}

Tree Fitter::weighted(const Forest& terms) const {
  const LeastSquares& fit = solve(terms, {few_rows, true});
  const bool negligible = std::abs(fit.intercept()) < 1e-9 * std::sqrt(variance_);
  return weighted_sum(terms, fit.weights(), negligible ? 0 : fit.intercept());
}

Tree Fitter::without_intercept(const Forest& terms) const {
  Effort effort{few_rows, false};
  return weighted_sum(terms, solve_as_needed(terms, effort).weights(), 0);
}

void Fitter::drop_weakest(Forest& terms) const {
  Effort effort{few_rows, false};
  terms.erase(terms.begin() + solve_as_needed(terms, effort).weakest());
}

Fitter::Fit Fitter::fit(Forest& terms) const { return {*this, terms, {few_rows, false}}; }

bool Fitter::Fit::aim() {
  const Forest columns = with_slopes(terms_, effort_.doubles || !fitter_.floats_, knobs_);
  if (knobs_.empty()) return false;
  if (!fit_) fit_ = fitter_.solve_as_needed(terms_, effort_);
  if (!std::isfinite(error()) || error() < 1e-6 * fitter_.perfect_error()) return false;
  joint_ = fitter_.solve(columns, effort_).weights();
  return true;
}

double Fitter::Fit::error_after(double length) {
  trial_ = terms_;
  for (std::size_t i = terms_.size(); const auto& [term, node, probe] : knobs_) {
    const double step = length * probe * joint_[i++] / fit_->weights()[term];
    if (std::isfinite(step)) trial_[term][node].value += step;
  }
  if (!std::ranges::all_of(trial_, [&](const Tree& term) { return fitter_.allows(term); }))
    return std::numeric_limits<double>::infinity();
  tried_ = &fitter_.solve_as_needed(trial_, effort_);
  return tried_->error();
}

void Fitter::Fit::accept() {
  fit_ = *tried_;
  terms_.swap(trial_);
}

/// For finishing a formula, which is no part of a search and so is not counted.
void Fitter::tune(Forest& terms, Effort effort, int steps) const {
  Fit fit(*this, terms, effort);
  gauss_newton(fit, steps, [] {});
}

double Fitter::error_as_written(const Tree& formula) const {
  std::vector<double> predicted(targets_.size());
  doubles_.predict(formula, predicted);
  return mean_squared_error(predicted, targets_, sample_.weights);
}

/// A perfect fit ends the search at once, before smaller ones have had their turn.
Forest Fitter::pruned(const Forest& terms, const PrimitiveSet& language) const {
  const Effort effort{few_rows, true};
  const auto retuned = [&](const Tree& sum) {
    Forest parts = terms_of(sum, language);
    tune(parts, effort, 2);
    return parts;
  };
  const auto is_perfect = [&](const Tree& sum) {
    return allows(sum) && solve(retuned(sum), effort).error() <= perfect_error();
  };
  const Tree sum = weighted_sum(terms, std::vector(terms.size(), 1.0), 0);
  return retuned(prune(sum, language, is_perfect));
}

Tree Fitter::finished(Forest terms, const PrimitiveSet& language) const {
  const Effort all{sample_.size(), true};
  tune(terms, all, sample_.size() <= few_rows ? 3 : 1);
  if (solve(terms, all).error() <= perfect_error()) terms = pruned(terms, language);
  const LeastSquares fit = solve(terms, all);
  const bool is_exact = fit.error() < 1e-9 * variance_;
  Tree full = weighted_sum(terms, fit.weights(), fit.intercept());
  // An exact law is worth a little of the error that the file's own rounding leaves.
  const double allowed =
      std::max(error_as_written(full) * (is_exact ? 1.5 : 1 + 1e-5), perfect_error());
  for (const int digits : {4, 6, 8, 10, 12}) {
    Forest short_terms = terms;
    for (Tree& term : short_terms) {
      for (Node& node : term) node.value = to_digits(node.value, digits);
      if (is_exact) term = tidy(term, language);
    }
    std::vector<double> weights = fit.weights();
    for (double& weight : weights) weight = to_digits(weight, digits);
    const bool negligible =
        std::abs(fit.intercept()) < std::pow(10, -digits) * std::sqrt(variance_);
    Tree shorter =
        weighted_sum(short_terms, weights, negligible ? 0 : to_digits(fit.intercept(), digits));
    if (error_as_written(shorter) <= allowed) return shorter;
  }
  return full;
}

}  // namespace strider::regress
