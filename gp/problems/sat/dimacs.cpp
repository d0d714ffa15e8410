#include "gp/problems/sat/dimacs.hpp"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>
#include <optional>

#include "gp/core/numerals.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/scanner.hpp"

namespace strider::sat {
namespace {

constexpr std::int64_t most_clauses = 500'000'000;

Literal from_dimacs(std::int64_t number) { return literal_of(std::abs(number) - 1, number > 0); }

/// Names the extensions of the format by the word that starts their lines.
void refuse_variants(const Scanner& scanner) {
  const std::string_view word = scanner.peek();
  if (word == "h") scanner.fail_ahead("a file with hard clauses marked h has no p line");
  if (word == "w") scanner.fail_ahead("weights of literals (model counting) are not supported");
  if (word == "a" || word == "e") scanner.fail_ahead("quantified CNF (QDIMACS) is not supported");
  if (word.starts_with('x')) scanner.fail_ahead("XOR clauses are not supported");
}

/// Returns the number of clauses.
std::int64_t read_header(Scanner& scanner, Cnf& cnf) {
  scanner.skip_comments('c');
  refuse_variants(scanner);
  if (!scanner.accept("p")) scanner.fail_ahead("expected the line \"p cnf VARIABLES CLAUSES\"");
  const std::string format = lower_case(scanner.word("\"cnf\""));
  if (format != "cnf" && format != "wcnf")
    scanner.fail(
        fmt::format("the format is {}; only cnf and wcnf are supported", in_quotes(format)));
  cnf.variables = scanner.integer_on_line({0, most_variables}, "a number of variables");
  return scanner.integer_on_line({0, most_clauses}, "a number of clauses");
}

/// SATLIB's files end in a line "%", with a 0 after it that is no clause.
bool at_end_of_clauses(Scanner& scanner) {
  scanner.skip_comments('c');
  return scanner.at_end() || scanner.peek() == "%";
}

/// Passes over what may stand before a literal in an answer.
void skip_answer_words(Scanner& scanner) {
  while (true) {
    if (scanner.accept("v")) continue;
    const std::string_view word = scanner.peek();
    const bool status = word == "s" || word == "SAT" || word == "UNSAT";
    if (!status && word != "o" && !word.starts_with('c')) break;
    if (scanner.next_line().contains("UNSAT") && status)
      scanner.fail("a claim of UNSAT has no assignment to check");
  }
}

/// Weights may pass 2^63 where they mark hard clauses.
std::uint64_t read_weight(Scanner& scanner) {
  const std::string_view word = scanner.word("a weight");
  std::uint64_t weight = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), weight);
  if (error == std::errc() && end == word.end()) return weight;
  scanner.fail(fmt::format(
      "expected a whole weight from 0 to 2^64 - 1, found {}; a plain CNF needs the line \"p cnf "
      "VARIABLES CLAUSES\"",
      in_quotes(word)));
}

/// The one word of a `v` line that has a bit for each variable.
std::optional<Assignment> read_bits(Scanner scanner, const Cnf& cnf) {
  const std::string_view word = scanner.peek();
  if (word.empty() || word.size() != cnf.variables ||
      word.find_first_not_of("01") != std::string_view::npos || !scanner.accept(word))
    return std::nullopt;
  skip_answer_words(scanner);
  if (!scanner.at_end()) return std::nullopt;
  Assignment values;
  for (const char bit : word) values.push_back(bit - '0');
  return values;
}

}  // namespace

bool is_weighted(const Source& source) {
  Scanner scanner(source);
  scanner.skip_comments('c');
  if (scanner.accept("p")) return lower_case(scanner.peek()) == "wcnf";
  // Without its p line, a plain CNF may pass for one whose clauses start with their weights.
  const bool is_named_plain =
      lower_case(std::filesystem::path(source.name).filename().string()).contains(".cnf");
  return scanner.peek() == "h" ||
         (is_numeral(scanner.peek()) && (!is_named_plain || source.text.contains("\nh ")));
}

