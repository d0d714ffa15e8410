#include <algorithm>

#include "gp/problems/sat/deductions.hpp"

namespace strider::sat {
namespace {

/// Unit propagation that can be taken back.
class Propagator {
 public:
  Propagator(const Cnf& cnf, std::int64_t& effort)
      : occurrences_(cnf.occurrences()), effort_(effort), true_(2 * cnf.variables) {
    open_.reserve(cnf.clauses.size());
    for (std::uint32_t index = 0; index < cnf.clauses.size(); ++index) {
      Open& open = open_.emplace_back();
      for (const Literal literal : cnf.clauses[index]) open.add(literal);
    }
  }

  [[nodiscard]] bool is_true(Literal literal) const { return true_[literal] != 0; }
  [[nodiscard]] bool is_free(Literal literal) const {
    return !is_true(literal) && !is_true(negation(literal));
  }

  /// Makes a literal true, and all that follows from it. Returns false at a conflict.
  bool assume(Literal literal) {
    if (!is_free(literal)) return is_true(literal);
    std::size_t next = trail_.size();
    set(literal);
    for (; next < trail_.size(); ++next) {
      for (const std::uint32_t clause : occurrences_[negation(trail_[next])]) {
        const Open open = open_[clause];
        if (open.count == 0) return false;
        if (open.count == 1 && !is_true(open.sum)) set(open.sum);
      }
    }
    return true;
  }

  /// Lists what follows from a literal, and takes it back. Returns false at a conflict.
  bool probe(Literal literal, std::vector<Literal>& implied) {
    const auto start = std::ssize(trail_);
    const bool consistent = assume(literal);
    implied.assign(trail_.begin() + start, trail_.end());
    trail_.resize(start);
    for (const Literal undone : implied) {
      true_[undone] = 0;
      for (const std::uint32_t clause : occurrences_[negation(undone)])
        open_[clause].add(negation(undone));
    }
    return consistent;
  }

 private:
  /// The literals of a clause that are not false.
  struct Open {
    std::uint32_t count = 0;
    Literal sum = 0;  ///< names the literal when one is left

    void add(Literal literal) { *this = {count + 1, sum + literal}; }
    void remove(Literal literal) { *this = {count - 1, sum - literal}; }
  };

  void set(Literal literal) {
    true_[literal] = 1;
    trail_.push_back(literal);
    const Lists::List clauses = occurrences_[negation(literal)];
    effort_ -= std::ssize(clauses) + 1;
    for (const std::uint32_t clause : clauses) open_[clause].remove(negation(literal));
  }

  Lists occurrences_;
  std::int64_t& effort_;
  std::vector<std::uint8_t> true_;  ///< by literal
  std::vector<Open> open_;          ///< by clause
  std::vector<Literal> trail_;
};

/// Tries both values of variables. If one fails, the other holds; what both imply holds; and a
/// literal that follows the variable both ways is equivalent to it.
class Prober {
 public:
  Prober(Propagator& propagator, std::vector<Literal>& replacements)
      : propagator_(propagator),
        replacements_(replacements),
        implied_by_(2 * replacements.size(), never) {}

  /// Returns false at a contradiction.
  bool probe(Variable variable) {
    const Literal yes = literal_of(variable, true);
    if (!propagator_.is_free(yes) || replacements_[variable] != yes) return true;
    if (!propagator_.probe(yes, implied_)) return propagator_.assume(negation(yes));
    for (const Literal literal : implied_) implied_by_[literal] = yes;
    if (!propagator_.probe(negation(yes), implied_)) return propagator_.assume(yes);
    return std::ranges::all_of(implied_, [&](Literal literal) {
      if (implied_by_[negation(literal)] == yes) equate(yes, negation(literal));
      return implied_by_[literal] != yes || propagator_.assume(literal);
    });
  }

 private:
  void equate(Literal one, Literal other) {
    const auto [lower, higher] = std::minmax(one, other);
    replacements_[variable_of(higher)] = lower ^ (higher % 2);
  }

  Propagator& propagator_;
  std::vector<Literal>& replacements_;
  std::vector<Literal> implied_by_;  ///< by literal: the last positive probe that led to it
  std::vector<Literal> implied_;
};

}  // namespace

std::optional<std::vector<Literal>> find_replacements(const Cnf& cnf, std::int64_t& effort) {
  std::vector<Literal> replacements(cnf.variables);
  for (Variable variable = 0; variable < cnf.variables; ++variable)
    replacements[variable] = literal_of(variable, true);
  if (cnf.clauses.shortest() > 2) return replacements;  // nothing can propagate

  Propagator propagator(cnf, effort);
  for (std::uint32_t index = 0; index < cnf.clauses.size(); ++index) {
    const Lists::List clause = cnf.clauses[index];
    if (clause.size() == 1 && !propagator.assume(clause[0])) return std::nullopt;
  }
  Prober prober(propagator, replacements);
  for (Variable variable = 0; variable < cnf.variables && effort > 0; ++variable) {
    if (!prober.probe(variable)) return std::nullopt;
  }
  for (Variable variable = 0; variable < cnf.variables; ++variable) {
    const Literal yes = literal_of(variable, true);
    if (!propagator.is_free(yes)) replacements[variable] = propagator.is_true(yes) ? always : never;
  }
  return replacements;
}

}  // namespace strider::sat
