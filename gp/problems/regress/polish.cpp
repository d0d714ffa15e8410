#include "gp/problems/regress/polish.hpp"

#include "gp/core/text.hpp"
#include "gp/problems/regress/algebra.hpp"
#include "gp/problems/regress/curve_fit.hpp"
#include "gp/problems/regress/language.hpp"

namespace strider::regress {
namespace {

/// With as few digits as the rows can tell from all, and at least four.
Tree with_short_constants(const Tree& formula, const FitRows& rows, double least_error) {
  const double error = CurveFit(formula, rows).error();
  const double allowed =
      std::max(error * (1 + 0.5 / static_cast<double>(rows.targets.size())), least_error);
  for (const int digits : {4, 6, 8, 10, 12, 14}) {
    Tree shorter = formula;
    for (Node& node : shorter) node.value = to_digits(node.value, digits);
    if (CurveFit(shorter, rows).error() <= allowed) return shorter;
  }
  return formula;
}

/// Without the factors that rounding has made 1.
Tree without_ones(Tree formula) {
  for (std::size_t at = formula.size(); at-- > 0;) {
    if (formula[at].primitive == Symbol::multiply && formula[at + 1] == number(1)[0])
      formula = replace_subtree(formula, at, second_argument(subtree(formula, at)));
  }
  return formula;
}

/// "2 * x / 3" for "0.666666666667 * x".
Tree with_thirds(Tree formula) {
  const auto is_factor = [&](std::size_t at) {
    return formula[at].primitive == Symbol::multiply || formula[at].primitive == Symbol::divide;
  };
  for (std::size_t at = formula.size(); at-- > 0;) {
    const double thirds = std::round(3 * formula[at].value);
    if (std::abs(3 * formula[at].value - thirds) > 1e-9 || std::fmod(thirds, 3) == 0 ||
        std::abs(thirds) > 100)
      continue;
    formula[at].value = thirds;
    while (at > 0 && is_factor(at - 1)) --at;  // a weight is its product's first factor
    const TreeView product = subtree(formula, at);
    formula = replace_subtree(
        formula, at,
        product[0].primitive == Symbol::divide
            ? make_tree(Symbol::divide,
                        {first_argument(product),
                         make_tree(Symbol::multiply, {number(3), second_argument(product)})})
            : make_tree(Symbol::divide, {product, number(3)}));
  }
  return formula;
}

/// Snapping may make terms alike, and factoring shows new constants that may be simple.
Tree snapped(Tree formula, const FitRows& rows, const Domain& domain, double least_error) {
  for (const auto rewrite : {normalised, factored}) {
    CurveFit fit(rewrite(formula, domain), rows);
    fit.refine(6, 1e-5);
    fit.snap(least_error);
    formula = fit.formula();
  }
  return factored(formula, domain);
}

}  // namespace

Tree polished(const Forest& terms, const Fitter& fitter, const PrimitiveSet& language) {
  constexpr std::size_t largest = 48;  // nodes; a longer formula is no law, and would take long
  constexpr Eigen::Index most_rows = 2048;
  Tree fitted = fitter.finished(terms, language);
  FitRows rows = fitter.rows();
  if (fitter.has_relative_noise(terms))
    rows.root_weights =
        Eigen::ArrayXd::Map(fitter.relative_weights().data(), rows.targets.size()).sqrt();
  const double before = std::max(CurveFit(fitted, rows).error(), fitter.perfect_error());
  if (!std::isfinite(before)) return fitted;
  const Eigen::Index count = rows.targets.size();
  const FitRows sample = rows.part(0, std::min(count, most_rows));
  Tree formula = normalised(fitted, fitter.domain());
  if (formula.size() <= largest)
    formula = snapped(formula, sample, fitter.domain(), fitter.perfect_error());
  if (count > most_rows && formula.size() <= largest) {
    CurveFit on_all(formula, rows, {}, CurveFit::Fixed::simple);
    on_all.refine(2);
    formula = on_all.formula();
  }
  formula = with_short_constants(formula, sample, fitter.perfect_error());
  formula = without_ones(formula);
  constexpr double worth_of_node = 8;  // in chi-squared
  const double saved =
      std::max(static_cast<double>(fitted.size()) - static_cast<double>(formula.size()), 0.0);
  const bool holds = CurveFit(formula, rows).error() <=
                     before * (1 + worth_of_node * (saved + 3) / static_cast<double>(count));
  const bool is_defined = fitter.allows(formula) || !fitter.allows(fitted);
  return holds && is_defined ? without_ones(with_thirds(formula)) : fitted;
}

Tree probability_of(const Forest& terms, const Fitter& fitter, const PrimitiveSet& language) {
  // Near 1/2, the logistic function of 4 p - 2 is p.
  const Tree odds = make_tree(
      Symbol::subtract,
      {number(2), make_tree(Symbol::multiply, {number(4), fitter.finished(terms, language)})});
  const Tree against = make_tree(Symbol::exp, {normalised(odds, fitter.domain())});
  CurveFit fit(make_tree(Symbol::divide, {number(1), make_tree(Symbol::add, {number(1), against})}),
               fitter.rows());
  // Classes that do not overlap would drive the weights up for ever.
  fit.refine(4);
  return with_short_constants(fit.formula(), fitter.rows(), 1e-6);
}

}  // namespace strider::regress
