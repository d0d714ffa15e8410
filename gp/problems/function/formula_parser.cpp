#include <boost/spirit/home/x3.hpp>
#include <fmt/format.h>

#include <numbers>

#include "gp/core/text.hpp"
#include "gp/problems/function/formula.hpp"

namespace strider {
namespace {

namespace x3 = boost::spirit::x3;

/// Turns the parts of a formula, which come in postfix order, into steps.
class FormulaBuilder {
 public:
  FormulaBuilder(const Source& source, std::span<const std::string> variables)
      : source_(source), formula_{.variables = {variables.begin(), variables.end()}} {}

  void enter(std::string_view here) {
    constexpr int deepest = 200;
    if (++depth_ > deepest)
      source_.fail(here, fmt::format("nested deeper than the limit of {}", deepest));
    if (++factors_ > Formula::most_factors)
      source_.fail(here, fmt::format("more than the limit of {} factors", Formula::most_factors));
  }
  void leave(std::string_view /*here*/) { --depth_; }

  /// x3::double_ misrounds many shortest-form doubles, so X3 only finds the word.
  void number(std::string_view word) {
    const auto value = parse_real(word);
    if (!value) source_.fail(word, fmt::format("{} is not a finite number", in_quotes(word)));
    push({.constant = *value});
  }

  void name(std::string_view word) {
    const std::vector<std::string>& given = formula_.variables;
    if (const auto found = std::ranges::find(given, word); found != given.end())
      return push({.variable = static_cast<int>(found - given.begin())});
    if (word == "pi") return push({.constant = std::numbers::pi});
    if (word == "e") return push({.constant = std::numbers::e});
    if (!given.empty()) {
      source_.fail(word,
                   fmt::format("there is no variable {}{}", in_quotes(word), hint(word, given)));
    }
    const auto is_foreign = [](char c) { return (c & 0x80) != 0; };
    if (word[0] == '_' || std::ranges::any_of(word, is_foreign)) {
      source_.fail(word, fmt::format("{} is not a variable such as x, x1 or width, nor pi or e",
                                     in_quotes(word)));
    }
    push({.variable = static_cast<int>(uses_.size())});
    uses_.emplace_back(word);
  }

  void binary(std::string_view sign_and_operand) { emit(find(sign_and_operand.substr(0, 1))); }
  void power(std::string_view /*text*/) { emit(find("pow")); }
  void negate(std::string_view /*text*/) { emit(find("neg")); }

  void open_call(std::string_view word) {
    calls_.push_back({&find(word == "ln" ? "log" : word), word, operands_.size()});
  }

  void close_call(std::string_view /*here*/) {
    const auto [op, word, operands_before] = calls_.back();
    calls_.pop_back();
    if (std::cmp_not_equal(operands_.size() - operands_before, op->arity)) {
      source_.fail(
          word, fmt::format("{} takes {} argument{}", word, op->arity, op->arity == 1 ? "" : "s"));
    }
    emit(*op);
  }

  void no_operand(std::string_view here) {
    source_.fail(here, "expected a number, a variable, a function or \"(\"");
  }
  void unclosed(std::string_view here) {
    source_.fail(here, "expected an operator such as *, or \")\"");
  }
  void stray(std::string_view here) {
    source_.fail(here, "expected an operator such as *, or the end");
  }

  /// Numbers the variables in their natural order.
  Formula finish() {
    if (!formula_.variables.empty()) return std::move(formula_);
    if (uses_.empty()) source_.fail(0, "the formula has no variable, such as x");
    const auto order = [](const std::string& name) {
      return std::tuple(name.substr(0, name.find_first_of("_0123456789")), name.size(), name);
    };
    std::vector<std::string>& variables = formula_.variables = uses_;
    std::ranges::sort(variables, {}, order);
    variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
    if (variables.size() > Formula::most_variables)
      source_.fail(0, fmt::format("more than the limit of {} variables", Formula::most_variables));
    for (const std::string& name : variables) refuse_if_run_together(name);
    for (Formula::Step& step : formula_.steps) {
      if (step.variable < 0) continue;
      step.variable = static_cast<int>(
          std::ranges::lower_bound(variables, order(uses_[step.variable]), {}, order) -
          variables.begin());
    }
    return std::move(formula_);
  }

 private:
  struct Call {
    const Operator* op;
    std::string_view word;
    std::size_t operands_before;
  };

