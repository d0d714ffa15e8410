#include "gp/problems/regress/nesting.hpp"

#include <algorithm>
#include <cmath>

#include "gp/problems/regress/algebra.hpp"
#include "gp/problems/regress/curve_fit.hpp"
#include "gp/problems/regress/language.hpp"
#include "gp/problems/regress/terms.hpp"

namespace strider::regress {
namespace {

Tree product_of(TreeView a, TreeView b) { return make_tree(Symbol::multiply, {a, b}); }
Tree total_of(TreeView a, TreeView b) { return make_tree(Symbol::add, {a, b}); }

/// A formula in the making, with its monomials.
class Sketch {
 public:
  Sketch(const FitRows& rows, std::span<const PrimitiveId> functions, Rng& rng)
      : exponents(std::ssize(rows.positive), 0), rows_(rows), functions_(functions), rng_(rng) {}

  /// One that begins as 1.
  Tree idle_monomial() {
    exponents.conservativeResizeLike(Eigen::MatrixXd::Zero(exponents.rows(), exponents.cols() + 1));
    return input(rows_.inputs.cols() + exponents.cols() - 1);
  }

  /// The term with one new part.
  Tree grown(const Tree& term) {
    enum Growth : std::uint8_t { powers, plus, difference, bracket, function, wave };
    const auto growth =
        static_cast<Growth>(rng_.weighted(std::array{1.0, 2.0, 1.0, 4.0, 2.5, 1.0}));
    if (growth == difference) return with_difference(term);
    const std::size_t at = growth >= bracket && rng_.chance(0.7) ? 0 : any_place(term);
    const TreeView part = subtree(term, at);
    if (growth == powers) return replace_subtree(term, at, product_of(part, idle_monomial()));
    if (growth == plus) {
      const Tree other = rng_.chance(0.3) ? number(either_sign(0.1, 0.5)) : small_monomial();
      return replace_subtree(term, at, total_of(part, product_of(number(size_of(part)), other)));
    }
    return replace_subtree(
        term, at,
        product_of(part, growth == function ? in_function() : in_bracket(growth == wave)));
  }

  /// Of about 1, or less.
  Tree small_monomial() {
    const Tree leaf = idle_monomial();
    auto own = exponents.col(exponents.cols() - 1);
    const double scale = rng_.chance(0.3) ? 2 : 1;
    for (int count = 1 + rng_.below(4); count > 0; --count)
      own[rng_.below(own.size())] = sign() * scale;
    const double largest = std::exp((rows_.logs * own).maxCoeff());
    return product_of(number(rng_.chance(0.5) ? -rng_.uniform(0.2, 0.9) / largest
                                              : std::pow(10, rng_.uniform(-1, 0.5))),
                      leaf);
  }

  Eigen::MatrixXd exponents;

 private:
  [[nodiscard]] bool has(PrimitiveId symbol) const {
    return std::ranges::contains(functions_, symbol);
  }
  double either_sign(double low, double high) {
    const double factor = sign();
    return factor * rng_.uniform(low, high);
  }
  double sign() { return rng_.chance(0.5) ? 1 : -1; }

  /// Not an exponent. Half of the time the argument of a function, or a term of a sum.
  std::size_t any_place(const Tree& term) {
    std::vector<std::size_t> all{0};
    std::vector<std::size_t> joints;
    for (std::size_t at = 0; at < term.size(); ++at) {
      const PrimitiveId symbol = term[at].primitive;
      if (term[at].size == 1) continue;
      auto& places = symbol == Symbol::multiply || symbol == Symbol::divide ? all : joints;
      places.push_back(at + 1);
      if (symbol < Symbol::power) places.push_back(at + 1 + term[at + 1].size);
    }
    return rng_.pick(!joints.empty() && rng_.chance(0.6) ? joints : all);
  }

