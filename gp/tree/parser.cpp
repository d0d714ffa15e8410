#include "gp/tree/parser.hpp"

#include <boost/spirit/home/x3.hpp>
#include <boost/spirit/home/x3/binary.hpp>
#include <fmt/format.h>

#include "gp/core/text.hpp"

namespace strider {
namespace {

namespace x3 = boost::spirit::x3;

constexpr std::size_t most_nodes = 4'000'000;  // in one tree

/// Turns brackets and words into a tree, checking each against the primitive set as it comes.
class TreeBuilder {
 public:
  TreeBuilder(const Source& source, const PrimitiveSet& set, Type root)
      : source_(source), set_(set), root_(root) {}

  void open(std::string_view bracket) {
    if (open_.size() >= max_nesting) {
      source_.fail(bracket, fmt::format("nested deeper than the limit of {}", max_nesting));
    }
    if (tree_.size() >= most_nodes)
      source_.fail(bracket, fmt::format("more than the limit of {} nodes", most_nodes));
    if (!open_.empty() && open_.back().filled >= current().arguments.size()) {
      source_.fail(bracket, fmt::format("{}; is a \")\" missing before this?", needs()));
    }
    bracket_ = bracket;
  }

  void name(std::string_view word) {
    const auto id = set_.find(word == "\u2212" ? "-" : word);
    if (!id) source_.fail(word, fmt::format("{} is not one of {}", in_quotes(word), all_names()));
    const Type expected = open_.empty() ? root_ : current().arguments[open_.back().filled++];
    if (set_[*id].result != expected) {
      source_.fail(bracket_,
                   fmt::format("wrong type: ({} ...) is a {}, and a {} belongs here",
                               set_[*id].name, set_.types[set_[*id].result], set_.types[expected]));
    }
    open_.push_back({tree_.size(), bracket_});
    tree_.push_back({*id});
  }

  void word(std::string_view word) {
    if (!current().is_constant() || open_.back().filled++ > 0) {
      source_.fail(word, fmt::format("stray text {} inside a program: {}{}", in_quotes(word),
                                     needs(), constant_hint(word)));
    }
    tree_.back().value = constant(word);
  }

  void close(std::string_view bracket) {
    const Form& form = open_.back();
    if (form.filled < (current().is_constant() ? 1 : current().arguments.size())) {
      source_.fail(bracket, fmt::format("{}, and has {}", needs(), form.filled));
    }
    tree_[form.node].size = tree_.size() - form.node;
    open_.pop_back();
  }

  void unnamed(std::string_view /*here*/) {
    source_.fail(bracket_, fmt::format("this \"(\" must be followed by one of {}", all_names()));
  }

  void unclosed(std::string_view /*here*/) {
    source_.fail(open_.back().bracket, "unbalanced brackets: this \"(\" is never closed");
  }

  Tree take() { return std::move(tree_); }

 private:
  struct Form {
    std::size_t node;
    std::string_view bracket;
    std::size_t filled = 0;  ///< arguments so far
  };

  [[nodiscard]] const Primitive& current() const {
    return set_[tree_[open_.back().node].primitive];
  }

  [[nodiscard]] std::string needs() const {
    const std::size_t count = current().arguments.size();
    if (current().is_constant()) return fmt::format("({} ...) takes one value", current().name);
    return fmt::format("({} ...) takes {} argument{} in brackets", current().name, count,
                       count == 1 ? "" : "s");
  }

  /// "; write (R 2)" for a bare 2 in the place of an argument.
  [[nodiscard]] std::string constant_hint(std::string_view word) const {
    const std::size_t place = open_.back().filled;
    if (place >= current().arguments.size()) return "";
    for (const Primitive& primitive : set_.primitives) {
      const bool is_truth = lower_case(word) == "true" || lower_case(word) == "false";
      const bool fits =
          primitive.operation == Operation::boolean ? is_truth : parse_real(word).has_value();
      if (primitive.is_constant() && primitive.result == current().arguments[place] && fits)
        return fmt::format("; write ({} {})", primitive.name, word.substr(0, 40));
    }
    return "";
  }

  [[nodiscard]] std::string all_names() const {
    std::string names;
    for (const Primitive& primitive : set_.primitives) names += primitive.name + ' ';
    return names.substr(0, names.size() - 1);
  }

