#include "gp/problems/regress/algebra.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "gp/problems/regress/language.hpp"

namespace strider::regress {
namespace {

struct Product;
using Sum = std::vector<Product>;

struct Factor {
  Tree base;
  double power = 1;

  bool operator==(const Factor&) const = default;
};

struct Product {
  double weight = 1;
  std::vector<Factor> factors;  ///< inputs in the table's order, and then the rest

  void multiply(const Product& other, double power = 1) {
    weight *= std::pow(other.weight, power);
    for (const Factor& factor : other.factors) {
      const auto key = [](const Factor& one) {
        return std::pair(one.base.size(), one.base[0].primitive);
      };
      auto like = std::ranges::find(factors, factor.base, &Factor::base);
      if (like == factors.end())
        like = factors.insert(std::ranges::upper_bound(factors, key(factor), {}, key),
                              {factor.base, 0});
      like->power += factor.power * power;
      if (std::abs(like->power) < 1e-12) factors.erase(like);
    }
  }
};

bool is_whole(double value) { return value == std::floor(value); }

void add_to(Sum& sum, const Product& term) {
  const auto like = std::ranges::find_if(sum, [&](const Product& other) {
    return std::ranges::is_permutation(other.factors, term.factors);
  });
  if (like == sum.end()) {
    if (term.weight != 0) sum.push_back(term);
    return;
  }
  like->weight += term.weight;
  if (like->weight == 0) sum.erase(like);
}

Sum times(Sum sum, const Product& other, double power = 1) {
  for (Product& term : sum) term.multiply(other, power);
  return sum;
}

class Algebra {
 public:
  Algebra(const Domain& domain, bool factors) : domain_(domain), factors_(factors) {}

  [[nodiscard]] Tree rewritten(TreeView tree) const { return shortest(sum_of(tree)); }

 private:
  [[nodiscard]] bool is_positive(TreeView tree) const {
    const Interval range = domain_.range_of(tree);
    return range.is_finite() && range.low >= 0;
  }

  [[nodiscard]] Sum sum_of(TreeView tree) const {
    const PrimitiveId symbol = tree[0].primitive;
    if (symbol == Symbol::constant) return tree[0].value == 0 ? Sum() : Sum{{tree[0].value}};
    if (symbol >= Symbol::first_input) return {{1, {{{tree[0]}}}}};
    Sum first = sum_of(first_argument(tree));
    if (symbol == Symbol::square || symbol == Symbol::sqrt)
      return raised(first, symbol == Symbol::sqrt ? 0.5 : 2);
    if (symbol > Symbol::power) return applied(symbol, std::move(first));
    const Sum second = sum_of(second_argument(tree));
    if (symbol == Symbol::multiply) return multiplied(first, second);
    if (symbol == Symbol::divide) return multiplied(first, raised(second, -1));
    if (symbol == Symbol::power) {
      if (is_number(second)) return raised(first, second.empty() ? 0 : second[0].weight);
      return {{1, {{make_tree(symbol, {shortest(first), shortest(second)})}}}};
    }
    for (const Product& term : times(second, {symbol == Symbol::add ? 1.0 : -1}))
      add_to(first, term);
    return first;
  }

  static bool is_number(const Sum& sum) {
    return sum.empty() || (sum.size() == 1 && sum[0].factors.empty());
  }

  [[nodiscard]] Sum multiplied(const Sum& a, const Sum& b) const {
    if (a.empty() || b.empty()) return {};
    if (is_number(a) || is_number(b)) return is_number(a) ? times(b, a[0]) : times(a, b[0]);
    Product product = as_product(a);
    product.multiply(as_product(b));
    Sum whole = opened(with_one_exp(std::move(product)));
    if ((a.size() > 1) == (b.size() > 1)) return whole;
    // A factor may cancel what the sum's terms divide by.
    Sum spread = a.size() > 1 ? times(a, b[0]) : times(b, a[0]);
    return tree_of(spread).size() < tree_of(whole).size() ? spread : whole;
  }

  [[nodiscard]] Product with_one_exp(Product product) const {
    const auto is_exp = [](const Factor& factor) {
      return factor.base[0].primitive == Symbol::exp;
    };
    if (std::ranges::count_if(product.factors, is_exp) < 2) return product;
    Sum exponent;
    for (const Factor& factor : product.factors | std::views::filter(is_exp)) {
      for (const Product& term : times(sum_of(first_argument(factor.base)), {factor.power}))
        add_to(exponent, term);
    }
    std::erase_if(product.factors, is_exp);
    product.multiply(as_product(applied(Symbol::exp, exponent)));
    return product;
  }

  /// A product that is only a multiple of a sum is that sum.
  [[nodiscard]] Sum opened(const Product& product) const {
    if (product.factors.size() != 1 || product.factors[0].power != 1 ||
        !is_sum(product.factors[0].base))
      return {product};
    return times(sum_of(product.factors[0].base), {product.weight});
  }

