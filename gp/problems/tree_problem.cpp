#include "gp/problems/tree_problem.hpp"

#include <algorithm>
#include <stdexcept>

#include "gp/core/text.hpp"
#include "gp/tree/changes.hpp"
#include "gp/tree/constants.hpp"
#include "gp/tree/infix_parser.hpp"
#include "gp/tree/infix_printer.hpp"
#include "gp/tree/parser.hpp"
#include "gp/tree/printer.hpp"
#include "gp/tree/simplifier.hpp"

namespace strider {
namespace {

/// What is wrong with a primitive, if anything.
std::string fault_of(const Primitive& primitive, const PrimitiveSet& set) {
  const auto unknown = [&](Type type) { return type >= set.types.size(); };
  const std::size_t arity = primitive.arguments.size();
  if (primitive.name.empty() || primitive.name.find_first_of("();# \t\r\n") != std::string::npos)
    return "needs a name without blanks, brackets, ; or #";
  if (std::ranges::count(set.primitives, primitive.name, &Primitive::name) > 1)
    return "stands twice";
  if (unknown(primitive.result) || std::ranges::any_of(primitive.arguments, unknown))
    return "has a type that is not in `types`";
  if (primitive.operation == Operation::index && primitive.count < 1) return "needs a `count`";
  if (primitive.is_constant()) return arity == 0 ? "" : "is a constant, and takes no arguments";
  switch (primitive.operation) {
    case Operation::input:
      if (primitive.slot < 0 || primitive.slot >= set.inputs) return "has a slot beyond `inputs`";
      return arity <= 1 ? "" : "takes at most one argument, an index";
    case Operation::call:
      if (primitive.function == nullptr) return "needs a `function`";
      return arity <= 3 ? "" : "takes at most three arguments";
    case Operation::own:
      return "";
    case Operation::choose:
      return arity == 3 ? "" : "takes three arguments";
    default:
      return arity == 2 ? "" : "takes two arguments";
  }
}

PrimitiveSet checked(PrimitiveSet set, std::span<const Type> roots) {
  for (const Primitive& primitive : set.primitives) {
    const std::string fault = fault_of(primitive, set);
    if (!fault.empty()) throw std::logic_error("the primitive \"" + primitive.name + "\" " + fault);
  }
  if (roots.empty() || std::ranges::max(roots) >= set.types.size())
    throw std::logic_error("each tree of a solution needs a type from `types`");
  return set;
}

bool uses(const PrimitiveSet& set, Operation operation) {
  return std::ranges::contains(set.primitives, operation, &Primitive::operation);
}

}  // namespace

TreeProblem::TreeProblem(PrimitiveSet language, std::vector<Type> roots,
                         const BreederSettings& settings)
    : language_(checked(std::move(language), roots)),
      roots_(std::move(roots)),
      breeder_(language_, roots_, settings) {}

std::vector<Parameter> TreeProblem::parameters(const Forest& trees) const {
  std::vector<Parameter> parameters;
  for (const double value : constants_of(trees, language_))
    parameters.push_back({value, std::max(std::abs(value), 1.0)});
  return parameters;
}

void TreeProblem::set_parameters(Forest& trees, std::span<const double> values) const {
  set_constants(trees, language_, values);
}

void TreeProblem::suggest_tuning(Options& options) const {
  if (!uses(language_, Operation::real)) return;
  options.suggest("tuned_share", "0.002");
  options.suggest("tuning_evaluations", "200");
}

void TreeProblem::finish(Forest& trees) const {
  if (!uses(language_, Operation::own)) trees = simplify(trees, language_);
}

Remarks TreeProblem::remarks(const Forest& trees) const {
  if (uses(language_, Operation::own)) return {};
  const std::string formulas = to_infix(trees, {language_});
  return {.notes = formulas, .facts = {{"formulas", formulas}}};
}

std::string TreeProblem::print(const Forest& trees) const { return to_sexpr(trees, language_); }

Forest TreeProblem::parse(const Source& source) const {
  if (!is_infix(source, 0, language_)) return parse_forest(source, language_, roots_);
  std::size_t end = 0;
  Forest trees = parse_infix(source, end, {language_}, roots_);
  if (end < source.text.size()) source.fail(end, "stray text after the formulas");
  return trees;
}

std::string TreeProblem::change(const Forest& parent, const Forest& child) const {
  return describe_changes(parent, child, {language_});
}

std::vector<PrimitiveId> read_primitives(Options& options, std::string_view key,
                                         std::string_view fallback,
                                         std::span<const std::string> names,
                                         std::string_view help) {
  const std::string list = options.text(key, fallback, help);
  std::vector<PrimitiveId> places;
  for (const std::string_view name : split(list, ", ")) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
      options.refuse(key, in_quotes(name) + " is not one of " + join(names, ", "));
    places.push_back(found - names.begin());
  }
  return places;
}

}  // namespace strider
