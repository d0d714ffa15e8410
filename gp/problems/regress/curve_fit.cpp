#include "gp/problems/regress/curve_fit.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "gp/problems/regress/language.hpp"
#include "gp/problems/regress/terms.hpp"
#include "gp/search/trial.hpp"

namespace strider::regress {
namespace {

/// A value that laws have, and the rise in chi-squared that it is worth.
struct SimpleValue {
  double value;
  double worth;
};

constexpr double pi = std::numbers::pi;
constexpr std::array<SimpleValue, 24> simple_values{{{0, 20},
                                                     {1, 14},
                                                     {2, 11},
                                                     {0.5, 11},
                                                     {3, 8},
                                                     {4, 8},
                                                     {0.25, 7},
                                                     {1.0 / 3, 7},
                                                     {1.5, 7},
                                                     {2.0 / 3, 5},
                                                     {0.75, 5},
                                                     {2.5, 5},
                                                     {5, 5},
                                                     {6, 5},
                                                     {8, 5},
                                                     {10, 5},
                                                     {0.1, 5},
                                                     {pi, 7},
                                                     {2 * pi, 8},
                                                     {pi / 2, 7},
                                                     {4 * pi, 6},
                                                     {1 / pi, 5},
                                                     {1 / (2 * pi), 7},
                                                     {1 / (4 * pi), 6}}};

}  // namespace

bool is_simple(double constant) {
  return std::ranges::contains(simple_values, std::abs(constant), &SimpleValue::value);
}

FitRows::FitRows(const Observations& rows) {
  const auto count = static_cast<Eigen::Index>(rows.size());
  const Eigen::Map<const Eigen::MatrixXd> cells(rows.cells.data(),
                                                static_cast<Eigen::Index>(rows.width), count);
  inputs = cells.topRows(cells.rows() - 1).transpose();
  targets = cells.bottomRows(1).transpose();
  root_weights = Eigen::ArrayXd::Ones(count);
  if (!rows.weights.empty()) root_weights = Eigen::ArrayXd::Map(rows.weights.data(), count).sqrt();
  for (Eigen::Index i = 0; i < inputs.cols(); ++i) {
    const double low = inputs.col(i).minCoeff();
    if (low > 0 && inputs.col(i).maxCoeff() > 1.1 * low) positive.push_back(i);
  }
  logs = inputs(Eigen::seqN(0, count), positive).array().log();
  mean_logs = logs.colwise().mean();
  logs.rowwise() -= mean_logs.transpose();
}

FitRows FitRows::part(Eigen::Index first, Eigen::Index count) const {
  FitRows some;
  some.inputs = inputs.middleRows(first, count);
  some.targets = targets.segment(first, count);
  some.root_weights = root_weights.segment(first, count);
  some.positive = positive;
  some.logs = logs.middleRows(first, count);
  some.mean_logs = mean_logs;
  return some;
}

/// The normal equations of the free parameters, each in a unit that gives it a slope of length 1.
struct CurveFit::Slopes {
  Eigen::MatrixXd gram;
  Eigen::VectorXd pull;
  Eigen::VectorXd units;

