#include "gp/problems/sat/sat.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

#include "gp/problems/reading.hpp"
#include "gp/problems/sat/dimacs.hpp"

namespace strider::sat {
namespace {

/// Uniform random k-SAT: each clause has k different variables, each negated half of the time.
Cnf random_cnf(const Source& input, std::uint32_t variables, const Sat::Settings& settings) {
  constexpr double most_literals = 200e6;
  const double clauses = std::round(settings.ratio * variables);
  if (clauses * settings.clause_length > most_literals)
    input.fail(0, "the formula would have more than 200 million literals");
  Rng rng(settings.instance);
  Cnf cnf{variables};
  for (std::vector<Literal> clause; cnf.clauses.size() < clauses; clause.clear()) {
    while (clause.size() < settings.clause_length) {
      const Literal literal = rng.below(2 * variables);
      if (!std::ranges::contains(clause, variable_of(literal), variable_of))
        clause.push_back(literal);
    }
    cnf.clauses.add(clause);
  }
  return cnf;
}

Cnf load(const Source& input, const Sat::Settings& settings) {
  const auto variables =
      random_size(input, {settings.clause_length, most_variables}, "a number of variables");
  return variables ? random_cnf(input, *variables, settings) : read_cnf(input);
}

/// The mean over the variables of all clauses, so one that is in most of them counts that often.
std::size_t clauses_of_a_flip(const Lists& occurrences) {
  std::size_t squares = 0;
  for (Literal literal = 0; literal < occurrences.size(); literal += 2) {
    const std::size_t count = occurrences[literal].size() + occurrences[negation(literal)].size();
    squares += count * count;
  }
  return squares / std::max<std::size_t>(occurrences.total_length(), 1);
}

/// Whether it chooses one of many values for each of some variables, and forbids pairs of choices,
/// as the usual encoding of a colouring does.
bool chooses_among_many(const Lists& clauses) {
  constexpr std::size_t many = 10;
  return clauses.longest() >= many &&
         std::ranges::all_of(std::views::iota(0U, clauses.size()), [&](std::uint32_t clause) {
           return clauses[clause].size() <= 2 || clauses[clause].size() >= many;
         });
}

}  // namespace

Sat::Settings Sat::Settings::read(Options& options) {
  // A little below the ratios at which large formulas stop being satisfiable.
  constexpr std::array hard_ratios{0.9, 4.2, 9.5, 20.0, 40.0, 85.0};
  const auto length = options.integer<std::uint32_t>("clause_length", 3, {2, 7},
                                                     "literals in each clause of random:N");
  options.suggest("focused.relax", "true");
  const bool relaxes = options.flag(
      "relax", false, "the engine also searches without the deductions, which only focused can");
  return {options.choice(
              "simplify", relaxes ? Simplification::full : Simplification::none,
              {"none", "units", "full"},
              "unit propagation; with full, also probing and short resolvents; none without relax"),
          read_string_crossover(options, Crossover::uniform),
          read_instance(options),
          length,
          options.real("ratio", hard_ratios.at(length - 2), {0.01, 1000},
                       "clauses for each variable of random:N"),
          relaxes};
}

Sat::Sat(const Source& input, const Settings& settings) : Sat(load(input, settings), settings) {}

Sat::Sat(Cnf cnf, const Settings& settings)
    : cnf_(std::move(cnf)),
      crossover_(settings.crossover),
      is_confined_(!settings.relaxes && settings.simplification != Simplification::none),
      searched_(searched_later(settings.simplification)),
      relaxed_(searched_later(Simplification::none)) {}

std::shared_future<Sat::Searched> Sat::searched_later(Simplification depth) const {
  return std::async(std::launch::deferred,
                    [this, depth] { return Searched{simplify(cnf_, depth)}; });
}

Measure Sat::measure() const {
  Measure measure{.name = "unsatisfied clauses", .all_or_nothing = true, .comment = "c "};
  if (is_confined_ && simplified().is_narrowed) {
    measure.doubts = {
        "this engine keeps to the deductions of simplify; if there is no model, --set "
        "simplify=none may leave fewer clauses unsatisfied"};
  }
  return measure;
}

void Sat::suggest(Options& options) const {
  const Simplified& formula = simplified();
  options.suggest("rule", formula.looks_random ? "probsat" : "weighting");
  // probSAT's constants, by the length of the clauses, from 3.
  constexpr std::array cbs{"2.06", "2.85", "3.7", "5.1", "5.4"};
  const std::uint32_t length = formula.looks_random ? formula.cnf.clauses.longest() : 3;
  options.suggest("cb", cbs.at(std::min(length, 7U) - 3));
  options.suggest("weights", length == 3 ? "polynomial" : "exponential");
  options.suggest("offset", "0.9");
  if (chooses_among_many(cnf_.clauses) && !formula.looks_random) {
    options.suggest("rule", "probsat");
    options.suggest("weights", "exponential");
    options.suggest("cb", "14");
  }
  if (formula.is_narrowed && !is_confined_)
    options.suggest("relax_after", std::to_string(std::uint64_t{32} * cnf_.clauses.size()));
  suggest_round(options);
}

/// A flip visits every clause of its variable, and a stop has to wait for the end of a round.
void Sat::suggest_round(Options& options) const {
  const std::size_t visits = 1 + clauses_of_a_flip(occurrences());
  options.suggest("round", std::to_string(std::clamp<std::size_t>(2'000'000 / visits, 16, 65'536)));
}

Sat::Solution Sat::random(Rng& rng) const {
  Assignment values(simplified().cnf.variables);
  for (std::uint8_t& value : values) value = rng.below(2);
  return simplified().expand(values);
}

void Sat::mutate(Solution& values, Rng& rng) const {
  Assignment free = simplified().project(values);
  rng.pick(free) ^= 1;
  values = simplified().expand(free);
}

void Sat::cross(Solution& child, const Solution& other, Rng& rng) const {
  Assignment free = simplified().project(child);
  cross_strings(crossover_, free, simplified().project(other), rng);
  child = simplified().expand(free);
}

std::vector<double> Sat::features(const Solution& values) const {
  std::vector<double> shares(3);
  for (std::uint32_t clause = 0; clause < cnf_.clauses.size(); ++clause) {
    const std::uint32_t count = cnf_.count_true(values, clause);
    if (count < shares.size()) shares[count] += 1.0 / cnf_.clauses.size();
  }
  return shares;
}

std::string Sat::print(const Solution& values) const {
  return print_answer({values.begin(), values.begin() + cnf_.variables}, cost(values) == 0);
}

Datum Sat::datum(const Solution& values) const {
  return std::vector<std::int64_t>(values.begin(), values.begin() + cnf_.variables);
}

Sat::Solution Sat::parse(const Source& source) const { return read_answer(source, cnf_); }

}  // namespace strider::sat
