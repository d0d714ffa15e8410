// The words of this grammar come from a PrimitiveSet, so it is written by hand, by precedence.

#include "gp/tree/infix_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "gp/core/text.hpp"
#include "gp/tree/parser.hpp"

namespace strider {
namespace {

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// Letters outside ASCII count, but not the no-break space and the signs that word processors type.
bool is_in_name(std::string_view rest) {
  if (rest.empty() || rest.starts_with("\xC2") || rest.starts_with("\xE2") || rest.starts_with("×"))
    return false;
  return std::isalnum(static_cast<unsigned char>(rest[0])) != 0 || rest[0] == '_' ||
         rest[0] == '.' || (rest[0] & 0x80) != 0;
}

/// The signs between operands, as people type them.
struct Sign {
  std::string_view text;
  Operation operation;
};
constexpr std::array<Sign, 10> usual_signs{{{"==", Operation::equal},
                                            {"=", Operation::equal},
                                            {"<", Operation::less},
                                            {">", Operation::greater},
                                            {"+", Operation::add},
                                            {"-", Operation::subtract},
                                            {"\u2212", Operation::subtract},
                                            {"*", Operation::multiply},
                                            {"×", Operation::multiply},
                                            {"/", Operation::divide}}};

/// 0 for an operation that does not stand between its operands.
int precedence_of(Operation operation) {
  using enum Operation;
  if (operation == less || operation == greater || operation == equal) return 1;
  if (operation == add || operation == subtract) return 2;
  return operation == multiply || operation == divide ? 3 : 0;
}

class InfixParser {
 public:
  InfixParser(const Source& source, std::size_t offset, const Vocabulary& vocabulary)
      : source_(source), set_(vocabulary.set), outputs_(vocabulary.outputs) {
    move_to(offset);
    for (const PrimitiveId id : ids()) {
      const Primitive& primitive = set_[id];
      if (primitive.operation != Operation::input || vocabulary.inputs.empty()) continue;
      if (primitive.arguments.empty()) {
        inputs_[vocabulary.inputs[primitive.slot]] = {{id}};
      } else if (const auto index = set_.find(Operation::index, primitive.arguments[0])) {
        for (int i = 0; i < set_[*index].count; ++i)
          inputs_[vocabulary.inputs[primitive.slot + i]] =
              make_tree(id, {make_constant(*index, i)});
      }
    }
  }

  Forest forest(std::span<const Type> roots) {
    Forest trees(roots.size());
    while (!rest().empty() && !rest().starts_with("===")) {
      const std::size_t place = place_of_next(trees);
      trees[place] = typed(formula(1), roots[place]);
    }
    const std::size_t lacking = std::ranges::find(trees, Tree()) - trees.begin();
    if (lacking == trees.size()) return trees;
    source_.fail(at_, outputs_.empty()
                          ? fmt::format("expected {} programs, found {}", roots.size(), lacking)
                          : fmt::format("there is no formula for {0}; it must begin with \"{0} =\"",
                                        outputs_[lacking]));
  }

  [[nodiscard]] std::size_t offset() const { return at_; }

 private:
  /// A bare number has no tree yet, since its type depends on where it stands.
  struct Operand {
    std::size_t begin = 0;
    Tree tree;
    double number = 0;
    int depth = 1;
  };

  [[nodiscard]] std::ranges::iota_view<PrimitiveId, PrimitiveId> ids() const {
    return std::views::iota(PrimitiveId{0}, static_cast<PrimitiveId>(set_.primitives.size()));
  }
  [[nodiscard]] std::string_view rest() const { return std::string_view(source_.text).substr(at_); }
  void move_to(std::size_t offset) { at_ = skip_blanks(source_, offset); }

  [[nodiscard]] std::string_view word() const {
    std::size_t length = 0;
    while (is_in_name(rest().substr(length))) ++length;
    return rest().substr(0, length);
  }

  /// The longest of these names that comes next, since one may hold any sign; or else word().
  [[nodiscard]] std::string_view word_among(const auto& names) const {
    std::size_t length = word().size();
    for (const std::string& name : names) {
      if (name.size() > length && rest().starts_with(name)) length = name.size();
    }
    return rest().substr(0, length);
  }

  /// Whether this text comes next, and is not the beginning of a longer name.
  [[nodiscard]] bool comes(std::string_view text) const {
    return rest().starts_with(text) &&
           !(is_in_name(text.substr(text.size() - 1)) && is_in_name(text) &&
             is_in_name(rest().substr(text.size())));
  }

  bool accept(std::string_view text) {
    if (!comes(text)) return false;
    move_to(at_ + text.size());
    return true;
  }

  void expect(std::string_view text) {
    if (!accept(text))
      source_.fail(at_, fmt::format("expected an operator such as *, or \"{}\"", text));
  }

