#include "gp/problems/regress/language.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "gp/core/text.hpp"
#include "gp/problems/function/formula.hpp"
#include "gp/tree/infix_printer.hpp"
#include "gp/tree/parser.hpp"

namespace strider::regress {
namespace {

constexpr Type real = 0;
constexpr PrimitiveId stored_asin = 0xffff;

std::vector<std::string> input_names(const PrimitiveSet& language) {
  std::vector<std::string> names;
  for (std::size_t id = Symbol::first_input; id < language.primitives.size(); ++id)
    names.push_back(language[id].name);
  return names;
}

/// Only an s-expression has one pair of brackets right after another, or a number after a name.
bool is_sexpr(const Source& source, const PrimitiveSet& language) {
  std::string text = source.text.substr(skip_blanks(source, 0));
  if (text.starts_with('(' + language[Symbol::constant].name + ' ')) return true;
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return text.contains(")(") || text.starts_with("(**");
}

Tree tree_of(const Formula::Step& step, std::span<Tree> earlier, const Source& source,
             const PrimitiveSet& language) {
  if (step.op == nullptr) return step.variable < 0 ? number(step.constant) : input(step.variable);
  const Tree first = std::move(earlier[step.first]);
  if (step.op->name == "neg") {
    if (is_constant(first)) return number(-first[0].value);
    return make_tree(Symbol::multiply, {number(-1), first});
  }
  const auto known = std::span(language.primitives).first(Symbol::first_input);
  const auto symbol = static_cast<PrimitiveId>(
      std::ranges::find(known, step.op->name == "pow" ? "**" : step.op->name, &Primitive::name) -
      known.begin());
  if (symbol == known.size()) {
    source.fail(source.text.find(step.op->name),
                fmt::format("regress has no function {}", step.op->name));
  }
  if (step.op->arity == 1) return make_tree(symbol, {first});
  const Tree second = std::move(earlier[step.second]);
  if (symbol == Symbol::power && second == number(2)) return make_tree(Symbol::square, {first});
  return make_tree(symbol, {first, second});
}

Tree parse_python(const Source& source, const PrimitiveSet& language) {
  const Formula formula = Formula::parse(source, input_names(language));
  std::vector<Tree> trees;
  for (const Formula::Step& step : formula.steps) {
    trees.push_back(tree_of(step, trees, source, language));
    if (trees.back().size() > max_nesting && depth(trees.back()) > max_nesting)
      source.fail(0, fmt::format("nested deeper than the limit of {}", max_nesting));
  }
  return trees.back();
}

}  // namespace

const std::vector<std::string>& function_names() {
  static const std::vector<std::string> names{"add", "sub", "mul", "div", "pow",  "square", "sqrt",
                                              "exp", "log", "sin", "cos", "tanh", "abs",    "asin"};
  return names;
}

PrimitiveSet make_language(std::span<const std::string> inputs,
                           std::span<const PrimitiveId> functions) {
  const auto unary = [](std::string name, Function function) {
    return Primitive{std::move(name), Operation::call, real, {real}, 0, 0, function};
  };
  using D = double;
  PrimitiveSet language{
      .types = {"real"},
      .primitives = {{std::ranges::contains(inputs, "R") ? "R:" : "R", Operation::real, real},
                     {"+", Operation::add, real, {real, real}},
                     {"-", Operation::subtract, real, {real, real}},
                     {"*", Operation::multiply, real, {real, real}},
                     {"/", Operation::divide, real, {real, real}},
                     {"**",
                      Operation::call,
                      real,
                      {real, real},
                      0,
                      0,
                      [](D a, D b, D) { return std::pow(a, b); }},
                     unary("**2", [](D a, D, D) { return a * a; }),
                     unary("sqrt", [](D a, D, D) { return std::sqrt(a); }),
                     unary("exp", [](D a, D, D) { return std::exp(a); }),
                     unary("log", [](D a, D, D) { return std::log(a); }),
                     unary("sin", [](D a, D, D) { return std::sin(a); }),
                     unary("cos", [](D a, D, D) { return std::cos(a); }),
                     unary("tanh", [](D a, D, D) { return std::tanh(a); }),
                     unary("abs", [](D a, D, D) { return std::abs(a); }),
                     unary("asin", [](D a, D, D) { return std::asin(a); })},
      .inputs = static_cast<int>(inputs.size())};
  for (PrimitiveId id = Symbol::add; id < Symbol::first_input; ++id) {
    // A power is made only by a mutation of its own, which gives it a constant exponent.
    // An arcsine is made only as a link.
    const bool drawn =
        std::ranges::contains(functions, id) && id != Symbol::power && id != Symbol::asin;
    language.primitives[id].frequency = !drawn                   ? 0
                                        : id == Symbol::multiply ? 8
                                        : id <= Symbol::divide   ? 3
                                                                 : 1;
  }
  for (int slot = 0; const std::string& name : inputs)
    language.primitives.push_back({name, Operation::input, real, {}, slot++});
  return language;
}

Forest stored(Forest trees) {
  for (Node& node : trees | std::views::join) {
    if (node.primitive >= Symbol::asin)
      node.primitive = node.primitive == Symbol::asin ? stored_asin : node.primitive - 1;
  }
  return trees;
}

Forest restored(Forest trees) {
  for (Node& node : trees | std::views::join) {
    if (node.primitive >= Symbol::asin)
      node.primitive =
          node.primitive == stored_asin ? PrimitiveId{Symbol::asin} : node.primitive + 1;
  }
  return trees;
}

int whole_exponent(TreeView power) {
  constexpr double largest = 16;
  const TreeView exponent = second_argument(power);
  const double value = exponent[0].value;
  const bool whole = is_constant(exponent) && value == std::floor(value);
  return whole && std::abs(value) <= largest ? static_cast<int>(value) : 0;
}

std::string to_python(TreeView tree, const PrimitiveSet& language) {
  const std::vector<std::string> names = input_names(language);
  return to_infix_line(tree, {.set = language, .inputs = names, .exact = true});
}

Tree parse_formula(const Source& source, const PrimitiveSet& language) {
  Tree tree = is_sexpr(source, language) ? parse_forest(source, language, std::array{real})[0]
                                         : parse_python(source, language);
  // Written out it may nest deeper, as a tower of powers does, and a run's best.txt must read back.
  parse_python({source.name + ", written out as Python", to_python(tree, language)}, language);
  return tree;
}

}  // namespace strider::regress
