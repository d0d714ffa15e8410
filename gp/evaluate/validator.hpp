#pragma once

#include <vector>

#include "gp/evaluate/evaluator.hpp"

namespace strider {

/// The best solution of a search, as far as anyone may know without the scoring cases.
struct Champion {
  AnySolution solution;
  double cost = no_cost;  ///< for a noisy problem: its mean on the validation cases
  std::uint64_t generation = 0;

  void serialize(auto& archive) { archive(solution, cost, generation); }
};

/// The weight of penalties in the end: a long search can afford to be stricter about failures
/// than one that is still looking for anything that works.
inline constexpr double full_caution = 1.6;

/// How far below the rival's costs these lie on the same cases, in standard errors.
double lead_of(std::span<const double> costs, std::span<const double> rival);

/// Picks the champion of a noisy search. An engine's favourite may just have been lucky, so now
/// and then it meets the champion on validation cases, which no engine trains on.
class Validator {
 public:
  /// Ask after each round: whether validation has had less than its share of the search's work.
  [[nodiscard]] bool is_due(std::uint64_t work);

  /// Makes the best of the solutions that a search starts from its parent. No later champion may
  /// score less than it does.
  void choose_parent(std::span<const AnySolution> seeds, Evaluator& evaluator,
                     std::uint64_t generation);

  /// Empty if the search began from nothing.
  [[nodiscard]] const AnySolution& parent() const { return parent_; }

  /// Unless it was the last one too, gives an engine's favourite the form in which the user would
  /// get it, and holds a contest.
  void offer(AnySolution favourite, Evaluator& evaluator, std::uint64_t generation);

  /// Holds a contest now.
  void challenge(const AnySolution& challenger, Evaluator& evaluator, std::uint64_t generation);

  [[nodiscard]] const Champion& champion() const { return champion_; }

  /// The champion's cost with penalties, by which champions are compared.
  [[nodiscard]] double merit() const;

  /// The mean work of one of the champion's cases.
  [[nodiscard]] double work_per_case() const;

  void serialize(Archive& archive);

 private:
  /// One solution's validation results so far.
  struct Results {
    std::vector<double> merits;  ///< for each case
    double total_cost = 0;
    std::uint64_t work = 0;
    std::uint64_t usual_work = 0;  ///< on the first few cases, which ask for no stamina

    void extend(const AnySolution& solution, std::size_t cases, Evaluator& evaluator);
    void serialize(auto& archive) { archive(merits, total_cost, work, usual_work); }
  };

  [[nodiscard]] bool beats_champion(const AnySolution& challenger, Results& results,
                                    Evaluator& evaluator);
  [[nodiscard]] bool beats_parent(const AnySolution& challenger, Evaluator& evaluator);

  Champion champion_;
  Results results_;
  AnySolution parent_;
  std::vector<double> parent_costs_;
  std::uint64_t last_favourite_ = 0;  ///< a hash
  std::uint64_t work_ = 0;
};

}  // namespace strider
