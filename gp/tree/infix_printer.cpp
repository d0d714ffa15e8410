#include "gp/tree/infix_printer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gp/core/text.hpp"

namespace strider {
namespace {

/// How tightly a formula holds together.
enum class Binding : std::uint8_t { choice, comparison, sum, product, atom };

Binding binding_of(Operation operation) {
  using enum Operation;
  if (operation == choose) return Binding::choice;
  if (operation == less || operation == greater || operation == equal) return Binding::comparison;
  if (operation == add || operation == subtract) return Binding::sum;
  if (operation == multiply || operation == divide) return Binding::product;
  return Binding::atom;
}

/// In place of a depth of indentation.
constexpr int one_line = -1;

class InfixPrinter {
 public:
  explicit InfixPrinter(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  /// On one line if that is short. Otherwise its further lines are indented `depth` times.
  [[nodiscard]] std::string print(TreeView tree, int depth) const {
    constexpr std::size_t longest_line = 72;
    if (depth == one_line || tree.size() <= longest_line) {
      std::string line = compose(tree, one_line);
      if (depth == one_line || line.size() <= longest_line) return line;
    }
    return compose(tree, depth);
  }

 private:
  static int deeper(int depth) { return depth == one_line ? one_line : depth + 1; }

  static std::string gap(int depth) {
    constexpr int deepest = 40;
    return depth == one_line ? " " : '\n' + std::string(2 * std::min(depth, deepest), ' ');
  }

  [[nodiscard]] const Primitive& root(TreeView tree) const {
    return vocabulary_.set[tree[0].primitive];
  }

  [[nodiscard]] std::string compose(TreeView tree, int depth) const {
    if (auto word = vocabulary_.word_for(tree)) return *word;
    const std::vector<TreeView> parts = arguments(tree);
    const Binding binding = binding_of(root(tree).operation);
    if (binding == Binding::choice) {
      return fmt::format("if {0}{3}then {1}{3}else {2}", print(parts[0], deeper(depth)),
                         bracketed(parts[1], Binding::comparison, depth),
                         print(parts[2], deeper(depth)), gap(depth));
    }
    if (binding != Binding::atom) return chain(tree, depth);
    if (is_power(tree)) {
      return in_power(parts[0], depth) + root(tree).name +
             (parts.size() > 1 ? in_power(parts[1], depth) : "");
    }
    std::vector<std::string> texts(parts.size());
    std::ranges::transform(parts, texts.begin(),
                           [&](TreeView part) { return print(part, deeper(depth)); });
    return fmt::format("{}({})", root(tree).name, join(texts, ", "));
  }

  [[nodiscard]] bool is_power(TreeView tree) const { return root(tree).name.starts_with("**"); }

  /// A power binds more tightly than a sign.
  [[nodiscard]] std::string in_power(TreeView part, int depth) const {
    const std::string text = bracketed(part, Binding::atom, depth);
    return is_power(part) || text.starts_with('-') ? '(' + text + ')' : text;
  }

  /// An operation between two operands. The terms of a long sum get a line each.
  [[nodiscard]] std::string chain(TreeView tree, int depth) const {
    const Primitive& primitive = root(tree);
    const Binding binding = binding_of(primitive.operation);
    const std::vector<TreeView> parts = arguments(tree);
    const Operation right = root(parts[1]).operation;
    // Division is protected, so a * (b / c) is not a * b / c.
    const bool right_joins =
        (primitive.operation == Operation::add && binding_of(right) == binding) ||
        (primitive.operation == Operation::multiply && is_pure_product(parts[1]));
    const auto operand = [&](TreeView part, bool joins) {
      if (joins) return chain(part, depth);
      return bracketed(part, static_cast<Binding>(static_cast<int>(binding) + 1), depth);
    };
    const bool left_joins =
        binding != Binding::comparison && binding_of(root(parts[0]).operation) == binding;
    std::string sign = primitive.name;
    std::string second = operand(parts[1], right_joins);
    if (sign == "+" && second.starts_with('-')) {
      sign = '-';
      second.erase(0, 1);
    }
    constexpr std::size_t short_factor = 24;
    const std::string first = operand(parts[0], left_joins);
    if (first == "-1" && sign == "*" && !second.starts_with('-')) return '-' + second;
    const bool breaks =
        !second.starts_with("(\n") &&
        (binding != Binding::product || std::min(first.size(), second.size()) > short_factor);
    return first + (breaks ? gap(depth) : " ") + sign + ' ' + second;
  }

  /// Whether a tree is a product with no division along its left edge.
  [[nodiscard]] bool is_pure_product(TreeView tree) const {
    std::size_t at = 0;
    while (root(tree.subspan(at)).operation == Operation::multiply) ++at;
    return at > 0 && root(tree.subspan(at)).operation != Operation::divide;
  }

  /// In brackets if it binds less tightly than `needed`.
  [[nodiscard]] std::string bracketed(TreeView tree, Binding needed, int depth) const {
    std::string text = print(tree, deeper(depth));
    if (binding_of(root(tree).operation) >= needed) return text;
    if (!text.contains('\n')) return '(' + text + ')';
    return '(' + gap(deeper(depth)) + text + gap(depth) + ')';
  }

  const Vocabulary& vocabulary_;
};

}  // namespace

std::string to_infix_line(TreeView tree, const Vocabulary& vocabulary) {
  return InfixPrinter(vocabulary).print(tree, one_line);
}

std::string to_infix(const Forest& forest, const Vocabulary& vocabulary) {
  std::string text;
  for (std::size_t i = 0; i < forest.size(); ++i) {
    const std::string formula = InfixPrinter(vocabulary).print(forest[i], 1);
    const std::string name =
        vocabulary.outputs.empty() ? fmt::format("tree{}", i + 1) : vocabulary.outputs[i];
    text += fmt::format("{}{} ={}{}\n", i > 0 ? "\n" : "", name,
                        formula.contains('\n') ? "\n  " : " ", formula);
  }
  return text;
}

}  // namespace strider