  /// Two inputs may matter only by their sum or difference. It takes the place of one of them, or
  /// joins the term as a factor.
  Tree with_difference(Tree term) {
    const Tree first = input(rng_.below(rows_.inputs.cols()));
    const Tree second = input(rng_.below(rows_.inputs.cols()));
    const Tree both = total_of(first, product_of(number(rng_.chance(0.7) ? -0.99 : 0.99), second));
    if (std::ranges::contains(term, first[0]) && rng_.chance(0.6)) {
      for (std::size_t at = term.size(); at-- > 0;) {
        if (term[at] == first[0]) term = replace_subtree(term, at, both);
      }
      return term;
    }
    const Tree shaped =
        rng_.chance(0.3) && has(Symbol::cos)
            ? make_tree(Symbol::cos, {both})
            : make_tree(Symbol::power, {both, number(rng_.pick(std::array{1, 2, 2}))});
    return with_factor(term, shaped);
  }

  /// Times the factor, or times a function of it.
  Tree with_factor(const Tree& term, const Tree& factor) {
    const std::size_t at = rng_.chance(0.6) ? 0 : any_place(term);
    Tree inner = product_of(small_monomial(), factor);
    inner = product_of(number(0.5 * sign() / size_of(inner)), inner);
    const Tree outer =
        rng_.chance(0.3) ? factor
        : rng_.chance(0.4) && has(Symbol::exp)
            ? make_tree(Symbol::exp, {inner})
            : make_tree(Symbol::power, {total_of(number(1), inner),
                                        number(rng_.pick(std::array{1.0, -1.0, 0.5}))});
    return replace_subtree(term, at, product_of(subtree(term, at), outer));
  }

  [[nodiscard]] double size_of(TreeView part) const {
    const double size = CurveFit({part.begin(), part.end()}, rows_, exponents).typical_value();
    return std::isnormal(size) ? size : 1;
  }

  /// A function of a monomial, or one over that.
  Tree in_function() {
    std::vector<PrimitiveId> choices;
    std::ranges::copy_if(functions_, std::back_inserter(choices), [](PrimitiveId symbol) {
      return symbol >= Symbol::exp && symbol != Symbol::asin;
    });
    if (choices.empty()) return in_bracket(false);
    if (has(Symbol::exp)) choices.push_back(Symbol::exp);
    const PrimitiveId symbol = rng_.pick(choices);
    Tree argument = small_monomial();
    if (symbol != Symbol::exp) argument[1].value = std::pow(10, rng_.uniform(-0.5, 0.5));
    Tree result = make_tree(symbol, {argument});
    if (rng_.chance(0.3)) result = total_of(result, number(either_sign(0.1, 2)));
    return rng_.chance(0.6)
               ? result
               : make_tree(Symbol::power, {result, number(rng_.pick(std::array{-1, -1, 2}))});
  }

  /// A power of 1 plus a monomial, which may be times a wave of one input.
  Tree in_bracket(bool has_wave) {
    Tree other = small_monomial();
    const PrimitiveId wave = rng_.chance(0.5) ? Symbol::sin : Symbol::cos;
    if (has_wave && has(wave)) {
      other[1].value /= 3;
      other = product_of(other, make_tree(wave, {input(rng_.below(rows_.inputs.cols()))}));
    }
    // An exponent that is not round is fitted, and then rounded.
    const bool has_roots = has(Symbol::sqrt) || has(Symbol::power);
    const double power =
        rng_.pick(std::array{1.0, -1.0, has_roots ? 0.5 : 1, has_roots ? -0.5 : -1});
    return make_tree(Symbol::power, {total_of(number(1), other),
                                     number(has_roots && rng_.chance(0.4) ? 1.01 * power : power)});
  }

