// A formula in other languages.

#include <fmt/format.h>

#include <algorithm>

#include "gp/core/text.hpp"
#include "gp/problems/regress/language.hpp"
#include "gp/problems/regress/model.hpp"

namespace strider::regress {
namespace {

/// 0 for a sum or what begins with a sign, 1 for a product, and 2 for the rest.
int tightness_of(TreeView tree) {
  if (is_sum(tree) || (is_constant(tree) && tree[0].value < 0)) return 0;
  return tree[0].primitive == Symbol::multiply || tree[0].primitive == Symbol::divide ? 1 : 2;
}

const std::string& function_name(TreeView tree) {
  return function_names()[tree[0].primitive - Symbol::add];
}

std::string c_name(const std::string& name) {
  constexpr std::string_view taken =
      "alignas alignof asm auto bool case char const constexpr default do double enum extern fabs "
      "false "
      "float goto inline int linux long nullptr pow register restrict short signed sizeof static "
      "struct switch true "
      "typedef typeof union unix unsigned void volatile INFINITY NAN";
  return std::ranges::contains(split(taken, " "), name) || name.starts_with("M_") ? name + "_"
                                                                                  : name;
}

std::string c_text(TreeView tree, std::span<const std::string> names) {
  const PrimitiveId symbol = tree[0].primitive;
  if (symbol >= Symbol::first_input) return c_name(names[symbol - Symbol::first_input]);
  if (symbol == Symbol::constant) {
    const std::string digits = fmt::format("{}", tree[0].value);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
  }
  const auto part = [&](TreeView operand, int needed) {
    return tightness_of(operand) < needed ? '(' + c_text(operand, names) + ')'
                                          : c_text(operand, names);
  };
  const TreeView first = first_argument(tree);
  if (symbol == Symbol::square) return fmt::format("pow({}, 2.0)", part(first, 0));
  if (symbol > Symbol::power)
    return fmt::format("{}({})", symbol == Symbol::abs ? "fabs" : function_name(tree),
                       part(first, 0));
  if (symbol == Symbol::power)
    return fmt::format("pow({}, {})", part(first, 0), part(second_argument(tree), 0));
  const int own = tightness_of(tree);
  return fmt::format("{} {} {}", part(first, is_constant(first) ? 0 : own),
                     "+-*/"[symbol - Symbol::add], part(second_argument(tree), own + 1));
}

/// "omega_0" has a Greek letter and a subscript, and a word is upright.
std::string latex_name(const std::string& name) {
  constexpr std::string_view greek =
      "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
      "upsilon phi chi psi omega "
      "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega";
  const auto is_greek = [&](std::string_view word) {
    return std::ranges::contains(split(greek, " "), word);
  };
  const std::vector<std::string_view> words = split(name, "_");
  if (words.empty()) return "\\_";
  std::string_view stem = words[0];
  std::vector<std::string> lower(words.begin() + 1, words.end());
  if (const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
      digits > 0 && digits < stem.size()) {
    lower.emplace(lower.begin(), stem.substr(digits));
    stem = stem.substr(0, digits);
  }
  if (stem.size() > 1 && !is_greek(stem))
    return fmt::format("\\mathrm{{{}}}",
                       join(std::vector<std::string>(words.begin(), words.end()), "\\_"));
  return fmt::format("{}{}{}", is_greek(stem) ? "\\" : "", stem,
                     lower.empty() ? "" : "_{\\mathrm{" + join(lower, ",") + "}}");
}

std::string latex_text(TreeView tree, std::span<const std::string> names) {
  const PrimitiveId symbol = tree[0].primitive;
  if (symbol >= Symbol::first_input) return latex_name(names[symbol - Symbol::first_input]);
  if (symbol == Symbol::constant) {
    const std::string digits = fmt::format("{}", tree[0].value);
    const auto parts = split(digits, "e");
    return parts.size() == 1
               ? digits
               : fmt::format("{} \\times 10^{{{}}}", parts[0], *parse_integer(parts[1]));
  }
  const auto part = [&](TreeView operand, bool in_brackets = false) {
    return in_brackets ? "\\left(" + latex_text(operand, names) + "\\right)"
                       : latex_text(operand, names);
  };
  const TreeView first = first_argument(tree);
  const bool is_compound = first.size() > 1 || is_constant(first);
  if (symbol == Symbol::square) return part(first, is_compound) + "^{2}";
  if (symbol == Symbol::sqrt) return "\\sqrt{" + part(first) + '}';
  if (symbol == Symbol::abs) return "\\left|" + part(first) + "\\right|";
  if (symbol == Symbol::asin) return "\\arcsin" + part(first, true);
  if (symbol > Symbol::power)
    return '\\' + (symbol == Symbol::log ? "ln" : function_name(tree)) + part(first, true);
  const TreeView second = second_argument(tree);
  if (symbol == Symbol::power) return part(first, is_compound) + "^{" + part(second) + '}';
  if (symbol == Symbol::divide) return "\\frac{" + part(first) + "}{" + part(second) + '}';
  const std::string right = part(second, tightness_of(second) == 0);
  if (symbol != Symbol::multiply)
    return part(first) + (symbol == Symbol::add ? " + " : " - ") + right;
  if (is_constant(first) && first[0].value == -1) return '-' + right;
  return part(first, is_sum(first)) +
         (std::isdigit(static_cast<unsigned char>(right[0])) != 0 || right[0] == '-' ? " \\cdot "
                                                                                     : " \\, ") +
         right;
}

}  // namespace

std::string exported(const Model& model, Dialect dialect) {
  if (dialect == Dialect::latex) return latex_text(model.formula, model.names) + '\n';
  std::vector<std::string> inputs;
  for (const std::size_t i : model.used())
    inputs.push_back(dialect == Dialect::c ? "double " + c_name(model.names[i]) : model.names[i]);
  if (dialect == Dialect::c) {
    return fmt::format("#include <math.h>\n\ndouble predict({}) {{\n  return {};\n}}\n",
                       inputs.empty() ? "void" : join(inputs, ", "),
                       c_text(model.formula, model.names));
  }
  constexpr std::string_view functions = "asin, cos, exp, log, sin, sqrt, tanh";
  const std::string python = to_python(model.formula, make_language(model.names, {}));
  if (dialect == Dialect::python)
    return fmt::format("from math import {}\n\n\ndef predict({}):\n    return {}\n", functions,
                       join(inputs, ", "), python);
  return fmt::format(
      "from sympy import {}, symbols\n\n{}formula = {}\n", functions,
      inputs.empty() ? "" : fmt::format("{0} = symbols(\"{0}\", real=True)\n", join(inputs, ", ")),
      python);
}

}  // namespace strider::regress
