#include "gp/tree/shrinker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>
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

/// A value for each sample.
using Column = std::vector<double>;

/// A function with the values of its arguments.
struct Call {
  const Primitive* primitive;
  std::vector<Column> arguments;
  std::size_t open = 0;  ///< the argument that is being shrunk

  /// Fills `out`, with `in` in place of the open argument.
  void run(const Column& in, Column& out) const {
    std::array columns{in.data(), in.data(), in.data()};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (i != open) columns.at(i) = arguments[i].data();
    }
    const auto fill = [&](const auto& function) {
      for (std::size_t i = 0; i < out.size(); ++i)
        out[i] = function(columns[0][i], columns[1][i], columns[2][i]);
    };
    // The commonest operations get loops of their own, which are vectorised.
    using enum Operation;
    using D = double;
    if (primitive->operation == add) return fill([](D a, D b, D) { return a + b; });
    if (primitive->operation == subtract) return fill([](D a, D b, D) { return a - b; });
    if (primitive->operation == multiply) return fill([](D a, D b, D) { return a * b; });
    fill(*primitive);
  }

  [[nodiscard]] Column values() const {
    Column out(arguments[open].size());
    run(arguments[open], out);
    return out;
  }
};

/// Goes through a tree from its root. It keeps every function's values, so that a trial works out
/// only the ancestors of the part that it replaces.
class Shrinker {
 public:
  Shrinker(TreeView tree, const PrimitiveSet& set, const Samples& samples, double tolerance,
           const std::function<double(double)>& effective)
      : tree_(tree),
        set_(set),
        samples_(samples),
        tolerance_(tolerance),
        effective_(effective),
        function_values_(tree.size()) {
    for (std::size_t at = tree.size(); at-- > 0;) {
      if (!primitive(at).is_terminal()) function_values_[at] = call_at(at).values();
    }
    effects_ = effects_of(values_at(0));
  }

  /// Appends what is left of the part at `at` to `result`, and returns its values.
  Column append(std::size_t at, Tree& result) {
    while (tree_[at].size > 1) {
      if (const auto real = set_.find(Operation::real, primitive(at).result)) {
        const double average = mean(values_at(at));
        if (Column flat(samples_.size(), average); std::isfinite(average) && accept(flat)) {
          result.push_back(make_constant(*real, average)[0]);
          return flat;
        }
      }
      const auto argument = accepted_argument(at);
      if (!argument) break;
      at = *argument;
    }
    if (!primitive(at).is_terminal()) return append_call(at, result);
    std::ranges::copy(subtree(tree_, at), std::back_inserter(result));
    return values_at(at);
  }

 private:
  [[nodiscard]] const Primitive& primitive(std::size_t at) const {
    return set_[tree_[at].primitive];
  }

  [[nodiscard]] std::vector<std::size_t> argument_places(std::size_t at) const {
    std::vector<std::size_t> places;
    for (const TreeView argument : arguments(subtree(tree_, at)))
      places.push_back(argument.data() - tree_.data());
    return places;
  }

  [[nodiscard]] Column values_at(std::size_t at) const {
    if (!primitive(at).is_terminal()) return function_values_[at];
    Column values(samples_.size(), tree_[at].value);
    if (primitive(at).operation != Operation::input) return values;
    const int index = tree_[at].size > 1 ? static_cast<int>(tree_[at + 1].value) : 0;
    const int slot = primitive(at).slot + index;
    std::ranges::transform(samples_, values.begin(), [&](const auto& row) { return row[slot]; });
    return values;
  }

  [[nodiscard]] Call call_at(std::size_t at) const {
    Call call{&primitive(at)};
    for (const std::size_t place : argument_places(at)) call.arguments.push_back(values_at(place));
    return call;
  }

  Column append_call(std::size_t at, Tree& result) {
    const std::size_t root = result.size();
    result.push_back(tree_[at]);
    ancestors_.push_back(call_at(at));
    for (std::size_t i = 0; const std::size_t place : argument_places(at)) {
      ancestors_.back().open = i;
      Column values = append(place, result);
      ancestors_.back().arguments[i++] = std::move(values);
    }
    result[root].size = result.size() - root;
    Column values = ancestors_.back().values();
    ancestors_.pop_back();
    return values;
  }

  /// The smallest argument that can stand in for its function.
  std::optional<std::size_t> accepted_argument(std::size_t at) {
    std::vector<std::size_t> places = argument_places(at);
    std::ranges::stable_sort(places, {}, [&](std::size_t place) { return tree_[place].size; });
    for (const std::size_t place : places) {
      if (primitive(place).result == primitive(at).result && accept(values_at(place))) return place;
    }
    return std::nullopt;
  }

  /// What the whole tree does on the first samples if the current part has these values there.
  [[nodiscard]] Column effects_of(Column values) const {
    Column next(values.size());
    for (auto& call : ancestors_ | std::views::reverse) {
      call.run(values, next);
      values.swap(next);
    }
    std::ranges::transform(values, values.begin(), std::cref(effective_));
    return values;
  }

  /// Gives the current part these values, if that changes little enough.
  bool accept(const Column& values) {
    const auto change = [&](const Column& effects) {
      return difference(effects, effects_, std::numeric_limits<double>::max());
    };
    // A few samples are often enough to use up the tolerance of them all.
    const Column few(values.begin(), values.begin() + std::min<std::size_t>(values.size(), 16));
    const double share = static_cast<double>(few.size()) / static_cast<double>(values.size());
    if (change(effects_of(few)) * std::sqrt(share) > 1.01 * tolerance_) return false;
    Column effects = effects_of(values);
    if (change(effects) >= tolerance_) return false;
    effects_ = std::move(effects);
    return true;
  }

  TreeView tree_;
  const PrimitiveSet& set_;
  const Samples& samples_;
  double tolerance_;
  const std::function<double(double)>& effective_;
  std::vector<Column> function_values_;  ///< before any change; empty for a terminal
  std::vector<Call> ancestors_;          ///< of the current part
  Column effects_;
};

}  // namespace

Tree shrink(TreeView tree, const PrimitiveSet& set, const Samples& samples, double tolerance,
            const std::function<double(double)>& effective) {
  const Tree simpler = simplify(tree, set);
  Tree result;
  Shrinker(simpler, set, samples, tolerance, effective).append(0, result);
  return merge_constant_terms(simplify(result, set), set);
}

}  // namespace strider
