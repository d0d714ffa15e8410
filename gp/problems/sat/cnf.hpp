#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace strider::sat {

/// Variables count from 0.
using Variable = std::uint32_t;

/// Twice the variable, plus one if it is negated.
using Literal = std::uint32_t;

/// 0 or 1 for each variable.
using Assignment = std::vector<std::uint8_t>;

constexpr Literal literal_of(Variable variable, bool value) {
  return 2 * variable + (value ? 0 : 1);
}
constexpr Variable variable_of(Literal literal) { return literal / 2; }
constexpr Literal negation(Literal literal) { return literal ^ 1; }

/// Stand-ins for a literal whose value is settled.
inline constexpr Literal always = ~Literal{1};
inline constexpr Literal never = negation(always);

inline bool holds(Literal literal, const Assignment& values) {
  return values[variable_of(literal)] != literal % 2;
}

/// Lists of numbers, end to end in one array.
class Lists {
 public:
  using List = std::span<const std::uint32_t>;

  [[nodiscard]] std::uint32_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t total_length() const { return items_.size(); }

  /// The length of the shortest list, and of the longest. Both are 0 if there is none.
  [[nodiscard]] std::uint32_t shortest() const;
  [[nodiscard]] std::uint32_t longest() const;

  List operator[](std::uint32_t index) const {
    return {items_.data() + starts_[index], items_.data() + starts_[index + 1]};
  }

  /// Starts to load the record of where a list lies, which reading it needs first.
  void prefetch_place(std::uint32_t index) const { __builtin_prefetch(&starts_[index]); }

  void add(List list) {
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(items_.size());
  }

  /// For each number below `count`, the indices of the lists that hold it.
  [[nodiscard]] Lists inverted(std::uint32_t count) const;

 private:
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::uint32_t> items_;
};

/// What a clause costs if it is unsatisfied.
using Weight = std::int64_t;

/// Marks a clause that must hold.
inline constexpr Weight hard_weight = -1;

/// A formula in conjunctive normal form.
struct Cnf {
  std::uint32_t variables = 0;
  Lists clauses;
  std::vector<Weight> weights;  ///< of the clauses; empty for a plain CNF

  /// For each literal, the clauses that hold it.
  [[nodiscard]] Lists occurrences() const { return clauses.inverted(2 * variables); }

  [[nodiscard]] std::uint32_t count_true(const Assignment& values, std::uint32_t clause) const;
  [[nodiscard]] std::uint32_t count_unsatisfied(const Assignment& values) const;
};

/// Sorts a clause and drops repeated literals. Returns false if it holds both x and -x.
bool normalise(std::vector<Literal>& clause);

}  // namespace strider::sat