  /// A sum becomes one factor. Its constant, or else its first term, gets the weight 1 or -1.
  [[nodiscard]] Product as_product(const Sum& sum, bool keeps_sign = false) const {
    if (sum.size() < 2) return sum.empty() ? Product{0} : sum[0];
    const auto constant =
        std::ranges::find_if(sum, [](const Product& term) { return term.factors.empty(); });
    double scale = std::abs(constant == sum.end() ? sum[0].weight : constant->weight);
    if (!keeps_sign &&
        (std::ranges::all_of(sum, [](const Product& term) { return term.weight < 0; }) ||
         is_positive(tree_of(times(sum, {-1})))))
      scale = -scale;
    Sum scaled = sum;
    for (Product& term : scaled) term.weight /= scale;
    return {scale, {{tree_of(scaled)}}};
  }

  [[nodiscard]] Sum raised(const Sum& sum, double power) const {
    if (power == 1) return sum;
    Product base = as_product(sum, !is_whole(power));
    if (!is_whole(power)) {
      // What is left of a positive product without its positive factors is positive too.
      Product rest{base.weight < 0 ? -1.0 : 1};
      base.weight = std::abs(base.weight);
      std::erase_if(base.factors, [&](const Factor& factor) {
        if (!is_whole(factor.power) || is_positive(factor.base)) return false;
        rest.factors.push_back(factor);
        return true;
      });
      const bool is_lone_divisor =
          rest.weight > 0 && rest.factors.size() == 1 && rest.factors[0].power == -1;
      if (is_lone_divisor) {
        base.multiply(rest);
      } else if (rest.weight < 0 || !rest.factors.empty()) {
        base.multiply({1, {{tree_of(opened(rest))}}});
      }
    }
    Product result;
    result.multiply(base, power);
    return opened(result);
  }

  /// Takes whole quarter turns out of a wave's phase. Returns whether there were any.
  static bool without_quarter_turns(PrimitiveId& wave, Sum& argument, Product& sign) {
    constexpr double quarter = std::numbers::pi / 2;
    const auto phase =
        std::ranges::find_if(argument, [](const Product& term) { return term.factors.empty(); });
    if (phase == argument.end() || argument.size() < 2 || !(std::abs(phase->weight) < 1e6))
      return false;
    const auto turns = std::lround(phase->weight / quarter);
    if (turns == 0 || std::abs(phase->weight) < 0.51 * quarter) return false;
    phase->weight -= quarter * static_cast<double>(turns);
    if (phase->weight == 0) argument.erase(phase);
    const auto place = (turns + (wave == Symbol::cos ? 1 : 0)) & 3;
    wave = place % 2 == 0 ? Symbol::sin : Symbol::cos;
    sign.weight = place < 2 ? 1 : -1;
    return true;
  }

  [[nodiscard]] Sum applied(PrimitiveId function, Sum argument) const {
    Product result;
    if (function == Symbol::exp) {
      std::erase_if(argument, [&](const Product& term) {
        const bool is_log = term.factors.size() == 1 && term.factors[0].power == 1 &&
                            term.factors[0].base[0].primitive == Symbol::log;
        if (is_log)
          result.multiply(
              as_product(raised(sum_of(first_argument(term.factors[0].base)), term.weight)));
        const bool is_tame = term.factors.empty() && std::abs(term.weight) < 200;
        if (is_tame) result.weight *= std::exp(term.weight);
        return is_log || is_tame;
      });
      if (argument.empty()) return opened(result);
    } else if ((function == Symbol::sin || function == Symbol::cos) &&
               without_quarter_turns(function, argument, result)) {
      return times(applied(function, argument), result);
    } else if (function != Symbol::log && !argument.empty() &&
               std::ranges::all_of(argument, [](const Product& term) { return term.weight < 0; })) {
      argument = times(argument, {-1});
      result.weight = function == Symbol::cos || function == Symbol::abs ? 1 : -1;
    }
    result.multiply({1, {{make_tree(function, {shortest(argument)})}}});
    return {result};
  }

  /// The products by which a sum may be divided to make it shorter: each term's factors, and the
  /// lowest power of each base.
  static std::vector<Product> divisors_of(const Sum& sum) {
    std::vector<Product> divisors;
    Product lowest{1, sum[0].factors};
    for (const Product& term : sum) {
      divisors.push_back({1, term.factors});
      Product ratio{1, term.factors};
      ratio.multiply(lowest, -1);
      std::erase_if(ratio.factors, [](const Factor& factor) { return factor.power > 0; });
      lowest.multiply(ratio);
    }
    divisors.push_back(lowest);
    return divisors;
  }

  /// -log(a / b) is log(b / a).
  [[nodiscard]] Product with_positive_weight(Product product) const {
    for (Factor& factor : product.factors) {
      if (product.weight > 0 || factor.power != 1 || factor.base[0].primitive != Symbol::log)
        continue;
      const Tree inverse =
          make_tree(Symbol::log, {tree_of(raised(sum_of(first_argument(factor.base)), -1))});
      if (inverse.size() > factor.base.size()) continue;
      factor.base = inverse;
      product.weight = -product.weight;
    }
    return product;
  }

