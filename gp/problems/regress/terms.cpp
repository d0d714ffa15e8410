#include "gp/problems/regress/terms.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "gp/problems/regress/language.hpp"

namespace strider::regress {
namespace {

/// Smaller trees first, and so a constant before anything else.
bool precedes(TreeView a, TreeView b) {
  if (a.size() != b.size()) return a.size() < b.size();
  const auto key = [](const Node& node) { return std::tuple(node.primitive, node.value); };
  return std::ranges::lexicographical_compare(a, b, {}, key, key);
}

bool is(TreeView tree, double value) { return is_constant(tree) && tree[0].value == value; }

bool is_reciprocal(TreeView tree) {
  return tree[0].primitive == Symbol::divide && is(first_argument(tree), 1);
}

Tree tidy_binary(PrimitiveId symbol, Tree a, Tree b) {
  const bool commutes = symbol == Symbol::add || symbol == Symbol::multiply;
  if (commutes && precedes(b, a)) std::swap(a, b);
  const double neutral = symbol <= Symbol::subtract ? 0 : 1;
  if (is(b, neutral)) return a;
  if (commutes && is(a, neutral)) return b;
  if (symbol == Symbol::power && is(b, 2)) return make_tree(Symbol::square, {a});
  if (symbol == Symbol::power && is(b, 0.5)) return make_tree(Symbol::sqrt, {a});
  if (a == b && symbol == Symbol::multiply) return make_tree(Symbol::square, {a});
  if (a == b && (symbol == Symbol::subtract || symbol == Symbol::divide)) return number(neutral);
  if (symbol == Symbol::multiply && is_reciprocal(a)) std::swap(a, b);
  if (symbol == Symbol::multiply && is_reciprocal(b)) {
    const TreeView divisor = second_argument(b);
    return tidy_binary(Symbol::divide, std::move(a), {divisor.begin(), divisor.end()});
  }
  if (commutes && is_constant(a) && b[0].primitive == symbol && is_constant(first_argument(b))) {
    const double both = symbol == Symbol::add ? a[0].value + b[1].value : a[0].value * b[1].value;
    if (std::isfinite(both)) return make_tree(symbol, {number(both), second_argument(b)});
  }
  return make_tree(symbol, {a, b});
}

/// A product or quotient without its constant factors. Nothing if it has no others.
std::optional<Tree> unweighted(TreeView tree) {
  const PrimitiveId symbol = tree[0].primitive;
  if (symbol == Symbol::constant) return std::nullopt;
  if (symbol != Symbol::multiply && symbol != Symbol::divide) return Tree(tree.begin(), tree.end());
  std::optional<Tree> a = unweighted(first_argument(tree));
  std::optional<Tree> b = unweighted(second_argument(tree));
  if (!b) return a;
  if (!a && symbol == Symbol::multiply) return b;
  return make_tree(symbol, {a ? *a : number(1), *b});
}

void add_tidy_terms(Forest& terms, TreeView tree) {
  std::optional<Tree> term = unweighted(tree);
  if (!term) return;
  if (is_sum(*term)) {
    add_tidy_terms(terms, first_argument(*term));
    return add_tidy_terms(terms, second_argument(*term));
  }
  insert_term(terms, std::move(*term));
}

/// The weight joins the leftmost factor, so that a product needs no brackets.
Tree weighted(TreeView term, double weight) {
  if (weight == 1) return {term.begin(), term.end()};
  if (is_constant(term)) return number(weight * term[0].value);
  if (term[0].primitive != Symbol::multiply && term[0].primitive != Symbol::divide)
    return make_tree(Symbol::multiply, {number(weight), term});
  return make_tree(term[0].primitive,
                   {weighted(first_argument(term), weight), second_argument(term)});
}

}  // namespace

Tree tidy(TreeView tree, const PrimitiveSet& language) {
  if (tree.size() == 1) return {tree[0]};
  const PrimitiveId symbol = tree[0].primitive;
  const bool binary = symbol <= Symbol::power;
  Tree a = tidy(first_argument(tree), language);
  Tree b = binary ? tidy(second_argument(tree), language) : Tree();
  if (is_constant(a) && (!binary || is_constant(b))) {
    const double value = language[symbol](a[0].value, binary ? b[0].value : 0, 0);
    if (std::isfinite(value)) return number(value);
  }
  return binary ? tidy_binary(symbol, std::move(a), std::move(b)) : make_tree(symbol, {a});
}

void insert_term(Forest& terms, Tree term) {
  const auto place = std::ranges::lower_bound(terms, term, precedes);
  if (place == terms.end() || *place != term) terms.insert(place, std::move(term));
}

std::vector<TreeView> summands(TreeView tree) {
  std::vector<TreeView> parts;
  for (std::size_t at = 0; at < tree.size();) {
    const TreeView part = subtree(tree, at);
    if (!is_sum(part)) parts.push_back(part);
    at += is_sum(part) ? 1 : part.size();
  }
  return parts;
}

Forest terms_of(TreeView tree, const PrimitiveSet& language) {
  Forest terms;
  add_tidy_terms(terms, tidy(tree, language));
  return terms;
}

Tree weighted_sum(const Forest& terms, std::span<const double> weights, double intercept) {
  Tree sum;
  const auto add = [&](TreeView term, double weight) {
    if (weight == 0) return;
    sum = sum.empty() ? weighted(term, weight)
                      : make_tree(weight < 0 ? Symbol::subtract : Symbol::add,
                                  {sum, weighted(term, std::abs(weight))});
  };
  for (std::size_t i = 0; i < terms.size(); ++i) add(terms[i], weights[i]);
  add(number(1), intercept);
  return sum.empty() ? number(0) : sum;
}

}  // namespace strider::regress
