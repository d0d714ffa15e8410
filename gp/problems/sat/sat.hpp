#pragma once

#include <future>
#include <string>

#include "gp/problems/crossover.hpp"
#include "gp/problems/sat/simplify.hpp"
#include "gp/search/any_problem.hpp"

namespace strider::sat {

/// Satisfy all clauses of a formula, or as many as possible. Solutions and costs are those of the
/// user's formula; moves, mutation and crossover act on the simplified one.
class Sat {
 public:
  /// One more value at the end marks the solution of a State that ignores the deductions.
  using Solution = Assignment;
  class State;

  struct Settings {
    Simplification simplification;
    Crossover crossover;
    Stream instance;
    std::uint32_t clause_length;  ///< of `random:N`
    double ratio;                 ///< of its clauses to its variables
    bool relaxes;                 ///< whether the engine also searches without the deductions

    static Settings read(Options& options);
  };

  Sat(const Source& input, const Settings& settings);
  Sat(const Sat&) = delete;  // `searched_` points into this object
  Sat& operator=(const Sat&) = delete;

  [[nodiscard]] Measure measure() const;
  [[nodiscard]] double lowest_cost() const { return simplified().empty; }
  [[nodiscard]] double highest_cost() const { return cnf_.clauses.size(); }
  void suggest(Options& options) const;

  [[nodiscard]] Solution random(Rng& rng) const;
  [[nodiscard]] double cost(const Solution& values) const { return cnf_.count_unsatisfied(values); }
  void mutate(Solution& values, Rng& rng) const;
  void cross(Solution& child, const Solution& other, Rng& rng) const;

  /// The shares of the clauses that have no, one and two true literals.
  [[nodiscard]] std::vector<double> features(const Solution& values) const;

  [[nodiscard]] std::string print(const Solution& values) const;
  [[nodiscard]] Datum datum(const Solution& values) const;
  [[nodiscard]] Solution parse(const Source& source) const;
  [[nodiscard]] std::string picture(const Solution& values) const;

 protected:
  Sat(Cnf cnf, const Settings& settings);

  [[nodiscard]] const Cnf& cnf() const { return cnf_; }
  [[nodiscard]] const Simplified& simplified() const { return searched_.get().formula; }
  [[nodiscard]] const Lists& occurrences() const { return searched_.get().occurrences; }
  void suggest_round(Options& options) const;

 private:
  struct Searched {
    Simplified formula;
    Lists occurrences = formula.cnf.occurrences();
  };

  [[nodiscard]] std::shared_future<Searched> searched_later(Simplification depth) const;
  [[nodiscard]] const Searched& searched_from(const Solution& start) const {
    return (start.size() > cnf_.variables ? relaxed_ : searched_).get();
  }

  Cnf cnf_;
  Crossover crossover_;
  bool is_confined_;                       ///< whether the search keeps to any deductions for good
  std::shared_future<Searched> searched_;  ///< made at first use, which `check` never makes
  std::shared_future<Searched> relaxed_;   ///< the same without deductions
};

}  // namespace strider::sat
