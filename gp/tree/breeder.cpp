#include "gp/tree/breeder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace strider {
namespace {

/// A uniform choice among the nodes that match.
std::optional<std::size_t> pick_where(TreeView tree, Rng& rng, auto matches) {
  const auto count = std::ranges::count_if(tree, matches);
  if (count == 0) return std::nullopt;
  std::size_t at = 0;
  // No branch hangs on a node, since a processor could not foretell it.
  for (auto skip = rng.below(count); (skip -= matches(tree[at]) ? 1 : 0) >= 0;) ++at;
  return at;
}

int ancestors(TreeView tree, std::size_t at) {
  int count = 0;
  for (std::size_t i = 0; i < at; ++i) count += i + tree[i].size > at ? 1 : 0;
  return count;
}

/// A normal step whose own size is spread over two decades, so that some steps fit any scale.
double nudge(Rng& rng) {
  const double size = std::pow(10, rng.uniform(-2, 0));
  return size * rng.normal();
}

}  // namespace

BreederSettings BreederSettings::read(Options& options, bool real_constants) {
  const auto weight = [&](const std::string& kind, double fallback, const std::string& what) {
    return options.real(kind + "_mutation", fallback, {0, 1000},
                        "weight of the mutation that " + what);
  };
  const auto numeric = [&](const std::string& kind, double fallback, const std::string& what) {
    return real_constants ? weight(kind, fallback, what) : 0;
  };
  const BreederSettings settings{
      .max_nodes = options.integer("max_nodes", 300, {3, 1'000'000}, "most nodes in one tree"),
      .max_depth = options.integer("max_depth", 64, {2, max_nesting}, "deepest nesting of a tree"),
      .initial_levels =
          options.integer("initial_levels", 4, {1, 10}, "most levels of functions in a new tree"),
      .mutation_weights = {
          weight("subtree", 2, "grows a new subtree"), weight("point", 1, "changes one primitive"),
          weight("hoist", 1, "lifts a subtree over its ancestors"),
          numeric("constant", 3, "nudges a constant"), numeric("scale", 2, "scales a subtree"),
          numeric("term", 3, "adds a weighted input")}};
  if (std::ranges::max(settings.mutation_weights) == 0) {
    options.refuse("subtree_mutation", "at least one kind of mutation needs a weight above 0");
  }
  return settings;
}

Breeder::Breeder(const PrimitiveSet& set, std::vector<Type> roots, BreederSettings settings)
    : set_(set), roots_(std::move(roots)), settings_(settings), generator_(set) {
  for (const Primitive& primitive : set.primitives)
    kinds_.push_back(2 * primitive.result + (primitive.is_terminal() ? 1 : 0));
}

Forest Breeder::random(Rng& rng) const {
  Forest forest;
  for (const Type root : roots_) {
    Tree& tree = forest.emplace_back(generator_.grow(root, 0, rng));
    const bool full = rng.chance(0.5);
    for (int levels = 1 + rng.below(settings_.initial_levels); levels > 0; --levels) {
      if (graft(tree, 0,
                full ? generator_.full(root, levels, rng) : generator_.grow(root, levels, rng))) {
        break;
      }
    }
  }
  return forest;
}

std::optional<Crossing> Breeder::cross(Forest& child, const Forest& donor, Rng& rng) const {
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const std::size_t which = rng.below(child.size());
    Tree& tree = child[which];
    const std::size_t at = *pick_point(tree, std::nullopt, rng);
    const auto from = pick_point(donor[which], type_of(tree[at]), rng);
    if (from && graft(tree, at, subtree(donor[which], *from))) return Crossing{which, at, *from};
  }
  return std::nullopt;
}

void Breeder::splice(Forest& child, const Forest& donor, Rng& rng) const {
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const std::size_t which = rng.below(child.size());
    Tree& tree = child[which];
    const auto from = pick_point(donor[which], type_of(tree[0]), rng);
    if (!from) continue;
    const auto sum = with_term(tree, nudge(rng), subtree(donor[which], *from));
    if (sum && graft(tree, 0, *sum)) return;
  }
}

void Breeder::drop(Forest& forest, Rng& rng) const {
  std::vector<double> sizes;
  for (const Tree& tree : forest) sizes.push_back(static_cast<double>(tree.size()));
  Tree& tree = forest[rng.weighted(sizes)];
  const auto at = pick_where(tree, rng, [](const Node& node) { return node.size > 1; });
  if (!at) return;
  const std::vector<TreeView> heirs = heirs_of(subtree(tree, *at));
  if (!heirs.empty()) {
    graft(tree, *at, rng.pick(heirs));
  } else if (const auto real = set_.find(Operation::real, type_of(tree[*at]))) {
    graft(tree, *at, make_constant(*real, 0));
  }
}

/// The arguments that could stand in its place.
std::vector<TreeView> Breeder::heirs_of(TreeView function) const {
  std::vector<TreeView> heirs = arguments(function);
  std::erase_if(heirs, [&](TreeView heir) { return type_of(heir[0]) != type_of(function[0]); });
  return heirs;
}

std::optional<Mutation> Breeder::mutate(Forest& forest, Rng& rng) const {
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const auto kind = static_cast<Mutation>(rng.weighted(settings_.mutation_weights));
    if (mutate(rng.pick(forest), kind, rng)) return kind;
  }
  return std::nullopt;
}