  /// Passes over "name =", if it comes.
  std::size_t place_of_next(const Forest& trees) {
    const std::size_t begin = at_;
    const std::string_view name = word_among(outputs_);
    const std::size_t vacant = std::ranges::find(trees, Tree()) - trees.begin();
    move_to(at_ + name.size());
    const bool is_named = !name.empty() && !comes("==") && accept("=");
    if (!is_named) at_ = begin;
    if (is_named && !outputs_.empty()) {
      const std::size_t place = (std::ranges::contains(outputs_, name)
                                     ? std::ranges::find(outputs_, name)
                                     : std::ranges::find(outputs_, lower_case(name), lower_case)) -
                                outputs_.begin();
      if (place == outputs_.size()) {
        source_.fail(begin, fmt::format("there is no program {}; they are {}", in_quotes(name),
                                        join(outputs_, ", ")));
      }
      if (!trees[place].empty()) source_.fail(begin, in_quotes(name) + " is given twice");
      return place;
    }
    // Without names, a missing operator would pass for the beginning of the next formula.
    const bool follows = !std::ranges::all_of(trees, &Tree::empty);
    if (!is_named && follows && (!outputs_.empty() || vacant == trees.size()))
      source_.fail(begin, "expected an operator such as *, or the next \"name =\"");
    if (vacant == trees.size())
      source_.fail(begin, fmt::format("expected {} programs, and here begins another", vacant));
    return vacant;
  }

  [[nodiscard]] Tree typed(Operand operand, Type type) const {
    if (!operand.tree.empty()) {
      const Type found = set_[operand.tree[0].primitive].result;
      if (found == type) return std::move(operand.tree);
      source_.fail(operand.begin, fmt::format("wrong type: this is a {}, and a {} belongs here",
                                              set_.types[found], set_.types[type]));
    }
    if (const auto real = set_.find(Operation::real, type))
      return make_constant(*real, operand.number);
    const auto index = set_.find(Operation::index, type);
    const double number = operand.number;
    if (index && number >= 0 && number < set_[*index].count && number == std::floor(number))
      return make_constant(*index, number);
    source_.fail(operand.begin, fmt::format("{} is no {}", number, set_.types[type]));
  }

  Operand call(std::size_t begin, PrimitiveId id, std::vector<Operand> arguments) {
    constexpr std::size_t most_copied = 200'000'000;  // nodes; it bounds the time
    Operand result{begin, {{id}}};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      result.depth = std::max(result.depth, arguments[i].depth + 1);
      result.tree.append_range(typed(std::move(arguments[i]), set_[id].arguments[i]));
    }
    result.tree[0].size = result.tree.size();
    if (result.depth > max_nesting)
      source_.fail(at_, fmt::format("nested or chained deeper than the limit of {}", max_nesting));
    copied_ += result.tree.size();
    if (copied_ > most_copied)
      source_.fail(at_, "too long for formulas; write it as s-expressions");
    return result;
  }

  /// The primitive with this operation, and if there are several, the one that takes this operand
  /// last.
  [[nodiscard]] PrimitiveId primitive_for(Operation operation, const Operand& last,
                                          std::size_t sign) const {
    std::optional<PrimitiveId> found;
    for (const PrimitiveId id : ids()) {
      if (set_[id].operation != operation) continue;
      if (!found ||
          (!last.tree.empty() && set_[id].arguments.back() == set_[last.tree[0].primitive].result))
        found = id;
    }
    if (!found) source_.fail(sign, "the language does not have this operation");
    return *found;
  }

  [[nodiscard]] std::optional<Sign> sign() const {
    if (comes("===")) return std::nullopt;
    for (const std::string_view lacking : {"<=", ">=", "!=", "**", "^"}) {
      if (comes(lacking) && !set_.find(lacking))
        source_.fail(at_, fmt::format("the language has no \"{}\"", lacking));
    }
    for (const Primitive& own : set_.primitives) {
      if (precedence_of(own.operation) > 0 && own.name != "=" && comes(own.name))
        return Sign{own.name, own.operation};
    }
    const auto* usual =
        std::ranges::find_if(usual_signs, [&](Sign one) { return comes(one.text); });
    return usual == usual_signs.end() ? std::nullopt : std::optional(*usual);
  }

  /// Operands, joined by signs of at least this precedence.
  Operand formula(int least) {
    Operand left = operand();
    for (auto next = sign(); next && precedence_of(next->operation) >= least; next = sign()) {
      const std::size_t place = at_;
      accept(next->text);
      std::vector<Operand> both(2);
      both[1] = formula(precedence_of(next->operation) + 1);
      both[0] = std::move(left);
      const std::size_t begin = both[0].begin;
      const PrimitiveId id = primitive_for(next->operation, both[1], place);
      left = call(begin, id, std::move(both));
    }
    return left;
  }

  Operand operand() {
    if (++nesting_ > max_nesting)
      source_.fail(at_, fmt::format("nested deeper than the limit of {}", max_nesting));
    const std::size_t begin = at_;
    Operand result = bare_operand();
    result.begin = begin;
    --nesting_;
    return result;
  }