  [[nodiscard]] Eigen::LLT<Eigen::MatrixXd> damped(double damping) const {
    return (gram + damping * Eigen::MatrixXd::Identity(gram.rows(), gram.rows())).llt();
  }
  [[nodiscard]] Eigen::MatrixXd inverse(double damping) const {
    return units.asDiagonal() * damped(damping).solve(Eigen::MatrixXd(units.asDiagonal()));
  }
};

CurveFit::CurveFit(Tree formula, const FitRows& rows, const Eigen::MatrixXd& exponents, Fixed fixed)
    : rows_(rows),
      tree_(std::move(formula)),
      exponents_(exponents),
      values_(rows.targets.size(), std::ssize(tree_)) {
  for (std::size_t at = 0; at < tree_.size(); ++at) {
    const double value = tree_[at].value;
    const bool is_fixed =
        is_exponent(at) ? 2 * value == std::floor(2 * value)
                        : std::abs(value) == 1 || (fixed == Fixed::simple && is_simple(value));
    if (tree_[at].primitive == Symbol::constant && !is_fixed) free_.push_back(at);
  }
  for (Eigen::Index i = 0; i < exponents_.size(); ++i) free_.push_back(tree_.size() + i);
  evaluate();
}

double& CurveFit::parameter(std::size_t index) {
  return index < tree_.size() ? tree_[index].value : exponents_.data()[index - tree_.size()];
}

bool CurveFit::is_exponent(std::size_t index) const {
  for (std::size_t at = 0; at < std::min(index, tree_.size()); ++at) {
    if (tree_[at].primitive == Symbol::power && at + 1 + tree_[at + 1].size == index) return true;
  }
  return index >= tree_.size();
}

void CurveFit::evaluate() {
  const Eigen::Index inputs = rows_.inputs.cols();
  for (Eigen::Index at = std::ssize(tree_); at-- > 0;) {
    const PrimitiveId symbol = tree_[at].primitive;
    auto value = values_.col(at);
    if (const Eigen::Index leaf = symbol - Symbol::first_input; leaf >= inputs) {
      value = (rows_.logs * exponents_.col(leaf - inputs)).array().exp();
    } else if (leaf >= 0) {
      value = rows_.inputs.col(leaf);
    } else if (symbol == Symbol::constant) {
      value = tree_[at].value;
    }
    if (tree_[at].size == 1) continue;
    const auto a = values_.col(at + 1);
    const auto b = values_.col(symbol <= Symbol::power ? at + 1 + tree_[at + 1].size : at + 1);
    if (symbol == Symbol::add) value = a + b;
    if (symbol == Symbol::subtract) value = a - b;
    if (symbol == Symbol::multiply || symbol == Symbol::square) value = a * b;
    if (symbol == Symbol::divide) value = a / b;
    if (symbol == Symbol::sqrt) value = a.sqrt();
    if (symbol == Symbol::exp) value = a.exp();
    if (symbol == Symbol::log) value = a.log();
    if (symbol == Symbol::sin) value = a.sin();
    if (symbol == Symbol::cos) value = a.cos();
    if (symbol == Symbol::tanh) value = a.tanh();
    if (symbol == Symbol::abs) value = a.abs();
    if (symbol == Symbol::asin) value = a.asin();
    if (symbol != Symbol::power) continue;
    const int whole = whole_exponent(subtree(tree_, at));
    if (whole == 0) value = (b * a.log()).exp();
    if (whole != 0) value = a;
    for (int factors = 1; factors < std::abs(whole); ++factors) value *= a;
    if (whole < 0) value = value.inverse();
  }
  error_ = comparable(((values_.col(0) - rows_.targets) * rows_.root_weights).square().mean());
}

/// By the chain rule, from the root down.
CurveFit::Slopes CurveFit::slopes() {
  const Eigen::Index inputs = rows_.inputs.cols();
  Eigen::ArrayXXd effects(values_.rows(), values_.cols());  // of each node on the weighted result
  Eigen::ArrayXXd by_log = Eigen::ArrayXXd::Zero(values_.rows(), exponents_.cols());
  effects.col(0) = rows_.root_weights;
  for (Eigen::Index at = 0; at < std::ssize(tree_); ++at) {
    const PrimitiveId symbol = tree_[at].primitive;
    const auto effect = effects.col(at);
    const auto value = values_.col(at);
    if (const Eigen::Index leaf = symbol - Symbol::first_input; leaf >= inputs)
      by_log.col(leaf - inputs) += effect * value;
    if (tree_[at].size == 1) continue;
    const Eigen::Index second = symbol <= Symbol::power ? at + 1 + tree_[at + 1].size : at + 1;
    const auto a = values_.col(at + 1);
    const auto b = values_.col(second);
    auto of_a = effects.col(at + 1);
    auto of_b = effects.col(second);
    if (symbol == Symbol::add || symbol == Symbol::subtract) {
      of_a = effect;
      of_b = (symbol == Symbol::add ? 1 : -1) * effect;
    } else if (symbol == Symbol::multiply) {
      of_a = effect * b;
      of_b = effect * a;
    } else if (symbol == Symbol::divide) {
      of_a = effect / b;
      of_b = -of_a * value;
    } else if (symbol == Symbol::power) {
      of_a = (a == 0).select(0, effect * b * value / a);
      if (whole_exponent(subtree(tree_, at)) == 0)
        of_b = (a == 0).select(0, effect * value * a.log());
    }
    if (symbol == Symbol::square) of_a = 2 * effect * a;
    if (symbol == Symbol::sqrt) of_a = (a == 0).select(0, effect / (2 * value));
    if (symbol == Symbol::exp) of_a = effect * value;
    if (symbol == Symbol::log) of_a = effect / a;
    if (symbol == Symbol::sin) of_a = effect * a.cos();
    if (symbol == Symbol::cos) of_a = -effect * a.sin();
    if (symbol == Symbol::tanh) of_a = effect * (1 - value.square());
    if (symbol == Symbol::abs) of_a = effect * a.sign();
    if (symbol == Symbol::asin) of_a = effect / value.cos();
  }
  Eigen::MatrixXd columns(values_.rows(), std::ssize(free_));
  Slopes result{
      Eigen::MatrixXd::Zero(columns.cols(), columns.cols()), {}, Eigen::VectorXd(columns.cols())};
  for (Eigen::Index k = 0; const std::size_t index : free_) {
    auto column = columns.col(k);
    if (const Eigen::Index place = index - tree_.size(); place >= 0) {
      column =
          by_log.col(place / exponents_.rows()) * rows_.logs.col(place % exponents_.rows()).array();
    } else {
      column = effects.col(static_cast<Eigen::Index>(index));
    }
    const double length = column.norm();
    if (!std::isnormal(length)) column.setZero();
    column *= result.units[k++] = std::isnormal(length) ? 1 / length : 0;
  }
  result.gram.selfadjointView<Eigen::Lower>().rankUpdate(columns.transpose());
  result.pull =
      columns.transpose() * ((rows_.targets - values_.col(0)) * rows_.root_weights).matrix();
  return result;
}

void CurveFit::weigh_terms() {
  std::vector<std::size_t> weights;
  for (const TreeView term : summands(tree_))
    weights.push_back(term.data() - tree_.data() + (term.size() > 1 ? 1 : 0));
  std::swap(free_, weights);
  refine(1);
  std::swap(free_, weights);
}

void CurveFit::refine(int steps, double least_gain) {
  double damping = !free_.empty() && free_.back() >= tree_.size() ? 1e-2 : 1e-9;
  for (; steps > 0 && !free_.empty() && std::isnormal(error_); --steps) {
    const Slopes here = slopes();
    const double before = error_;
    std::vector<double> old;
    old.reserve(free_.size());
    for (const std::size_t index : free_) old.push_back(parameter(index));
    const auto move = [&](const Eigen::VectorXd& step) {
      for (Eigen::Index k = 0; k < step.size(); ++k)
        parameter(free_[k]) = old[k] + step[k] * here.units[k];
      evaluate();
    };
    for (int tries = 0; tries < 5; ++tries) {
      move(here.damped(damping).solve(here.pull));
      if (error_ < before) break;
      damping = std::max(12 * damping, 1e-4);
    }
    if (!(error_ < before)) return move(Eigen::VectorXd::Zero(here.pull.size()));
    if (error_ > (1 - least_gain) * before) return;
    damping = std::max(damping / 8, 1e-14);
  }
}

void CurveFit::round_exponents() {
  constexpr double half_price = 6;  // a half is taken only if it is so much nearer, squared
  constexpr int between_fits = 5;
  while (std::isfinite(error_) &&
         std::ranges::any_of(free_, [&](std::size_t i) { return is_exponent(i); })) {
    Eigen::MatrixXd inverse = slopes().inverse(1e-7);
    std::vector<bool> is_open(free_.size());
    for (std::size_t k = 0; k < free_.size(); ++k) is_open[k] = is_exponent(free_[k]);
    std::vector<std::size_t> done;
    for (int blunt = 0; blunt < between_fits;) {
      // The one that is nearest to a round value is the least likely to be rounded the wrong way.
      Eigen::Index nearest = -1;
      double least = no_cost;
      double goal = 0;
      for (Eigen::Index k = 0; k < inverse.rows(); ++k) {
        const double value = parameter(free_[k]);
        for (const double round : {std::round(value), std::floor(value) + 0.5}) {
          const double gap =
              (round == std::floor(round) ? 1 : half_price) * std::pow(value - round, 2);
          if (is_open[k] && !(gap >= least))
            std::tie(nearest, least, goal) = std::tuple(k, gap, round);
        }
      }
      if (nearest < 0) break;
      const Eigen::VectorXd column = inverse.col(nearest);
      const double shift = goal - parameter(free_[nearest]);
      if (column[nearest] > 0) {
        for (Eigen::Index k = 0; k < column.size(); ++k) {
          if (!std::ranges::contains(done, free_[k]))
            parameter(free_[k]) += shift * column[k] / column[nearest];
        }
        inverse -= column * column.transpose() / column[nearest];
      }
      parameter(free_[nearest]) = goal;
      is_open[nearest] = false;
      done.push_back(free_[nearest]);
      blunt += least > 0.01 ? 2 : 0;
    }
    std::erase_if(free_, [&](std::size_t index) { return std::ranges::contains(done, index); });
    evaluate();
    refine(2, 0.05);
  }
}

void CurveFit::snap(double least_error) {
  const auto rows = static_cast<double>(values_.rows());
  std::vector<std::size_t> refused;
  while (!free_.empty() && std::isfinite(error_)) {
    const Eigen::MatrixXd inverse = slopes().inverse(1e-13);
    const double variance = std::max(error_, least_error);
    Eigen::Index best = -1;
    SimpleValue goal{};
    double most = 0;
    for (Eigen::Index k = 0; k < inverse.rows(); ++k) {
      if (std::ranges::contains(refused, free_[k])) continue;
      const double value = parameter(free_[k]);
      for (const auto [size, worth] : simple_values) {
        const double gap = size - std::abs(value);
        const double gain = worth - (gap == 0 ? 0 : gap * gap / inverse(k, k) / variance);
        // A vague constant is near some simple value by chance alone.
        const double blur = std::max(std::abs(gap), std::sqrt(inverse(k, k) * variance));
        if (gain > most && (size == 0 || blur < (worth > 10 ? 0.15 : 0.02) * size))
          std::tie(best, most, goal) =
              std::tuple(k, gain, SimpleValue{std::copysign(size, value) + 0.0, worth});
      }
    }
    if (best < 0) return;
    const std::vector<std::size_t> was_free = free_;
    const Tree before = tree_;
    const double shift = goal.value - parameter(free_[best]);
    for (Eigen::Index k = 0; k < inverse.rows() && shift != 0; ++k)
      parameter(free_[k]) += shift * inverse(k, best) / inverse(best, best);
    parameter(free_[best]) = goal.value;
    free_.erase(free_.begin() + best);
    evaluate();
    refine(2, 1 / rows);
    if (error_ <= variance * (1 + goal.worth / rows)) continue;
    tree_ = before;
    free_ = was_free;
    refused.push_back(free_[best]);
    evaluate();
  }
}

Tree CurveFit::formula() const {
  Tree written = tree_;
  for (std::size_t at = tree_.size(); at-- > 0;) {
    const Eigen::Index monomial = tree_[at].primitive - Symbol::first_input - rows_.inputs.cols();
    if (monomial < 0) continue;
    Tree product = number(std::exp(-exponents_.col(monomial).dot(rows_.mean_logs)));
    for (Eigen::Index i = 0; i < exponents_.rows(); ++i) {
      if (exponents_(i, monomial) == 0) continue;
      product = make_tree(Symbol::multiply,
                          {product, make_tree(Symbol::power, {input(rows_.positive[i]),
                                                              number(exponents_(i, monomial))})});
    }
    written = replace_subtree(written, at, product);
  }
  return written;
}

}  // namespace strider::regress
