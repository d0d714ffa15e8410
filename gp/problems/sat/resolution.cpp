#include <algorithm>
#include <array>

#include "gp/problems/sat/deductions.hpp"

namespace strider::sat {
namespace {

/// A sorted clause of at most three literals, filled up with `never`.
using Short = std::array<Literal, 3>;

std::size_t length_of(const Short& clause) { return 3 - std::ranges::count(clause, never); }

Lists::List literals_of(const Short& clause) { return {clause.data(), length_of(clause)}; }

bool contains(const Short& clause, Literal literal) {
  return clause[0] == literal || clause[1] == literal || clause[2] == literal;
}

/// Only clauses that share a literal are resolved, so the result is no longer than either. The
/// others give mere chains of implications, which are legion and slow a search down.
std::optional<Short> resolve(Short one, const Short& other, Literal pivot) {
  const auto is_shared = [&](Literal literal) {
    return literal != never && contains(one, literal);
  };
  if (std::ranges::none_of(other, is_shared)) return std::nullopt;
  Literal& place = *std::ranges::find(one, pivot);
  place = never;
  for (const Literal literal : literals_of(other)) {
    if (literal != negation(pivot) && !contains(one, literal)) place = literal;
  }
  if (place != never && contains(one, negation(place))) return std::nullopt;  // always true
  std::ranges::sort(one);
  return one;
}

/// The short clauses of a formula, each of which is resolved in turn with those before it.
class Resolver {
 public:
  Resolver(const Cnf& cnf, std::int64_t& effort)
      : effort_(effort), by_first_(2 * cnf.variables), resolved_(2 * cnf.variables) {
    for (std::uint32_t index = 0; index < cnf.clauses.size(); ++index) {
      Short clause{never, never, never};
      if (cnf.clauses[index].size() > clause.size()) continue;
      std::ranges::copy(cnf.clauses[index], clause.begin());
      add(clause);
    }
  }

  /// Calls found(resolvent) until that returns false.
  void saturate(auto&& found) {
    for (std::size_t next = 0; next < clauses_.size() && effort_ > 0; ++next) {
      const Short clause = clauses_[next];
      if (is_subsumed(clause, length_of(clause) - 1)) continue;
      for (const Literal pivot : literals_of(clause)) {
        effort_ -= std::ssize(resolved_[negation(pivot)]);
        for (const Short& other : resolved_[negation(pivot)]) {
          const auto resolvent = resolve(clause, other, pivot);
          if (!resolvent || is_subsumed(*resolvent, length_of(*resolvent))) continue;
          add(*resolvent);
          if (!found(literals_of(*resolvent))) return;
        }
        resolved_[pivot].push_back(clause);
      }
    }
  }

 private:
  void add(const Short& clause) {
    clauses_.push_back(clause);
    by_first_[clause[0]].push_back(clause);
  }

  /// Whether it holds all of some clause of at most this length.
  bool is_subsumed(const Short& clause, std::size_t length) {
    const auto is_part = [&](const Short& other) {
      return (other[1] == never || contains(clause, other[1])) &&
             (other[2] == never || contains(clause, other[2])) && length_of(other) <= length;
    };
    return std::ranges::any_of(literals_of(clause), [&](Literal first) {
      effort_ -= std::ssize(by_first_[first]);
      return std::ranges::any_of(by_first_[first], is_part);
    });
  }

  std::int64_t& effort_;
  std::vector<Short> clauses_;
  std::vector<std::vector<Short>> by_first_;  ///< all clauses, by their first literal
  std::vector<std::vector<Short>> resolved_;  ///< those that had their turn, by each literal
};

}  // namespace

bool add_resolvents(Cnf& cnf, std::uint32_t most_clauses, std::int64_t& effort) {
  constexpr std::int64_t effort_to_index = 100;  // a clause, or a variable
  effort -= effort_to_index * std::max(cnf.clauses.size(), cnf.variables);
  if (effort <= 0 || cnf.clauses.size() >= most_clauses) return false;
  bool found_shorter = false;
  Resolver(cnf, effort).saturate([&](Lists::List resolvent) {
    cnf.clauses.add(resolvent);
    found_shorter = found_shorter || resolvent.size() < 3;
    return cnf.clauses.size() < most_clauses;
  });
  return found_shorter;
}

}  // namespace strider::sat
