#include "gp/tree/simplifier.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace strider {
namespace {

/// Builds the result in one vector: a node's arguments are simplified first, and then the node.
class Simplifier {
 public:
  explicit Simplifier(const PrimitiveSet& set) : set_(set) {}

  void append(TreeView tree) {
    const std::size_t root = result_.size();
    result_.push_back(tree[0]);
    for (const TreeView argument : arguments(tree)) append(argument);
    result_[root].size = result_.size() - root;
    if (set_[tree[0].primitive].is_terminal()) return;
    if (const auto simpler = rewrite(subtree(result_, root))) {
      result_.resize(root);
      result_.insert(result_.end(), simpler->begin(), simpler->end());
    }
  }

  Tree take() { return std::move(result_); }

 private:
  [[nodiscard]] bool is_constant(TreeView tree) const {
    return set_[tree[0].primitive].is_constant();
  }
  [[nodiscard]] bool is(TreeView tree, double value) const {
    return is_constant(tree) && tree[0].value == value;
  }

  /// The language has no way to write infinity or NaN.
  [[nodiscard]] std::optional<Tree> constant(Type type, double value) const {
    auto id = set_.find(Operation::real, type);
    if (!id) id = set_.find(Operation::boolean, type);
    if (!id || !std::isfinite(value)) return std::nullopt;
    return make_constant(*id, value);
  }

  [[nodiscard]] std::optional<Tree> rewrite(TreeView tree) const {
    const Primitive& primitive = set_[tree[0].primitive];
    const std::vector<TreeView> in = arguments(tree);
    if (std::ranges::all_of(in, [&](TreeView argument) { return is_constant(argument); })) {
      std::array<double, 3> known{};
      for (std::size_t i = 0; i < in.size(); ++i) known.at(i) = in[i][0].value;
      return constant(primitive.result, primitive(known[0], known[1], known[2]));
    }
    if (primitive.operation == Operation::divide && is(in[1], 0))
      return constant(primitive.result, 1);
    const bool strict =
        primitive.operation == Operation::less || primitive.operation == Operation::greater;
    if (strict && std::ranges::equal(in[0], in[1])) return constant(primitive.result, 0);
    const auto kept = only_argument_that_counts(primitive.operation, in);
    return kept ? std::optional(Tree(in[*kept].begin(), in[*kept].end())) : std::nullopt;
  }

  /// x + 0 may turn -0 into 0, which no built-in operation tells apart.
  [[nodiscard]] std::optional<int> only_argument_that_counts(
      Operation operation, const std::vector<TreeView>& in) const {
    using enum Operation;
    if (operation == choose && is_constant(in[0])) return is(in[0], 0) ? 2 : 1;
    if (operation == choose && std::ranges::equal(in[1], in[2])) return 1;
    if ((operation == add || operation == subtract) && is(in[1], 0)) return 0;
    if ((operation == multiply || operation == divide) && is(in[1], 1)) return 0;
    if ((operation == add && is(in[0], 0)) || (operation == multiply && is(in[0], 1))) return 1;
    return std::nullopt;
  }

  const PrimitiveSet& set_;
  Tree result_;
};

}  // namespace

Tree simplify(TreeView tree, const PrimitiveSet& set) {
  Simplifier simplifier(set);
  simplifier.append(tree);
  return simplifier.take();
}

Forest simplify(const Forest& forest, const PrimitiveSet& set) {
  Forest simpler;
  for (const Tree& tree : forest) simpler.push_back(simplify(tree, set));
  return simpler;
}

}  // namespace strider
