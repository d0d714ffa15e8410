#pragma once

#include <span>
#include <vector>

#include "gp/search/any_problem.hpp"
#include "gp/search/individual.hpp"

namespace strider {

/// One step on a line of descent, which goes through first parents.
struct Birth {
  std::uint64_t id = 0;
  std::uint64_t parent = 0;  ///< 0 for a founder
  std::uint64_t made_by = 0;
  double cost = no_cost;
  AnySolution solution;  ///< empty if it was not worth a copy

  void serialize(auto& archive) { archive(id, parent, made_by, cost, solution); }
};

/// What a copy of a solution costs, in items or nodes.
inline std::size_t bulk_of(const AnySolution& solution, const AnyProblem& problem) {
  return solution.empty() ? 0 : std::max(solution.length(), problem.size(solution));
}

/// The children that an engine has made in a round, for the run's pedigree. It changes no result.
///
/// Copying every child would slow down a search whose evaluations are cheap. So once such a search
/// is under way, only those are copied that are the best of their line, and only so many items for
/// each evaluation.
class Births {
 public:
  /// The arguments must outlive this.
  Births(const AnyProblem& problem, const std::uint64_t& evaluations)
      : problem_(problem), evaluations_(evaluations) {}

  /// Call after they are evaluated, and not from a slot. A parent comes before its children.
  void note(std::span<const Individual> children);

  /// The same for a child whose solution, of this bulk, has yet to be built.
  void note(const Origin& origin, double cost, std::size_t bulk,
            const std::function<AnySolution()>& build);

  [[nodiscard]] std::vector<Birth>& all() { return births_; }

 private:
  [[nodiscard]] bool wants_all() const;
  bool affords(std::size_t bulk);

  const AnyProblem& problem_;
  const std::uint64_t& evaluations_;
  std::vector<Birth> births_;
  std::uint64_t debt_ = 0;        ///< items copied, less those that evaluations have paid for
  std::uint64_t paid_until_ = 0;  ///< evaluations
};

}  // namespace strider