  const FitRows& rows_;
  std::span<const PrimitiveId> functions_;
  Rng& rng_;
};

/// A few rows. Often those with small targets get more say, or a law's tail would go unseen.
FitRows rows_to_fit(const FitRows& all, Rng& rng) {
  const Eigen::Index count =
      std::min<Eigen::Index>(all.targets.size(), rng.chance(0.75) ? 96 : 256);
  FitRows rows = all.part(rng.below(all.targets.size() - count + 1), count);
  const double usual = std::sqrt(rows.targets.square().mean());
  const double floor = usual * std::pow(10, rng.uniform(-1.5, 0.5));
  rows.root_weights /= rows.targets.abs() + floor;
  return rows;
}

}  // namespace

Nester::Nester(const Fitter& fitter, std::vector<PrimitiveId> functions)
    : fitter_(fitter), functions_(std::move(functions)) {}

bool Nester::applies() const {
  constexpr std::size_t most_inputs = 16;
  const FitRows& rows = fitter_.rows();
  const std::array needed{Symbol::multiply, Symbol::divide, Symbol::power, Symbol::square,
                          Symbol::sqrt};
  return !rows.positive.empty() && rows.positive.size() <= most_inputs &&
         std::cmp_greater(rows.targets.size(), 4 * rows.positive.size() + 8) &&
         std::ranges::all_of(
             needed, [&](PrimitiveId symbol) { return std::ranges::contains(functions_, symbol); });
}

std::optional<Nester::Mutant> Nester::mutant_of(Forest terms, const Change& change,
                                                Rng& rng) const {
  constexpr std::size_t most_nodes = 36;
  while (terms.size() > 1 && (weighted_size(terms) > most_nodes || rng.chance(0.5)))
    fitter_.drop_weakest(terms);
  if (weighted_size(terms) > most_nodes || rng.chance(0.1)) terms.clear();
  const FitRows rows = rows_to_fit(fitter_.rows(), rng);
  Sketch sketch(rows, functions_, rng);

  if (terms.empty()) terms = {number(1)};
  // As one term, a sum can gain a common factor or go under a root.
  if (terms.size() > 1 && rng.chance(0.4)) {
    terms = {fitter_.without_intercept(terms)};
    if (rng.chance(0.25))
      terms[0] =
          make_tree(Symbol::power, {terms[0], number(rng.pick(std::array{0.5, 0.51, -1.01}))});
  }
  const bool adds_term = rng.chance(0.15);
  const bool changes_plainly = !adds_term && rng.chance(0.2);
  if (adds_term) terms.push_back(sketch.small_monomial());
  Tree& term = adds_term ? terms.back() : terms[rng.below(terms.size())];
  if (changes_plainly) term = change(term);
  if (!adds_term && !changes_plainly) term = sketch.grown(term);
  if (rng.chance(0.2)) term = sketch.grown(term);
  if (!adds_term) term = product_of(term, sketch.idle_monomial());

  // The terms begin with equal shares of the target, and one step gives them their weights.
  const double usual = std::sqrt(rows.targets.square().mean());
  Tree formula = rng.chance(0.15) ? number(0.01 * usual) : Tree();
  for (const Tree& one : terms) {
    const Tree weighted =
        product_of(number(usual / CurveFit(one, rows, sketch.exponents).typical_value()), one);
    formula = formula.empty() ? weighted : total_of(formula, weighted);
  }
  CurveFit fit(std::move(formula), rows, sketch.exponents);
  fit.weigh_terms();
  fit.refine(14, 0.02);
  fit.round_exponents();
  if (!std::isfinite(fit.error())) return std::nullopt;

  CurveFit plain(normalised(fit.formula(), fitter_.domain()), rows);
  plain.refine(3, 0.02);
  const double spread = (rows.targets * rows.root_weights).square().mean();
  const bool is_close = plain.error() < 2e-3 * spread;
  if (is_close) plain.snap(1e-24 * spread);
  if (!std::isfinite(plain.error())) return std::nullopt;
  return Mutant{normalised(plain.formula(), fitter_.domain()), is_close};
}

}  // namespace strider::regress
