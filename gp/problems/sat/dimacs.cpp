#include "gp/problems/sat/dimacs.hpp"

#include <fmt/format.h>

#include "gp/core/text.hpp"
#include "gp/problems/scanner.hpp"

namespace strider::sat {
namespace {

constexpr std::int64_t most_clauses = 500'000'000;

Literal from_dimacs(std::int64_t number) { return literal_of(std::abs(number) - 1, number > 0); }

/// Names the extensions of the format by the word that starts their lines.
void refuse_variants(const Scanner& scanner) {
  const std::string_view word = scanner.peek();
  if (word == "h" || word == "w") scanner.fail_ahead("weighted CNF (WCNF) is not supported");
  if (word == "a" || word == "e") scanner.fail_ahead("quantified CNF (QDIMACS) is not supported");
  if (word.starts_with('x')) scanner.fail_ahead("XOR clauses are not supported");
}

/// Returns the number of clauses.
std::int64_t read_header(Scanner& scanner, Cnf& cnf) {
  scanner.skip_comments('c');
  refuse_variants(scanner);
  if (!scanner.accept("p")) {
    scanner.fail_ahead(parse_integer(scanner.peek())
                           ? "clauses before the line \"p cnf VARIABLES CLAUSES\"; weighted CNF "
                             "(WCNF), which has no such line, is not supported"
                           : "expected the line \"p cnf VARIABLES CLAUSES\"");
  }
  const std::string format = lower_case(scanner.word("\"cnf\""));
  if (format == "wcnf") scanner.fail("weighted CNF (WCNF) is not supported");
  if (format != "cnf")
    scanner.fail(fmt::format("the format is {}; only cnf is supported", in_quotes(format)));
  cnf.variables = scanner.integer_on_line({0, most_variables}, "a number of variables");
  const std::int64_t clauses = scanner.integer_on_line({0, most_clauses}, "a number of clauses");
  scanner.require_line_end("the number of clauses");
  return clauses;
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

}  // namespace

Cnf read_cnf(const Source& source) {
  Scanner scanner(source);
  Cnf cnf;
  const std::int64_t declared = read_header(scanner, cnf);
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