  Operand bare_operand() {
    const std::size_t begin = at_;
    if (accept("(")) {
      Operand inner = formula(1);
      expect(")");
      return inner;
    }
    if (!rest().empty() && (is_digit(rest()[0]) || rest()[0] == '.')) return number();
    if (const auto id = function_ahead()) return function(*id);
    if (accept("+")) return operand();
    if (accept("-") || accept("\u2212")) {
      Operand inner = operand();
      if (inner.tree.empty()) return {.number = -inner.number};
      const PrimitiveId times = primitive_for(Operation::multiply, inner, begin);
      return call(begin, times, {{.begin = begin, .number = -1}, std::move(inner)});
    }
    return accept("if") ? choice(begin) : name();
  }

  Operand number() {
    std::size_t length = word().size();
    const bool has_exponent =
        std::tolower(rest()[length - 1]) == 'e' && rest().substr(length).find_first_of("+-") == 0;
    if (has_exponent) {
      for (++length; length < rest().size() && is_digit(rest()[length]);) ++length;
    }
    const std::string_view text = rest().substr(0, length);
    const auto value = parse_real(text);
    if (!value)
      source_.fail(text, in_quotes(text) + " is not a finite number; a product needs a *");
    if (calls_ == 0 && rest().substr(length).starts_with(','))
      source_.fail(text, "this number has a decimal comma; write a point");
    move_to(at_ + length);
    return {.number = *value};
  }

  Operand choice(std::size_t begin) {
    std::vector<Operand> parts;
    parts.push_back(formula(1));
    for (const char* word : {"then", "else"}) {
      expect(word);
      parts.push_back(formula(1));
    }
    const PrimitiveId id = primitive_for(Operation::choose, parts[2], begin);
    return call(begin, id, std::move(parts));
  }

  /// The primitive with the longest name that comes next, unless an input's name is meant.
  [[nodiscard]] std::optional<PrimitiveId> function_ahead() const {
    std::optional<PrimitiveId> longest;
    for (const PrimitiveId id : ids()) {
      const Primitive& primitive = set_[id];
      const bool is_written_so =
          !primitive.is_constant() && precedence_of(primitive.operation) == 0;
      if (is_written_so && comes(primitive.name) && !(comes("if") && primitive.name == "if") &&
          (!longest || primitive.name.size() > set_[*longest].name.size()))
        longest = id;
    }
    return inputs_.contains(word()) ? std::nullopt : longest;
  }

  Operand function(PrimitiveId id) {
    const std::size_t begin = at_;
    const Primitive& primitive = set_[id];
    accept(primitive.name);
    std::vector<Operand> arguments;
    if (accept("(") && !accept(")")) {
      ++calls_;
      do {
        arguments.push_back(formula(1));
      } while (accept(","));
      --calls_;
      expect(")");
    }
    const std::size_t count = primitive.arguments.size();
    if (arguments.size() != count) {
      source_.fail(begin, fmt::format("{} takes {} argument{} in brackets", primitive.name, count,
                                      count == 1 ? "" : "s"));
    }
    return call(begin, id, std::move(arguments));
  }

  Operand name() {
    const std::string_view written = word_among(inputs_ | std::views::keys);
    if (written.empty()) source_.fail(at_, "expected a number, a name, \"if\" or \"(\"");
    const std::string lower = lower_case(written);
    move_to(at_ + written.size());
    std::vector<std::string> names;
    for (const auto& [name, tree] : inputs_) {
      if (name == written || (!inputs_.contains(written) && lower_case(name) == lower))
        return {.tree = tree, .depth = depth(tree)};
      names.push_back(name);
    }
    for (const PrimitiveId id : ids()) {
      if (set_[id].operation == Operation::boolean && (lower == "true" || lower == "false"))
        return {.tree = make_constant(id, lower == "true" ? 1 : 0)};
      if (inputs_.empty()) names.push_back(set_[id].name);
    }
    source_.fail(written,
                 fmt::format("there is no name {}{}", in_quotes(written), hint(written, names)));
  }

  const Source& source_;
  const PrimitiveSet& set_;
  std::span<const std::string> outputs_;
  std::map<std::string, Tree, std::less<>> inputs_;
  std::size_t at_ = 0;  ///< never at a blank
  int nesting_ = 0;
  int calls_ = 0;  ///< those open, in which a comma parts arguments
  std::size_t copied_ = 0;
};

}  // namespace

/// An s-expression begins with a bracket, and has its signs only right after one.
bool is_infix(const Source& source, std::size_t offset, const PrimitiveSet& set) {
  const std::string_view text = source.text;
  offset = skip_blanks(source, offset);
  if (offset == text.size() || text[offset] == ')') return false;
  if (text[offset] != '(') return true;
  char before = '(';
  const std::string_view line = text.substr(offset, text.find_first_of("\r\n;#", offset) - offset);
  for (const std::string_view word : split(line.substr(0, 1000), " \t")) {
    const auto id = set.find(word);
    if (before != '(' && id && precedence_of(set[*id].operation) > 0) return true;
    before = word.back();
  }
  return false;
}

Forest parse_infix(const Source& source, std::size_t& offset, const Vocabulary& vocabulary,
                   std::span<const Type> roots) {
  InfixParser parser(source, offset, vocabulary);
  Forest forest = parser.forest(roots);
  offset = parser.offset();
  return forest;
}

}  // namespace strider
