#pragma once

#include "gp/core/archive.hpp"
#include "gp/problems/sat/sat.hpp"
#include "gp/problems/sat/supports.hpp"

namespace strider::sat {

/// An assignment of the simplified formula, with its violated clauses and each variable's break
/// count. Derived clauses steer a focused search, but add nothing to the cost.
class Sat::State {
 public:
  /// A false literal, to be made true.
  using Move = Literal;
  using Clause = std::uint32_t;

  State(const Sat& problem, const Solution& values);

  [[nodiscard]] Solution solution() const { return solution_of(values_); }
  [[nodiscard]] Solution solution_after(const auto& moves) const {
    Assignment values = values_;
    for (const Move move : moves) values[variable_of(move)] ^= 1;
    return solution_of(values);
  }

  [[nodiscard]] std::int64_t cost() const { return cost_; }
  [[nodiscard]] Move propose(Rng& rng) const { return false_literal(rng.below(variables())); }
  [[nodiscard]] std::int64_t cost_after(Move move) const;
  [[nodiscard]] static Move inverse(Move move) { return negation(move); }

  void apply(Move move) {
    const auto count = [given = formula_.given](Clause clause) { return clause < given ? 1 : 0; };
    std::int64_t change = 0;
    flip(
        move, [&](Clause clause) { change += count(clause); },
        [&](Clause clause) { change -= count(clause); });
    cost_ += change;
    if (!weights_.empty()) update_gains(move);
  }

  [[nodiscard]] std::uint64_t move_count() const { return variables(); }
  void for_each_move(auto&& visit) const {
    for (Variable variable = 0; variable < variables(); ++variable)
      visit(false_literal(variable), cost_after(false_literal(variable)));
  }

  [[nodiscard]] std::uint64_t attribute_count() const { return variables(); }
  static void for_each_lost(Move move, auto&& ban) { ban(variable_of(move)); }
  [[nodiscard]] static bool is_tabu(Move move, auto&& is_banned) {
    return is_banned(variable_of(move));
  }
  [[nodiscard]] static std::uint64_t hash_change(Move move) {
    return Stream(variable_of(move)).key();
  }

  /// Goes round the list. That needs fewer flips than random picks, and tells what comes next.
  Clause pick_violation(Rng& /*rng*/) {
    turn_ = turn_ + 1 < violated_count_ ? turn_ + 1 : 0;
    if (violated_count_ > long_list) {
      prefetch_next_turns();
    } else if (turn_ + 1 < violated_count_) {
      __builtin_prefetch(clauses()[violated_[turn_ + 1]].data());
    }
    return violated_[turn_];
  }

  void for_each_repair(Clause clause, Rng& /*rng*/, auto&& visit) const {
    for (const Literal literal : clauses()[clause]) visit(literal);
  }

  [[nodiscard]] std::uint32_t damage(Move move) const { return breaks_[variable_of(move)]; }

  // Clause weights, as the concept Weighted describes them.

  void weigh(std::int64_t weight);
  [[nodiscard]] std::span<const std::int64_t> weights() const { return weights_; }
  void add_weight(Clause clause, std::int64_t amount);
  [[nodiscard]] bool is_violated(Clause clause) const { return supports_[clause] == 0; }
  [[nodiscard]] Lists::List violations() const { return {violated_.data(), violated_count_}; }

  [[nodiscard]] std::int64_t gain(Move move) const { return gains_[variable_of(move)]; }

  /// The clauses that share one of its literals.
  [[nodiscard]] Lists::List allies(Clause clause, Rng& rng) const {
    return occurrences_[rng.pick(clauses()[clause])];
  }

  void for_each_gain(std::size_t most, auto&& visit) {
    for (std::size_t i = hopeful_.size(); i-- > 0 && most > 0;) {
      const Variable variable = hopeful_[i];
      if (gains_[variable] > 0) {
        visit(false_literal(variable), gains_[variable]);
        --most;
      } else {
        is_hopeful_[variable] = 0;
        hopeful_[i] = hopeful_.back();
        hopeful_.pop_back();
      }
    }
  }