  [[nodiscard]] double constant(std::string_view word) const {
    const Primitive& primitive = current();
    if (primitive.operation == Operation::boolean) {
      const std::string lower = lower_case(word);
      if (lower == "true" || lower == "false") return lower == "true" ? 1 : 0;
      source_.fail(word, fmt::format("{} is neither true nor false", in_quotes(word)));
    }
    if (primitive.operation == Operation::index) {
      const auto index = parse_integer(word);
      if (index && *index >= 0 && *index < primitive.count) return static_cast<double>(*index);
      source_.fail(word, fmt::format("there is no {} {}: ({} ...) takes 0 to {}",
                                     set_.types[primitive.result], in_quotes(word), primitive.name,
                                     primitive.count - 1));
    }
    // x3::double_ misrounds many shortest-form doubles, so X3 only finds the word.
    if (const auto real = parse_real(word)) return *real;
    if (word.contains(',')) {
      source_.fail(word, fmt::format("{} has a decimal comma; write a point", in_quotes(word)));
    }
    source_.fail(word, fmt::format("stray text {}: not a finite number", in_quotes(word)));
  }

  const Source& source_;
  const PrimitiveSet& set_;
  Type root_;
  Tree tree_;
  std::vector<Form> open_;
  std::string_view bracket_;
};

/// Hands the text that `parser` matches to a member of the builder.
template <auto Member>
auto tell(const auto& parser) {
  return x3::raw[parser][([](auto& context) {
    const auto& match = x3::_attr(context);
    (x3::get<TreeBuilder>(context).get().*Member)(std::string_view(match.begin(), match.end()));
  })];
}

const auto any_byte = x3::omit[x3::byte_];
const auto space = x3::lit(' ') | '\t' | '\r' | '\n' | '\f' | '\v' | "\u00A0" | "\u202F" | "\uFEFF";
const auto comment = (x3::lit(';') | '#') >> *(any_byte - x3::eol);
const auto blank = space | comment;
const auto word = x3::lexeme[+(any_byte - space - '(' - ')' - ';' - '#')];

const x3::rule<class FormRule> form = "form";
const auto form_def = tell<&TreeBuilder::open>(x3::lit('(')) >>
                      (tell<&TreeBuilder::name>(word) | tell<&TreeBuilder::unnamed>(x3::eps)) >>
                      *(form | tell<&TreeBuilder::word>(word)) >>
                      (tell<&TreeBuilder::close>(x3::lit(')')) |
                       tell<&TreeBuilder::unclosed>(x3::eps));
BOOST_SPIRIT_DEFINE(form)  // NOLINT(misc-unused-parameters)

/// Refuses what stands at `offset`, where a program or the end of the programs should be.
[[noreturn]] void refuse_stray(const Source& source, std::size_t offset) {
  if (source.text[offset] == ')')
    source.fail(offset, "unbalanced brackets: this \")\" closes nothing");
  const std::string_view rest = std::string_view(source.text).substr(offset);
  source.fail(offset, fmt::format("stray text {} outside a program",
                                  in_quotes(rest.substr(0, rest.find_first_of("( \r\n")))));
}

}  // namespace

std::size_t skip_blanks(const Source& source, std::size_t offset) {
  const char* next = source.text.data() + offset;
  x3::parse(next, source.text.data() + source.text.size(), *blank);
  return next - source.text.data();
}

Forest parse_forest(const Source& source, std::size_t& offset, const PrimitiveSet& set,
                    std::span<const Type> roots) {
  const std::string& text = source.text;
  const std::string expected =
      fmt::format("expected {} program{}", roots.size(), roots.size() == 1 ? "" : "s");
  Forest forest;
  for (offset = skip_blanks(source, offset); offset < text.size() && text[offset] != '=';) {
    if (text[offset] != '(') refuse_stray(source, offset);
    if (forest.size() == roots.size()) {
      source.fail(offset, expected + ", and here begins another");
    }
    TreeBuilder builder(source, set, roots[forest.size()]);
    const char* next = text.data() + offset;
    x3::phrase_parse(next, text.data() + text.size(),
                     x3::with<TreeBuilder>(std::ref(builder))[form], blank);
    forest.push_back(builder.take());
    offset = next - text.data();
  }
  if (forest.size() < roots.size()) {
    source.fail(offset, fmt::format("{}, found {}", expected, forest.size()));
  }
  return forest;
}

Forest parse_forest(const Source& source, const PrimitiveSet& set, std::span<const Type> roots) {
  std::size_t offset = 0;
  Forest forest = parse_forest(source, offset, set, roots);
  if (offset < source.text.size()) refuse_stray(source, offset);
  return forest;
}

}  // namespace strider
