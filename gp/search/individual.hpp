#pragma once

#include "gp/search/any_solution.hpp"
#include "gp/search/trial.hpp"

namespace strider {

/// What evaluating a solution has shown. For a noisy problem the figures are means over the cases
/// that it ran, and the cost includes penalties.
struct Fitness {
  double cost = no_cost;
  Behaviour behaviour{};
  double violation = 0;
  std::uint64_t missed_cases = 0;  ///< that it did not run, because it dropped out of a race
  std::vector<double> objectives;  ///< besides the cost
  std::vector<double> errors;      ///< one for each case, if they were asked for

  /// A solution that breaks a constraint is no answer, whatever it costs.
  [[nodiscard]] double feasible_cost() const { return violation > 0 ? no_cost : cost; }

  /// Better comes first. Means over different cases cannot be compared, so the race decides.
  bool operator<(const Fitness& other) const {
    if (violation != other.violation) return violation < other.violation;
    if (missed_cases != other.missed_cases) return missed_cases < other.missed_cases;
    return cost < other.cost;
  }
};

/// Where a member of a population came from.
struct Origin {
  static constexpr std::uint64_t tuning = std::uint64_t{1} << 63;  ///< or local search

  std::uint64_t id = 0;                    ///< the key of the random stream that made it
  std::array<std::uint64_t, 2> parents{};  ///< their ids; 0 for none
  std::uint64_t made_by = 0;  ///< bit i stands for the problem's variation i; see also `tuning`
  /// The lowest cost among its ancestors. It only spares Births a copy, and so is not saved.
  double record = no_cost;

  void serialize(auto& archive) { archive(id, parents, made_by); }
};

struct Individual : Fitness {
  AnySolution solution;
  Origin origin;

  Individual() = default;
  Individual(AnySolution solution, double cost = no_cost)
      : Fitness{cost}, solution(std::move(solution)) {}

  /// The origin of a child of this one.
  [[nodiscard]] Origin heir(std::uint64_t id, std::uint64_t made_by = 0) const {
    return {id, {origin.id}, made_by, std::min(origin.record, feasible_cost())};
  }

  void serialize(auto& archive) {
    archive(solution, cost, behaviour, violation, missed_cases, objectives, errors, origin);
  }
};

}  // namespace strider
