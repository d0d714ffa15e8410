#include "gp/tree/grower.hpp"

#include <algorithm>

#include "gp/tree/simplifier.hpp"

namespace strider {
namespace {

constexpr int terms_per_tree = 3;
constexpr int draws = 20;

/// The operands of the chain of sums at the root.
std::vector<TreeView> terms_of(TreeView tree, PrimitiveId add) {
  std::vector<TreeView> terms;
  for (std::size_t at = 0; at < tree.size(); at += tree[at].primitive == add ? 1 : tree[at].size) {
    if (tree[at].primitive != add) terms.push_back(subtree(tree, at));
  }
  return terms;
}

}  // namespace

Grower::Grower(const PrimitiveSet& set, const Breeder& breeder, Type real, std::vector<Tree> inputs,
               std::vector<Tree> conditions)
    : set_(set),
      breeder_(breeder),
      generator_(set),
      real_(real),
      constant_(set.find(Operation::real, real).value()),
      add_(set.find(Operation::add, real).value()),
      multiply_(set.find(Operation::multiply, real).value()),
      choose_(set.find(Operation::choose, real)),
      inputs_(std::move(inputs)),
      conditions_(std::move(conditions)) {}

void Grower::widen(Forest& forest) const {
  for (Tree& tree : forest) tree = widened(std::move(tree));
}

Tree Grower::widened(Tree sum) const {
  const auto has_term = [&](auto matches) {
    return std::ranges::any_of(terms_of(sum, add_), matches);
  };
  const auto alike = [&](const Node& a, const Node& b) {
    return a == b || (a.primitive == constant_ && b.primitive == constant_);
  };
  if (!has_term([&](TreeView term) { return term[0].primitive == constant_; }))
    add_term(sum, zero());
  for (const Tree& input : inputs_) {
    const auto is_multiple = [&](TreeView term) {
      return term[0].primitive == multiply_ && term[1].primitive == constant_ &&
             std::ranges::equal(term.subspan(2), input, alike);
    };
    if (!has_term(is_multiple)) add_term(sum, weighted(input));
  }
  return sum;
}

void Grower::sprout(Forest& forest, Rng& rng) const {
  for (Tree& tree : forest) {
    if (choose_) add_term(tree, make_tree(*choose_, {condition(rng), widened(zero()), zero()}));
    for (int added = 0, tried = 0; added < terms_per_tree && tried < draws; ++tried) {
      const Tree factor = simplify(generator_.full(real_, 1, rng), set_);
      if (!is_nonlinear(factor)) continue;
      add_term(tree, weighted(factor));
      ++added;
    }
  }
}

void Grower::adopt(Forest& child, const Forest& donor, Rng& rng) const {
  constexpr std::size_t largest = 40;  // nodes
  std::vector<TreeView> offers;
  for (const Tree& tree : donor) {
    for (std::size_t at = 0; at < tree.size(); ++at) {
      const TreeView part = subtree(tree, at);
      if (set_[part[0].primitive].result == real_ && part.size() <= largest && is_nonlinear(part)) {
        offers.push_back(part);
      }
    }
  }
  for (Tree& tree : child) {
    rng.shuffle(offers);
    int added = 0;
    for (const TreeView offer : offers) {
      if (added == terms_per_tree) break;
      if (std::search(tree.begin(), tree.end(), offer.begin(), offer.end()) != tree.end()) continue;
      add_term(tree, weighted(offer));
      ++added;
    }
  }
}

/// Whether the root does something that a weighted sum of its arguments could not. Quotients are
/// left out: their poles make any weight but zero wild.
bool Grower::is_nonlinear(TreeView tree) const {
  if (tree[0].primitive == multiply_) {
    return std::ranges::none_of(arguments(tree),
                                [&](TreeView factor) { return factor[0].primitive == constant_; });
  }
  return tree[0].primitive == choose_ || set_[tree[0].primitive].operation == Operation::call;
}

Tree Grower::condition(Rng& rng) const {
  if (!conditions_.empty() && rng.chance(0.7)) return rng.pick(conditions_);
  return generator_.full(set_[*choose_].arguments[0], 1, rng);
}

void Grower::add_term(Tree& tree, TreeView term) const {
  breeder_.graft(tree, 0, make_tree(add_, {tree, term}));
}

}  // namespace strider
