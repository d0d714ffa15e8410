#include "gp/problems/sat/state.hpp"

namespace strider::sat {

Sat::State::State(const Sat& problem, const Solution& values)
    : narrowest_(problem.simplified()),
      formula_(problem.searched_from(values).formula),
      occurrences_(problem.searched_from(values).occurrences),
      values_(formula_.project(values)),
      cost_(formula_.empty),
      supports_(clauses().size()),
      breaks_(variables() + 1),
      violated_(clauses().size() + 1),
      places_(clauses().size()),
      mended_(occurrences_.longest()) {
  for (Clause clause = 0; clause < clauses().size(); ++clause) {
    Support support = 0;
    for (const Literal literal : clauses()[clause])
      support += support_by(variable_of(literal)) * static_cast<Support>(holds(literal, values_));
    supports_[clause] = support;
    ++breaks_[sole_supporter(support, variables())];
    if (support != 0) continue;
    places_[clause] = violated_count_;
    violated_[violated_count_++] = clause;
    cost_ += clause < formula_.given ? 1 : 0;
  }
}

std::int64_t Sat::State::cost_after(Move move) const {
  const auto count_given = [&](Literal literal, Support support) {
    std::int64_t count = 0;
    for (const Clause clause : occurrences_[literal]) {
      if (clause >= formula_.given) break;  // they are in order
      count += supports_[clause] == support ? 1 : 0;
    }
    return count;
  };
  const bool all_given = formula_.given == clauses().size();
  return cost_ +
         (all_given ? damage(move) : count_given(negation(move), support_by(variable_of(move)))) -
         count_given(move, 0);
}

/// A repair follows a chain of four loads. Each is started some turns before the next needs it.
void Sat::State::prefetch_next_turns() const {
  constexpr std::uint32_t stage = 4;  // turns
  if (turn_ + 4 * stage >= violated_count_) return;
  const auto clause_at = [&](std::uint32_t stages) { return violated_[turn_ + stages * stage]; };
  clauses().prefetch_place(clause_at(4));
  __builtin_prefetch(clauses()[clause_at(3)].data());
  __builtin_prefetch(&places_[clause_at(3)]);
  for (const Literal literal : clauses()[clause_at(2)]) {
    occurrences_.prefetch_place(literal);
    __builtin_prefetch(&breaks_[variable_of(literal)]);
  }
  for (const Literal literal : clauses()[clause_at(1)]) {
    // The lists of a variable's two literals lie side by side.
    const Lists::List second = occurrences_[literal | 1];
    __builtin_prefetch(occurrences_[negation(literal | 1)].data());
    __builtin_prefetch(second.data() + second.size());
  }
}

void Sat::State::weigh(std::int64_t weight) {
  if (!weights_.empty()) return;
  weights_.assign(clauses().size(), weight);
  rebuild_gains();
}

void Sat::State::add_weight(Clause clause, std::int64_t amount) {
  weights_[clause] += amount;
  add_to_gains(clause, supports_[clause], amount);
}

inline void Sat::State::add_gain(Variable variable, std::int64_t amount) {
  gains_[variable] += amount;
  if (gains_[variable] <= 0 || is_hopeful_[variable] != 0) return;
  is_hopeful_[variable] = 1;
  hopeful_.push_back(variable);
}

/// A violated clause is a gain to all its variables, and any other a loss to its sole supporter.
inline void Sat::State::add_to_gains(Clause clause, Support support, std::int64_t amount) {
  if (support != 0) return add_gain(sole_supporter(support, variables()), -amount);
  for (const Literal literal : clauses()[clause]) add_gain(variable_of(literal), amount);
}

/// Follows flip(literal). For the other variables, a clause counts as it would without the flipped
/// one while that is false in it, and not at all while it is true.
void Sat::State::update_gains(Literal literal) {
  const Variable flipped = variable_of(literal);
  const std::int64_t gain = gains_[flipped];
  for (const Clause clause : occurrences_[literal])
    add_to_gains(clause, supports_[clause] - support_by(flipped), -weights_[clause]);
  for (const Clause clause : occurrences_[negation(literal)])
    add_to_gains(clause, supports_[clause], weights_[clause]);
  gains_[flipped] = 0;
  add_gain(flipped, -gain);
}

void Sat::State::rebuild_gains() {
  gains_.assign(variables() + 1, 0);
  is_hopeful_.assign(variables() + 1, 0);
  is_hopeful_.back() = 1;  // the spare entry must never be listed
  for (const Variable variable : hopeful_) is_hopeful_[variable] = 1;
  for (Clause clause = 0; clause < weights_.size(); ++clause)
    add_to_gains(clause, supports_[clause], weights_[clause]);
}

std::optional<Sat::Solution> Sat::State::relaxed(bool on) const {
  if (on == is_relaxed() || !narrowest_.is_narrowed) return std::nullopt;
  Solution start = formula_.expand(values_);
  if (on) start.push_back(0);
  return start;
}

Sat::Solution Sat::State::solution_of(const Assignment& values) const {
  Solution solution = formula_.expand(values);
  if (is_relaxed()) solution.push_back(0);
  return solution;
}

void Sat::State::serialize(Archive& archive) {
  archive.section("sat", 1);
  std::vector<Clause> order(violations().begin(), violations().end());
  archive(order, turn_, weights_, hopeful_);
  if (!archive.loading()) return;
  for (std::uint32_t place = 0; place < order.size(); ++place) {
    violated_[place] = order[place];
    places_[order[place]] = place;
  }
  // Rebuilding also lists variables whose gain is above 0 only for a while.
  const std::size_t listed = hopeful_.size();
  rebuild_gains();
  for (const Variable variable : std::span(hopeful_).subspan(listed)) is_hopeful_[variable] = 0;
  hopeful_.resize(listed);
}

}  // namespace strider::sat
