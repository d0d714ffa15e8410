#pragma once

#include "gp/problems/sat/state.hpp"

namespace strider::sat {

/// Weighted partial MaxSAT: satisfy every hard clause, and leave the least weight of soft ones
/// unsatisfied. Deductions hold only if all clauses must, so it makes none.
class MaxSat : public Sat {
 public:
  class State;

  MaxSat(const Source& input, const Settings& settings);

  [[nodiscard]] static Measure measure() { return {.comment = "c "}; }
  [[nodiscard]] double lowest_cost() const;
  [[nodiscard]] double highest_cost() const { return static_cast<double>(total_); }
  void suggest(Options& options) const;

  /// Sets one variable after another, each followed by those that the hard clauses then force.
  [[nodiscard]] Solution random(Rng& rng) const;
  [[nodiscard]] Outcome cost(const Solution& values) const;

  /// As the MaxSAT Evaluation asks for it.
  [[nodiscard]] std::string print(const Solution& values) const;

 private:
  /// What some clauses cost if they are unsatisfied.
  struct Loss {
    Weight soft = 0;
    std::uint32_t hard = 0;

    void add(Weight weight, int times = 1) {
      soft += weight == hard_weight ? 0 : times * weight;
      hard += weight == hard_weight ? times : 0;
    }
    [[nodiscard]] double cost() const { return hard > 0 ? no_cost : static_cast<double>(soft); }
  };

  [[nodiscard]] Loss loss_of(const Solution& values) const;

  Loss certain_;  ///< of the empty clauses
  Weight total_ = 0;
  double mean_weight_ = 1;
};

class MaxSat::State : public Sat::State {
 public:
  State(const MaxSat& problem, const Solution& values);

  [[nodiscard]] double cost() const { return loss_.cost(); }
  [[nodiscard]] double cost_after(Move move) const;

  void apply(Move move) {
    flip(move, [this](Clause clause) { enter(clause); }, [this](Clause clause) { leave(clause); });
    if (!weights().empty()) update_gains(move);
    flipped_at_[variable_of(move)] = ++flips_;
  }

  void for_each_move(auto&& visit) const {
    for (Variable variable = 0; variable < variables(); ++variable)
      visit(false_literal(variable), cost_after(false_literal(variable)));
  }

  /// A hard clause, while any is violated.
  Clause pick_violation(Rng& rng) {
    return hard_.empty() ? Sat::State::pick_violation(rng) : rng.pick(hard_);
  }

  // As the concept Priced describes them.

  [[nodiscard]] bool is_hard(Clause clause) const { return prices_[clause] == hard_weight; }
  [[nodiscard]] double relative_price(Clause clause) const {
    return static_cast<double>(prices_[clause]) * per_mean_;
  }
  [[nodiscard]] double price_paid() const { return static_cast<double>(loss_.soft); }
  [[nodiscard]] Lists::List hard_violations() const { return hard_; }
  [[nodiscard]] std::uint64_t age(Move move) const {
    return flips_ - flipped_at_[variable_of(move)];
  }

  void serialize(Archive& archive);

 private:
  void enter(Clause clause) {
    loss_.add(prices_[clause]);
    if (!is_hard(clause)) return;
    hard_places_[clause] = hard_.size();
    hard_.push_back(clause);
  }

  void leave(Clause clause) {
    loss_.add(prices_[clause], -1);
    if (!is_hard(clause)) return;
    hard_[hard_places_[hard_.back()] = hard_places_[clause]] = hard_.back();
    hard_.pop_back();
  }

  std::span<const Weight> prices_;
  double per_mean_;
  Loss loss_;
  std::vector<Clause> hard_;  ///< those that are violated
  std::vector<std::uint32_t> hard_places_;
  std::vector<std::uint64_t> flipped_at_;
  std::uint64_t flips_ = 0;
};

}  // namespace strider::sat
