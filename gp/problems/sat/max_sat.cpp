#include "gp/problems/sat/max_sat.hpp"

#include <fmt/format.h>

#include <numeric>

#include "gp/problems/sat/dimacs.hpp"

namespace strider::sat {
namespace {

Sat::Settings without_deductions(Sat::Settings settings) {
  settings.simplification = Simplification::none;
  return settings;
}

/// A partial assignment, with unit propagation on the hard clauses. A conflict is passed over.
class Decimation {
 public:
  Decimation(const Cnf& cnf, const Lists& occurrences)
      : values(cnf.variables, unset), cnf_(cnf), occurrences_(occurrences) {
    for (std::uint32_t clause = 0; clause < cnf.clauses.size(); ++clause) {
      open_.push_back(cnf.clauses[clause].size());
      if (open_.back() == 1) force(clause);
    }
    propagate();
  }

  void choose(Literal literal) {
    waiting_.push_back(literal);
    propagate();
  }

  Assignment values;

 private:
  static constexpr std::uint8_t unset = 2;

  void force(std::uint32_t clause) {
    if (cnf_.weights[clause] != hard_weight) return;
    for (const Literal literal : cnf_.clauses[clause]) {
      if (values[variable_of(literal)] == unset) waiting_.push_back(literal);
    }
  }

  void propagate() {
    while (!waiting_.empty()) {
      const Literal literal = waiting_.back();
      waiting_.pop_back();
      if (values[variable_of(literal)] != unset) continue;
      values[variable_of(literal)] = 1 - literal % 2;
      for (const std::uint32_t clause : occurrences_[negation(literal)]) {
        if (--open_[clause] == 1) force(clause);
      }
    }
  }

  const Cnf& cnf_;
  const Lists& occurrences_;
  std::vector<std::uint32_t> open_;  ///< each clause's literals that are not false
  std::vector<Literal> waiting_;
};

}  // namespace

MaxSat::MaxSat(const Source& input, const Settings& settings)
    : Sat(read_wcnf(input), without_deductions(settings)) {
  std::size_t soft = 0;
  for (std::uint32_t clause = 0; const Weight weight : cnf().weights) {
    if (cnf().clauses[clause++].empty()) certain_.add(weight);
    if (weight == hard_weight) continue;
    total_ += weight;
    ++soft;
  }
  if (total_ > 0) mean_weight_ = static_cast<double>(total_) / static_cast<double>(soft);
}

double MaxSat::lowest_cost() const { return certain_.cost(); }

void MaxSat::suggest(Options& options) const {
  // Without a hard clause every assignment is feasible, and weights only blur the prices.
  if (!std::ranges::contains(cnf().weights, hard_weight)) options.suggest("engine", "anneal");
  options.suggest("rule", "weighting");
  options.suggest("walk_share", "0");
  suggest_round(options);
}

MaxSat::Solution MaxSat::random(Rng& rng) const {
  const Cnf& formula = simplified().cnf;
  std::vector<Weight> leaning(formula.variables);  // to true, by the soft clauses of one literal
  for (std::uint32_t clause = 0; clause < formula.clauses.size(); ++clause) {
    const Lists::List literals = formula.clauses[clause];
    if (literals.size() == 1 && formula.weights[clause] != hard_weight)
      leaning[variable_of(literals[0])] +=
          (literals[0] % 2 == 0 ? 1 : -1) * formula.weights[clause];
  }
  std::vector<Variable> order(formula.variables);
  std::ranges::iota(order, 0);
  rng.shuffle(order);
  std::ranges::stable_partition(order, [&](Variable variable) { return leaning[variable] != 0; });
  Decimation decimation(formula, occurrences());
  for (const Variable variable : order) {
    decimation.choose(
        literal_of(variable, leaning[variable] == 0 ? rng.chance(0.5) : leaning[variable] > 0));
  }
  return simplified().expand(decimation.values);
}

MaxSat::Loss MaxSat::loss_of(const Solution& values) const {
  Loss loss;
  for (std::uint32_t clause = 0; clause < cnf().clauses.size(); ++clause) {
    if (cnf().count_true(values, clause) == 0) loss.add(cnf().weights[clause]);
  }
  return loss;
}

Outcome MaxSat::cost(const Solution& values) const {
  const Loss loss = loss_of(values);
  return {.cost = static_cast<double>(loss.soft), .violation = static_cast<double>(loss.hard)};
}

std::string MaxSat::print(const Solution& values) const {
  const Loss loss = loss_of(values);
  std::string text =
      loss.hard > 0 ? "s UNKNOWN\nv "
                    : fmt::format("o {}\ns {}\nv ", loss.soft,
                                  loss.soft == certain_.soft ? "OPTIMUM FOUND" : "SATISFIABLE");
  for (const std::uint8_t value : values) text += value == 0 ? '0' : '1';
  return text + '\n';
}

MaxSat::State::State(const MaxSat& problem, const Solution& values)
    : Sat::State(problem, values),
      prices_(problem.simplified().cnf.weights),
      per_mean_(1 / problem.mean_weight_),
      loss_(problem.certain_),
      hard_places_(prices_.size()),
      flipped_at_(variables()) {
  for (const Clause clause : violations()) enter(clause);
}

double MaxSat::State::cost_after(Move move) const {
  Loss loss = loss_;
  for_each_change(move, [&](Clause clause, int times) { loss.add(prices_[clause], times); });
  return loss.cost();
}

void MaxSat::State::serialize(Archive& archive) {
  Sat::State::serialize(archive);
  archive(hard_, flipped_at_, flips_);
  for (std::uint32_t place = 0; const Clause clause : hard_) hard_places_[clause] = place++;
}

}  // namespace strider::sat
