#include "gp/tree/sums.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace strider {
namespace {

bool is_number(const std::vector<Term>& terms) {
  return std::ranges::all_of(terms, [](const Term& term) { return term.factor.empty(); });
}

bool lacks_weight(const Term& term) { return !term.factor.empty() && std::abs(term.weight) == 1; }

}  // namespace

Sums::Sums(const PrimitiveSet& set, Type real)
    : set_(set),
      real_(real),
      constant_(set.find(Operation::real, real).value()),
      add_(set.find(Operation::add, real).value()),
      subtract_(set.find(Operation::subtract, real).value()),
      multiply_(set.find(Operation::multiply, real).value()) {}

std::vector<Term> Sums::terms(TreeView tree) const {
  const PrimitiveId root = tree[0].primitive;
  if (root == constant_) return {{tree[0].value}};
  if (root != add_ && root != subtract_ && root != multiply_)
    return {{1, with_merged_arguments(tree)}};
  const std::vector<TreeView> in = arguments(tree);
  if (root == multiply_) return product_terms(in[0], in[1]);
  std::vector<Term> all = terms(in[0]);
  for (Term& term : terms(in[1]))
    all.push_back({root == add_ ? term.weight : -term.weight, std::move(term.factor)});
  return all;
}

std::vector<Term> Sums::product_terms(TreeView left, TreeView right) const {
  std::vector<Term> first = terms(left);
  std::vector<Term> second = terms(right);
  if (is_number(second)) std::swap(first, second);
  if (!is_number(first)) {
    double weight = 1;
    for (std::vector<Term>* side : {&first, &second}) {
      if (side->size() == 1) weight *= std::exchange(side->front().weight, 1);
    }
    return {{weight, make_tree(multiply_, {sum(first), sum(second)})}};
  }
  double weight = 0;
  for (const Term& term : first) weight += term.weight;
  // Multiplying out c * (a - b) would need more nodes.
  if (std::ranges::count_if(second, lacks_weight) > 1) return {{weight, sum(second)}};
  for (Term& term : second) term.weight *= weight;
  return second;
}

Tree Sums::sum(const std::vector<Term>& terms) const {
  std::vector<Term> unlike;
  for (const Term& term : terms) {
    const auto like = std::ranges::find(unlike, term.factor, &Term::factor);
    if (like == unlike.end()) {
      unlike.push_back(term);
    } else {
      like->weight += term.weight;
    }
  }
  Tree total;
  for (const auto& [weight, factor] : unlike) {
    if (weight == 0) continue;
    const bool subtracts = weight == -1 && !total.empty() && !factor.empty();
    const Tree number = make_constant(constant_, weight);
    Tree term = factor.empty() ? number : factor;
    if (!factor.empty() && weight != 1 && !subtracts) term = make_tree(multiply_, {number, factor});
    total = total.empty() ? term : make_tree(subtracts ? subtract_ : add_, {total, term});
  }
  return total.empty() ? make_constant(constant_, 0) : total;
}

Tree Sums::merged(TreeView tree) const {
  if (set_[tree[0].primitive].result != real_) return with_merged_arguments(tree);
  Tree result = sum(terms(tree));
  const bool is_sound =
      result.size() <= tree.size() && depth(result) <= max_nesting &&
      std::ranges::all_of(result, [](const Node& node) { return std::isfinite(node.value); });
  return is_sound ? result : Tree(tree.begin(), tree.end());
}

Tree Sums::with_merged_arguments(TreeView tree) const {
  Tree result{tree[0]};
  for (const TreeView argument : arguments(tree)) result.append_range(merged(argument));
  result[0].size = result.size();
  return result;
}

}  // namespace strider