  /// "xy" beside x and y, or "sinx", is a slip and no variable.
  void refuse_if_run_together(const std::string& word) const {
    const auto is_short_name = [&](std::string_view name) {
      return name == "pi" || (name.size() == 1 && std::ranges::contains(formula_.variables, name));
    };
    const auto is_factor = [&](char letter) { return is_short_name({&letter, 1}); };
    if (word.size() > 1 && std::ranges::all_of(word, is_factor))
      source_.fail(source_.text.find(word),
                   in_quotes(word) + " is not a variable; a product needs its *");
    for (const Operator& op : formula_operators()) {
      if (!word.starts_with(op.name) || op.arity != 1) continue;
      const std::string_view rest = std::string_view(word).substr(op.name.size());
      if (rest.empty() || rest == "x" || (is_short_name(rest) && word != "cost"))
        source_.fail(source_.text.find(word), fmt::format("{} is not a variable; {} needs brackets",
                                                          in_quotes(word), op.name));
    }
  }

  [[nodiscard]] const Operator& find(std::string_view word) const {
    const auto operators = formula_operators();
    const auto found = std::ranges::find(operators, word, &Operator::name);
    if (found != operators.end()) return *found;
    std::vector<std::string> names;
    for (const Operator& op : operators) {
      if (op.name.size() > 1) names.emplace_back(op.name);
    }
    source_.fail(
        word, fmt::format("{} is not one of the functions {}", in_quotes(word), join(names, ", ")));
  }

  void push(Formula::Step step) {
    operands_.push_back(formula_.steps.size());
    formula_.steps.push_back(step);
  }

  void emit(const Operator& op) {
    const Formula::Step step{&op, operands_[operands_.size() - op.arity], operands_.back()};
    operands_.resize(operands_.size() - op.arity);
    push(step);
  }

  const Source& source_;
  Formula formula_;
  std::vector<std::size_t> operands_;  ///< steps that no operator has used yet
  std::vector<std::string> uses_;      ///< the variables, once for each mention
  std::vector<Call> calls_;
  int depth_ = 0;
  std::size_t factors_ = 0;
};

/// Hands the text that `parser` matches to a member of the builder.
template <auto Member>
auto build(const auto& parser) {
  return x3::raw[parser][([](auto& context) {
    const auto& text = x3::_attr(context);
    std::invoke(Member, x3::get<FormulaBuilder>(context),
                std::string_view(text.begin(), text.end()));
  })];
}

using B = FormulaBuilder;

// Character ranges, because X3's classes assert on bytes outside ASCII.
const auto blank = x3::lit(' ') | '\t' | '\r' | '\n';
const auto digit = x3::char_('0', '9');
const auto letter =
    x3::char_('a', 'z') | x3::char_('A', 'Z') | '_' | (x3::char_ - x3::char_('\0', '\x7F'));
const auto word = x3::lexeme[letter >> *(letter | digit)];
const auto number =
    x3::lexeme[+(digit | '.') >> -((x3::lit('e') | 'E') >> -(x3::lit('+') | '-') >> +digit)];
const auto close = x3::lit(')') | build<&B::unclosed>(x3::eps);

const x3::rule<class SumRule> sum = "sum";
const x3::rule<class FactorRule> factor = "factor";

const auto call = build<&B::open_call>(word) >> '(' >> (sum % ',') >> build<&B::close_call>(close);
const auto atom = build<&B::number>(number) | (&(word >> '(') >> call) | build<&B::name>(word) |
                  ('(' >> sum >> close) | build<&B::no_operand>(x3::eps);
// A power binds tighter than a sign, and to the right: -x^2 is -(x^2), and 2^-x is allowed.
const auto power = atom >> -build<&B::power>((x3::lit("**") | '^') >> factor);
const auto factor_def = build<&B::enter>(x3::eps) >>
                        (build<&B::negate>('-' >> factor) | ('+' >> factor) | power) >>
                        build<&B::leave>(x3::eps);
const auto product = factor >> *build<&B::binary>((x3::lit('*') | '/') >> factor);
const auto sum_def = product >> *build<&B::binary>((x3::lit('+') | '-') >> product);
BOOST_SPIRIT_DEFINE(sum, factor)  // NOLINT(misc-unused-parameters)

}  // namespace

Formula Formula::parse(const Source& source, std::span<const std::string> variables) {
  FormulaBuilder builder(source, variables);
  const char* next = source.text.data();
  x3::phrase_parse(next, next + source.text.size(),
                   x3::with<B>(std::ref(builder))[sum >> (x3::eoi | build<&B::stray>(x3::eps))],
                   blank);
  return builder.finish();
}

}  // namespace strider