  /// As the concept Narrowed describes it.
  [[nodiscard]] std::optional<Solution> relaxed(bool on) const;

  void serialize(Archive& archive);

 protected:
  [[nodiscard]] Variable variables() const { return formula_.cnf.variables; }
  [[nodiscard]] Literal false_literal(Variable variable) const {
    return literal_of(variable, values_[variable] == 0);
  }

  /// Calls visit(clause, 1) for each that a move would break, and visit(clause, -1) for each that
  /// it would mend.
  void for_each_change(Move move, auto&& visit) const {
    for (const Clause clause : occurrences_[negation(move)]) {
      if (supports_[clause] == support_by(variable_of(move))) visit(clause, 1);
    }
    for (const Clause clause : occurrences_[move]) {
      if (supports_[clause] == 0) visit(clause, -1);
    }
  }

  /// It leaves the cost to the two functions, which get each clause that is broken or mended.
  void flip(Literal literal, auto&& on_broken, auto&& on_mended);
  void update_gains(Literal literal);

 private:
  /// With more violated clauses than this, their data is unlikely to be in the cache.
  static constexpr std::uint32_t long_list = 128;

  [[nodiscard]] const Lists& clauses() const { return formula_.cnf.clauses; }

  [[nodiscard]] bool is_relaxed() const { return &formula_ != &narrowest_; }
  [[nodiscard]] Solution solution_of(const Assignment& values) const;

  void prefetch_next_turns() const;
  void add_gain(Variable variable, std::int64_t amount);
  void add_to_gains(Clause clause, Support support, std::int64_t amount);
  void rebuild_gains();

  const Simplified& narrowest_;
  const Simplified& formula_;
  const Lists& occurrences_;
  Assignment values_;
  std::int64_t cost_;
  std::vector<Support> supports_;      ///< by clause
  std::vector<std::uint32_t> breaks_;  ///< by variable, and one more for writes that mean nothing

  std::vector<Clause> violated_;  ///< has room for all clauses and one more
  std::uint32_t violated_count_ = 0;
  std::vector<std::uint32_t> places_;  ///< of each violated clause in that list
  std::uint32_t turn_ = 0;             ///< the place that was picked last
  std::vector<Clause> mended_;         ///< scratch for flip()

  std::vector<std::int64_t> weights_;  ///< by clause; empty until weigh()
  std::vector<std::int64_t> gains_;    ///< by variable: the weight it would mend less that broken
  std::vector<Variable> hopeful_;      ///< includes every variable with a gain above 0
  std::vector<std::uint8_t> is_hopeful_;
};

/// What happens to a clause cannot be predicted, so the loops over
/// clauses have no branches: they always write, and then count the write or not.
inline void Sat::State::flip(Literal literal, auto&& on_broken, auto&& on_mended) {
  const Variable variable = variable_of(literal);
  const Variable none = variables();
  const Support own = support_by(variable);

  std::uint32_t mended = 0;
  for (const Clause clause : occurrences_[literal]) {
    const Support others = supports_[clause];
    supports_[clause] = others + own;
    --breaks_[sole_supporter(others, none)];
    mended_[mended] = clause;
    mended += others == 0 ? 1 : 0;
  }
  std::uint32_t count = violated_count_;
  for (const Clause clause : occurrences_[negation(literal)]) {
    const Support others = supports_[clause] -= own;
    ++breaks_[sole_supporter(others, none)];
    violated_[count] = clause;
    count += others == 0 ? 1 : 0;
  }

  for (std::uint32_t place = violated_count_; place < count; ++place) {
    places_[violated_[place]] = place;
    on_broken(violated_[place]);
  }
  for (const Clause clause : std::span(mended_).first(mended)) {
    const Clause last = violated_[--count];
    const std::uint32_t place = places_[clause];
    violated_[place] = last;
    places_[last] = place;
    on_mended(clause);
  }
  violated_count_ = count;
  breaks_[variable] = mended;
  values_[variable] ^= 1;
}

}  // namespace strider::sat
