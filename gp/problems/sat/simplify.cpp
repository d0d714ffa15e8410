#include "gp/problems/sat/simplify.hpp"

#include <algorithm>
#include <set>

#include "gp/problems/sat/deductions.hpp"

namespace strider::sat {
namespace {

constexpr std::int64_t full_effort = 30'000'000;  // about 0.2 s

bool is_settled(Literal literal) { return literal >= always; }

/// A literal after each variable's positive literal is replaced by its image.
Literal mapped(Literal literal, const std::vector<Literal>& images) {
  return is_settled(literal) ? literal : images[variable_of(literal)] ^ (literal % 2);
}

/// Puts the variables' images in their places, and drops the clauses that this settles.
Simplified substituted(const Cnf& cnf, std::uint32_t given, std::vector<Literal> images) {
  Simplified result;
  std::vector<Literal> clause;
  std::set<std::vector<Literal>> derived;
  for (std::uint32_t index = 0; index < cnf.clauses.size(); ++index) {
    clause.clear();
    for (const Literal literal : cnf.clauses[index]) clause.push_back(mapped(literal, images));
    std::erase(clause, never);
    if (!normalise(clause) || (!clause.empty() && clause.back() == always)) continue;
    if (clause.empty()) {
      ++result.empty;
    } else if (index < given || derived.insert(clause).second) {
      result.cnf.clauses.add(clause);
      if (!cnf.weights.empty()) result.cnf.weights.push_back(cnf.weights[index]);
      result.given += index < given ? 1 : 0;
    }
  }
  result.images = std::move(images);
  return result;
}

/// Makes the replacements, and numbers the variables that are left without gaps.
Simplified replaced(const Cnf& cnf, std::uint32_t given, std::vector<Literal> replacements) {
  Variable kept = 0;
  for (Variable variable = 0; Literal& image : replacements) {
    const bool stays = image == literal_of(variable++, true);
    image = stays ? literal_of(kept++, true) : mapped(image, replacements);
  }
  Simplified result = substituted(cnf, given, std::move(replacements));
  result.cnf.variables = std::max(kept, 1U);  // so that there is always a move
  return result;
}

/// Normalises the user's clauses. Variables that occur in none are false.
Simplified tidied(const Cnf& cnf) {
  std::vector<Literal> replacements(cnf.variables, never);
  for (std::uint32_t clause = 0; clause < cnf.clauses.size(); ++clause) {
    for (const Literal literal : cnf.clauses[clause])
      replacements[variable_of(literal)] = literal_of(variable_of(literal), true);
  }
  return replaced(cnf, cnf.clauses.size(), std::move(replacements));
}

/// Replaces variables for as long as that finds more. Returns false at a contradiction.
bool shrink(Simplified& formula, std::int64_t& effort) {
  while (auto replacements = find_replacements(formula.cnf, effort)) {
    Variable variable = 0;
    const auto stays = [&](Literal image) { return image == literal_of(variable++, true); };
    if (std::ranges::all_of(*replacements, stays)) return true;
    effort -= static_cast<std::int64_t>(formula.cnf.clauses.total_length());
    Simplified next = replaced(formula.cnf, formula.given, std::move(*replacements));
    if (next.empty > 0) break;
    for (Literal& image : formula.images) image = mapped(image, next.images);
    formula.cnf = std::move(next.cnf);
    formula.given = next.given;
    formula.is_narrowed = true;
  }
  return false;
}

}  // namespace

Assignment Simplified::expand(const Assignment& values) const {
  Assignment result(images.size());
  std::ranges::transform(images, result.begin(), [&](Literal image) {
    return is_settled(image) ? image == always : holds(image, values);
  });
  return result;
}

Assignment Simplified::project(const Assignment& values) const {
  Assignment result(cnf.variables);
  for (Variable variable = 0; const Literal image : images) {
    if (!is_settled(image)) result[variable_of(image)] = values[variable] ^ (image % 2);
    ++variable;
  }
  return result;
}

Simplified simplify(const Cnf& cnf, Simplification depth) {
  Simplified plain = tidied(cnf);
  const Lists& clauses = plain.cnf.clauses;
  plain.looks_random = clauses.shortest() >= 3 && clauses.shortest() == clauses.longest();
  if (depth == Simplification::none) return plain;

  Simplified formula = plain;
  std::int64_t effort = depth == Simplification::full ? full_effort : 0;
  do {
    if (!shrink(formula, effort)) return plain;
  } while (add_resolvents(formula.cnf, 2 * formula.given, effort));
  // A random formula has a few resolvents by chance, and they are of no help.
  const bool found_little = formula.cnf.variables == plain.cnf.variables &&
                            formula.cnf.clauses.size() < plain.given + plain.given / 4;
  if (plain.looks_random && found_little) return plain;
  formula.looks_random = false;
  return formula;
}

}  // namespace strider::sat
