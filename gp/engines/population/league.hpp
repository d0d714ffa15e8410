#pragma once

#include <vector>

#include "gp/engines/population/stint.hpp"

namespace strider {

/// A tuned solution. Its cost is without penalties, and its one further objective is the share of
/// the cases in which it failed.
struct Member : Individual {
  int age = 0;  ///< see Training
  Method method = Method::gradient;
  double merit = no_cost;  ///< its cost with penalties

  [[nodiscard]] bool empty() const { return solution.empty(); }

  /// Also if it has not been assessed.
  [[nodiscard]] bool mostly_fails() const { return objectives.empty() || objectives[0] > 0.8; }

  /// Whether its cost is worse than the other's by at most this share.
  [[nodiscard]] bool is_within(double share, const Individual& other) const {
    return cost <= other.cost + share * std::abs(other.cost);
  }

  void serialize(auto& archive) {
    Individual::serialize(archive);
    archive(age, method, merit);
  }
};

/// Runs the cases, and sets the member's cost and failures. Returns each cost with its penalty.
std::vector<double> assess(Member& member, const Cases& cases, Evaluator& evaluator);

/// A member that is followed by child after child, and what they have gained of late.
class Lineage {
 public:
  Lineage() = default;
  explicit Lineage(Member head) : head(std::move(head)) {}

  /// Takes the child of the head that has had its stint, unless it is behind by a standard error.
  /// `ahead` is its lead in those.
  void follow(const Member& child, double ahead);

  /// Stints since it last gained.
  [[nodiscard]] int idle() const { return idle_; }

  void serialize(auto& archive) { archive(head, trend_, record_, idle_, defeats_); }

  Member head;

 private:
  double trend_ = no_cost;  ///< the head's cost, smoothed
  double record_ = no_cost;
  int idle_ = 0;
  int defeats_ = 0;  ///< clear ones, in a row
};

/// A knock-out among members of the same age. It lets many families try, and few go far.
class Ladder {
 public:
  /// Returns the winner of the member's rung once `rivals` have entered it, and else an empty one.
  Member enter(Member member, int rivals);

  /// Takes out the oldest member, if there is one.
  Member take_oldest();

  [[nodiscard]] std::vector<Individual> members() const;

  void serialize(auto& archive) { archive(rungs_); }

 private:
  struct Rung {
    Member holder;
    int entrants = 0;

    void serialize(auto& archive) { archive(holder, entrants); }
  };

  std::vector<Rung> rungs_;
};

/// Keeps `front` a small set of members that no other beats in size, cost and failures at once.
void join_front(std::vector<Individual>& front, const Member& member, const AnyProblem& problem);

}  // namespace strider
