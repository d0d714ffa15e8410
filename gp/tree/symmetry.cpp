#include "gp/tree/symmetry.hpp"

#include <algorithm>

namespace strider {

Mirror Mirror::none(std::size_t trees) {
  Mirror mirror;
  for (std::size_t place = 0; place < trees; ++place) mirror.trees.push_back({place, false});
  return mirror;
}

Symmetry::Symmetry(const PrimitiveSet& set, Type real, Mirror mirror)
    : set_(set),
      sums_(set, real),
      mirror_(std::move(mirror)),
      subtract_(set.find(Operation::subtract, real).value()) {
  for (std::size_t place = 0; place < mirror_.trees.size(); ++place) {
    if (mirror_.trees[place].twin >= place) kept_.push_back(place);
  }
}

Tree Symmetry::image(TreeView tree) const {
  Tree result(tree.begin(), tree.end());
  for (Node& node : result) {
    if (set_[node.primitive].operation != Operation::index) continue;
    const auto found = mirror_.indices.find(set_[node.primitive].result);
    if (found != mirror_.indices.end())
      node.value = found->second[static_cast<std::size_t>(node.value)];
  }
  return result;
}

Forest Symmetry::image(const Forest& forest) const {
  Forest result;
  for (const auto [twin, flips] : mirror_.trees) {
    Tree& tree = result.emplace_back(image(forest[twin]));
    if (flips) tree = sums_.merged(negated(tree));
  }
  return result;
}

bool Symmetry::is_even(TreeView tree) const { return std::ranges::equal(tree, image(tree)); }

/// Applies a linear `map` to the operands of a sum, or to the factor beside an even one. Nothing
/// for any other tree.
std::optional<Tree> Symmetry::distributed(TreeView tree,
                                          Tree (Symmetry::*map)(TreeView) const) const {
  const PrimitiveId root = tree[0].primitive;
  const Operation operation = set_[root].operation;
  const std::vector<TreeView> in = arguments(tree);
  if (operation == Operation::add || operation == Operation::subtract)
    return make_tree(root, {(this->*map)(in[0]), (this->*map)(in[1])});
  if (operation == Operation::multiply && is_even(in[0]))
    return make_tree(root, {in[0], (this->*map)(in[1])});
  if (operation == Operation::multiply && is_even(in[1]))
    return make_tree(root, {(this->*map)(in[0]), in[1]});
  return std::nullopt;
}

/// The difference moves inside sums and even factors, so that their nodes stand only once.
Tree Symmetry::odd(TreeView half) const {
  if (is_even(half)) return sums_.sum({});
  if (auto inside = distributed(half, &Symmetry::odd)) return *std::move(inside);
  return make_tree(subtract_, {half, image(half)});
}

/// Undoes odd(), and leaves alone what that cannot have made.
Tree Symmetry::odd_half(TreeView tree) const {
  if (tree[0].primitive == subtract_) {
    const std::vector<TreeView> in = arguments(tree);
    if (std::ranges::equal(in[1], image(in[0]))) return {in[0].begin(), in[0].end()};
  }
  if (auto inside = distributed(tree, &Symmetry::odd_half)) return *std::move(inside);
  return {tree.begin(), tree.end()};
}

Forest Symmetry::nearest_half(const Forest& forest) const {
  Forest half;
  for (const std::size_t place : kept_)
    half.push_back(is_odd(place) ? odd_half(forest[place]) : forest[place]);
  return half;
}

std::optional<Forest> Symmetry::half(const Forest& forest) const {
  for (const std::size_t place : kept_) {
    const auto [twin, flips] = mirror_.trees[place];
    if (!flips && forest[place].size() != forest[twin].size()) return std::nullopt;
  }
  Forest half = nearest_half(forest);
  return whole(half) == forest ? std::optional(std::move(half)) : std::nullopt;
}

Forest Symmetry::whole(const Forest& half) const {
  Forest forest(mirror_.trees.size());
  for (std::size_t i = 0; const std::size_t place : kept_) {
    const Tree& tree = half[i++];
    const auto [twin, flips] = mirror_.trees[place];
    forest[place] = is_odd(place) ? odd(tree) : tree;
    if (twin != place) forest[twin] = flips ? negated(image(tree)) : image(tree);
  }
  return forest;
}

Forest Symmetry::merged(Forest half) const {
  for (std::size_t i = 0; const std::size_t place : kept_) {
    Tree& tree = half[i++];
    tree = sums_.merged(tree);
    if (!is_odd(place)) continue;
    std::vector<Term> terms = sums_.terms(tree);
    std::erase_if(terms, [&](const Term& term) { return is_even(term.factor); });
    for (Term& term : terms) {
      Tree other = image(term.factor);
      if (std::ranges::lexicographical_compare(other, term.factor, {}, &Node::value, &Node::value))
        term = {-term.weight, std::move(other)};
    }
    tree = sums_.sum(terms);
  }
  return half;
}

}  // namespace strider