bool Breeder::mutate(Tree& tree, Mutation kind, Rng& rng) const {
  const auto at = pick_where(tree, rng, [&](const Node& node) {
    if (kind == Mutation::drop) return node.size > 1;
    return kind != Mutation::constant || set_[node.primitive].operation == Operation::real;
  });
  if (!at) return false;
  const auto changed = mutant(subtree(tree, *at), kind, rng);
  return changed && graft(tree, *at, *changed);
}

bool Breeder::graft(Tree& tree, std::size_t at, TreeView graft) const {
  if (!admits(tree, at, graft)) return false;
  tree = replace_subtree(tree, at, graft);
  return true;
}

bool Breeder::admits(TreeView tree, std::size_t at, TreeView graft) const {
  const std::size_t size = tree.size() - tree[at].size + graft.size();
  if (size > std::max<std::size_t>(settings_.max_nodes, tree.size())) return false;
  // Only the graft can lie deeper than the tree was, and it is no deeper than it is large.
  const int above = ancestors(tree, at);
  if (above + std::ssize(graft) > settings_.max_depth) {
    const int nesting = above + depth(graft);
    if (nesting > settings_.max_depth && nesting > depth(tree)) return false;
  }
  return true;
}

/// Koza's rule: nine times in ten a function, since most nodes are leaves.
std::optional<std::size_t> Breeder::pick_point(TreeView tree, std::optional<Type> type,
                                               Rng& rng) const {
  const std::uint32_t kind = 2 * type.value_or(0) + (rng.chance(0.1) ? 1 : 0);
  const auto pick_by = [&](std::uint32_t mask) {
    return pick_where(
        tree, rng, [&](const Node& node) { return ((kinds_[node.primitive] ^ kind) & mask) == 0; });
  };
  const std::uint32_t type_bits = type ? ~1U : 0;
  const auto preferred = pick_by(type_bits | 1);
  return preferred ? preferred : pick_by(type_bits);
}

std::optional<Tree> Breeder::mutant(TreeView original, Mutation kind, Rng& rng) const {
  const Node& root = original[0];
  switch (kind) {
    case Mutation::subtree:
      return generator_.grow(type_of(root), rng.below(settings_.initial_levels), rng);
    case Mutation::point:
      return with_other_root(original, rng);
    case Mutation::hoist: {
      const TreeView below = original.subspan(1);
      const auto at =
          pick_where(below, rng, [&](const Node& n) { return type_of(n) == type_of(root); });
      if (!at) return std::nullopt;
      const TreeView lifted = subtree(below, *at);
      return Tree(lifted.begin(), lifted.end());
    }
    case Mutation::constant: {
      const double value = root.value + nudge(rng) * std::max(std::abs(root.value), 0.5);
      if (!std::isfinite(value)) return std::nullopt;
      return make_constant(root.primitive, value);
    }
    case Mutation::insert:
      return with_new_root(original, rng);
    case Mutation::drop: {
      const std::vector<TreeView> heirs = heirs_of(original);
      if (heirs.empty()) return std::nullopt;
      return Tree(std::from_range, rng.pick(heirs));
    }
    default:
      return with_arithmetic(original, kind, rng);
  }
}

std::optional<Tree> Breeder::with_other_root(TreeView original, Rng& rng) const {
  const Primitive& old = set_[original[0].primitive];
  std::vector<PrimitiveId> others;
  for (std::size_t id = 0; id < set_.primitives.size(); ++id) {
    const bool differs = id != original[0].primitive || old.is_constant();
    if (differs && set_[id].result == old.result && set_[id].arguments == old.arguments) {
      others.insert(others.end(), set_[id].frequency, id);
    }
  }
  if (others.empty()) return std::nullopt;
  Tree changed(original.begin(), original.end());
  changed[0] = generator_.node(rng.pick(others), rng);
  changed[0].size = changed.size();
  return changed;
}

std::optional<Tree> Breeder::with_new_root(TreeView original, Rng& rng) const {
  const Tree fresh = generator_.full(type_of(original[0]), 1 + rng.below(2), rng);
  const std::vector<TreeView> places = heirs_of(fresh);
  if (places.empty()) return std::nullopt;
  return replace_subtree(fresh, rng.pick(places).data() - fresh.data(), original);
}

std::optional<Tree> Breeder::with_arithmetic(TreeView original, Mutation kind, Rng& rng) const {
  const Type type = type_of(original[0]);
  const auto real = set_.find(Operation::real, type);
  const auto add = set_.find(Operation::add, type);
  const auto multiply = set_.find(Operation::multiply, type);
  if (!real || !add || !multiply) return std::nullopt;
  const double step = nudge(rng);
  if (kind == Mutation::scale)
    return make_tree(*multiply, {make_constant(*real, 1 + step), original});
  return with_term(original, step, generator_.grow(type, 0, rng));
}

std::optional<Tree> Breeder::with_term(TreeView original, double weight, TreeView factor) const {
  const Type type = type_of(original[0]);
  const auto real = set_.find(Operation::real, type);
  const auto add = set_.find(Operation::add, type);
  const auto multiply = set_.find(Operation::multiply, type);
  if (!real || !add || !multiply) return std::nullopt;
  return make_tree(*add, {make_tree(*multiply, {make_constant(*real, weight), factor}), original});
}

}  // namespace strider