Cnf read_wcnf(const Source& source) {
  Scanner scanner(source);
  Cnf cnf;
  std::optional<std::int64_t> declared;
  std::optional<std::uint64_t> top;  // the weight from which a clause is hard
  if (scanner.skip_comments('c'); scanner.peek() == "p") {
    declared = read_header(scanner, cnf);
    if (!scanner.at_line_end()) top = read_weight(scanner);
    scanner.require_line_end("the weight of hard clauses");
  }
  const std::int64_t highest = declared ? cnf.variables : most_variables;
  std::uint64_t room = std::numeric_limits<Weight>::max();
  for (std::vector<Literal> clause; !at_end_of_clauses(scanner); clause.clear()) {
    if (cnf.clauses.size() == declared)
      scanner.require_end(fmt::format("the {} clauses that the p line declares", *declared));
    const bool is_marked = scanner.accept("h");
    const std::uint64_t weight = is_marked ? 0 : read_weight(scanner);
    const bool is_hard = is_marked || (top && weight >= *top);
    if (!is_hard && weight > room) scanner.fail("the soft weights add up to 2^63 or more");
    room -= is_hard ? 0 : weight;
    cnf.weights.push_back(is_hard ? hard_weight : static_cast<Weight>(weight));
    while (const std::int64_t number =
               scanner.integer({-highest, highest}, "a literal or the closing 0")) {
      clause.push_back(from_dimacs(number));
      cnf.variables = std::max(cnf.variables, variable_of(clause.back()) + 1);
    }
    cnf.clauses.add(clause);
  }
  if (cnf.clauses.size() < declared) {
    scanner.fail_ahead(fmt::format("the file is cut short: it has {} of {} clauses",
                                   cnf.clauses.size(), *declared));
  }
  return cnf;
}

Cnf read_cnf(const Source& source) {
  Scanner scanner(source);
  Cnf cnf;
  const std::int64_t declared = read_header(scanner, cnf);
  scanner.require_line_end("the number of clauses");
  const Range<std::int64_t> literals{-std::int64_t{cnf.variables}, cnf.variables};
  for (std::vector<Literal> clause; cnf.clauses.size() < declared;) {
    // Only a word that starts with neither a digit nor a minus sign needs a closer look.
    const std::string_view word = scanner.peek();
    if (word.empty() || word[0] < '-' || word[0] > '9') {
      if (at_end_of_clauses(scanner)) {
        scanner.fail_ahead(fmt::format("the file is cut short: it has {} of {} clauses{}",
                                       cnf.clauses.size(), declared,
                                       clause.empty() ? "" : ", and one without its closing 0"));
      }
      refuse_variants(scanner);
    }
    if (const std::int64_t number = scanner.integer(literals, "a literal"); number != 0) {
      clause.push_back(from_dimacs(number));
    } else {
      cnf.clauses.add(clause);
      clause.clear();
    }
  }
  scanner.skip_comments('c');
  scanner.accept("0");  // a stray one ends the pret files of the DIMACS challenge
  if (!at_end_of_clauses(scanner))
    scanner.require_end(fmt::format("the {} clauses that the p line declares", declared));
  return cnf;
}

std::string print_answer(const Assignment& values, bool satisfies_all) {
  constexpr std::size_t line_width = 78;
  std::string text = satisfies_all ? "s SATISFIABLE\n" : "s UNKNOWN\n";
  std::size_t line_start = text.size();
  text += 'v';
  const auto add = [&](std::int64_t number) {
    const fmt::format_int digits(number);
    if (text.size() - line_start + 1 + digits.size() > line_width) {
      line_start = text.size() + 1;
      text += "\nv";
    }
    text.append(1, ' ').append(digits.data(), digits.size());
  };
  for (std::int64_t number = 1; number <= std::ssize(values); ++number)
    add(values[number - 1] != 0 ? number : -number);
  add(0);
  text += '\n';
  return text;
}

Assignment read_answer(const Source& source, const Cnf& cnf) {
  Scanner scanner(source);
  skip_answer_words(scanner);
  if (auto bits = read_bits(scanner, cnf)) return std::move(*bits);
  Assignment values(cnf.variables);
  std::vector<bool> given(cnf.variables);
  const Range<std::int64_t> literals{-std::int64_t{cnf.variables}, cnf.variables};
  for (skip_answer_words(scanner); !scanner.at_end(); skip_answer_words(scanner)) {
    const std::int64_t number = scanner.integer(literals, "a literal");
    if (number == 0) break;
    const Variable variable = variable_of(from_dimacs(number));
    if (given[variable]) scanner.fail(fmt::format("variable {} is given twice", variable + 1));
    given[variable] = true;
    values[variable] = number > 0 ? 1 : 0;
  }
  skip_answer_words(scanner);
  scanner.require_end("the 0 that ends the literals");
  for (std::uint32_t clause = 0; clause < cnf.clauses.size(); ++clause) {
    for (const Literal literal : cnf.clauses[clause]) {
      if (!given[variable_of(literal)])
        scanner.fail_ahead(fmt::format("variable {} has no value", variable_of(literal) + 1));
    }
  }
  return values;
}

}  // namespace strider::sat
