#include "gp/tree/shrinker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "gp/core/statistics.hpp"
#include "gp/tree/simplifier.hpp"

namespace strider {
namespace {

/// Gathers the constants of each chain of sums into one, which rounds differently.
Tree merge_constant_terms(Tree tree, const PrimitiveSet& set) {
  const auto operation = [&](std::size_t at) { return set[tree[at].primitive].operation; };
  for (std::size_t root = 0; root < tree.size(); ++root) {
    if (operation(root) != Operation::add) continue;
    Node* first = nullptr;
    for (std::size_t at = root; at < root + tree[root].size;) {
      if (operation(at) == Operation::real) {
        if (first == nullptr) {
          first = &tree[at];
        } else if (std::isfinite(first->value + tree[at].value)) {
          first->value += std::exchange(tree[at].value, 0);
        }
      }
      at += operation(at) == Operation::add ? 1 : tree[at].size;
    }
  }
  return simplify(tree, set);
}

/// What might stand in for a part, smallest first.
std::vector<Tree> stand_ins(TreeView part, const PrimitiveSet& set, const Samples& samples) {
  std::vector<Tree> choices;
  const Type type = set[part[0].primitive].result;
  if (const auto real = set.find(Operation::real, type)) {
    const double average = mean(outputs_on(part, set, samples));
    if (std::isfinite(average)) choices.push_back(make_constant(*real, average));
  }
  for (const TreeView argument : arguments(part)) {
    if (set[argument[0].primitive].result == type)
      choices.emplace_back(argument.begin(), argument.end());
  }
  std::ranges::stable_sort(choices, {}, &Tree::size);
  return choices;
}

}  // namespace

Tree shrink(TreeView tree, const PrimitiveSet& set, const Samples& samples, double tolerance,
            const std::function<double(double)>& effective) {
  const auto effects_of = [&](TreeView candidate) {
    std::vector<double> outputs = outputs_on(candidate, set, samples);
    std::ranges::transform(outputs, outputs.begin(), effective);
    return outputs;
  };
  Tree result = simplify(tree, set);
  std::vector<double> effects = effects_of(result);
  const auto try_to_replace = [&](std::size_t at) {
    for (const Tree& stand_in : stand_ins(subtree(result, at), set, samples)) {
      Tree smaller = replace_subtree(result, at, stand_in);
      std::vector<double> changed = effects_of(smaller);
      if (difference(effects, changed, std::numeric_limits<double>::max()) >= tolerance) continue;
      result = std::move(smaller);
      effects = std::move(changed);
      return true;
    }
    return false;
  };
  for (std::size_t at = 0; at < result.size(); ++at) {
    while (result[at].size > 1 && try_to_replace(at)) {
    }
  }
  return merge_constant_terms(simplify(result, set), set);
}

}  // namespace strider