  /// Moves factors between the product's sums and the rest of it.
  [[nodiscard]] Product shortened(Product product) const {
    for (const Factor& factor : std::vector(product.factors)) {
      if (!is_sum(factor.base)) continue;
      const Sum sum = sum_of(factor.base);
      if (sum.size() < 2) continue;
      Product rest = product;
      rest.multiply({1, {factor}}, -1);
      for (const Product& divisor : divisors_of(sum)) {
        const auto is_safe = [&](const Factor& one) { return is_positive(one.base); };
        if (!is_whole(factor.power) && !std::ranges::all_of(divisor.factors, is_safe)) continue;
        Product other = rest;
        other.multiply(divisor, factor.power);
        other.multiply(as_product(times(sum, divisor, -1), !is_whole(factor.power)), factor.power);
        if (is_better(tree_of({other}), tree_of({product}))) product = std::move(other);
      }
    }
    return product;
  }

  /// A division that was not there may be by zero.
  [[nodiscard]] bool is_better(const Tree& form, const Tree& old) const {
    return form.size() < old.size() &&
           (domain_.range_of(form).is_finite() || !domain_.range_of(old).is_finite());
  }

  [[nodiscard]] Tree shortest(Sum sum) const {
    constexpr std::size_t most_terms = 8;
    if (!factors_ || sum.size() > most_terms) return tree_of(sum);
    for (Product& term : sum) term = shortened(with_positive_weight(term));
    Tree plain = tree_of(sum);
    if (sum.size() < 2) return plain;
    const Product whole = shortened(as_product(sum));
    // A weight in front of a sum that shares nothing else would only hide the terms' own.
    const bool shares =
        whole.factors.size() > 1 || std::ranges::all_of(sum, [&](const Product& term) {
          return std::abs(term.weight) == std::abs(whole.weight);
        });
    Tree factored = tree_of({whole});
    return shares && is_better(factored, plain) ? factored : plain;
  }

  [[nodiscard]] Tree power_tree(const Tree& base, double power) const {
    if (power == 1) return base;
    if (base[0].primitive == Symbol::exp)
      return make_tree(Symbol::exp, {tree_of(times(sum_of(first_argument(base)), {power}))});
    if (power == 2 || power == 0.5)
      return make_tree(power == 2 ? Symbol::square : Symbol::sqrt, {base});
    return make_tree(Symbol::power, {base, number(power)});
  }

  /// "2 * a * b / (c * d)". Several square roots become one.
  [[nodiscard]] Tree product_tree(double weight, std::vector<Factor> factors) const {
    const auto is_root = [&](const Factor& factor) { return std::abs(factor.power) == 0.5; };
    if (std::ranges::count_if(factors, is_root) > 1) {
      std::vector roots(std::from_range, factors | std::views::filter(is_root));
      std::erase_if(factors, is_root);
      const double sign = std::ranges::max(roots, {}, &Factor::power).power;
      for (Factor& root : roots) root.power /= sign;
      factors.push_back({product_tree(1, roots), sign});
    }
    Tree above = weight == 1 ? Tree() : number(weight);
    Tree below;
    for (const auto& [base, power] : factors) {
      const bool divides = power < 0 && base[0].primitive != Symbol::exp;
      Tree& side = divides ? below : above;
      const Tree next = power_tree(base, divides ? -power : power);
      side = side.empty() ? next : make_tree(Symbol::multiply, {side, next});
    }
    if (above.empty()) above = number(1);
    return below.empty() ? above : make_tree(Symbol::divide, {above, below});
  }

  /// A positive term comes first, and the constant last unless it is that term.
  [[nodiscard]] Tree tree_of(Sum sum) const {
    std::ranges::stable_partition(sum, [](const Product& term) { return !term.factors.empty(); });
    const auto lead =
        std::ranges::find_if(sum, [](const Product& term) { return term.weight > 0; });
    if (lead != sum.end()) std::rotate(sum.begin(), lead, lead + 1);
    Tree tree;
    for (const auto& [weight, factors] : sum) {
      tree = tree.empty() ? product_tree(weight, factors)
                          : make_tree(weight < 0 ? Symbol::subtract : Symbol::add,
                                      {tree, product_tree(std::abs(weight), factors)});
    }
    return tree.empty() ? number(0) : tree;
  }

  const Domain& domain_;
  bool factors_;
};

/// A rewriting whose constants overflow is none.
Tree if_finite(Tree rewritten, TreeView formula) {
  const bool is_finite =
      std::ranges::all_of(rewritten, [](const Node& node) { return std::isfinite(node.value); });
  return is_finite ? std::move(rewritten) : Tree(formula.begin(), formula.end());
}

}  // namespace

Tree normalised(TreeView formula, const Domain& domain) {
  return if_finite(Algebra(domain, false).rewritten(formula), formula);
}

Tree factored(TreeView formula, const Domain& domain) {
  return if_finite(Algebra(domain, true).rewritten(formula), formula);
}

}  // namespace strider::regress
