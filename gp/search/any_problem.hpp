#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gp/core/facts.hpp"
#include "gp/core/options.hpp"
#include "gp/search/any_solution.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

class AnyParent;
class AnyState;

/// What a problem has to say of a solution, beyond its value.
struct Remarks {
  /// Further measures, each under its key in JSON and its name for people.
  struct Figure {
    std::string key;
    std::string name;
    double value = 0;
  };

  std::vector<Figure> figures;
  std::string notes;  ///< lines for people
  Facts facts;        ///< the same for JSON
};

/// A problem with its type erased, so that engines and runs compile once. ProblemModel implements
/// it; a member that abilities() does not promise throws std::logic_error.
class AnyProblem {
 public:
  virtual ~AnyProblem() = default;

  [[nodiscard]] virtual Abilities abilities() const = 0;
  [[nodiscard]] virtual Measure measure() const = 0;

  /// Lets the problem replace engines' defaults with ones that suit this instance.
  virtual void suggest(Options& options) const = 0;

  /// No solution costs less, so a search that gets here ends. -no_cost if unknown.
  [[nodiscard]] virtual double lowest_cost() const = 0;

  /// The cost at which fitness is zero, for roulette selection. 0 by default.
  [[nodiscard]] virtual double highest_cost() const = 0;

  [[nodiscard]] virtual AnySolution blank() const = 0;
  [[nodiscard]] virtual AnySolution random(Rng& rng) const = 0;

  /// A start for a search that has found `best`. The default is random(); a problem that is solved
  /// one level after another keeps the level.
  [[nodiscard]] virtual AnySolution afresh(const AnySolution& best, Rng& rng) const = 0;

  /// How unlike two solutions are, in any unit. By default, the places where their items differ.
  [[nodiscard]] virtual double distance(const AnySolution& a, const AnySolution& b) const = 0;

  [[nodiscard]] virtual double cost(const AnySolution& solution) const = 0;
  [[nodiscard]] virtual Outcome evaluate(const AnySolution& solution, const Trial& trial) const = 0;

  virtual void mutate(AnySolution& solution, Rng& rng) const = 0;
  virtual void cross(AnySolution& child, const AnySolution& other, Rng& rng) const = 0;

  [[nodiscard]] virtual std::vector<Parameter> parameters(const AnySolution& solution) const = 0;
  virtual void set_parameters(AnySolution& solution, std::span<const double> values) const = 0;

  [[nodiscard]] virtual std::vector<double> gradient(const AnySolution& solution) const = 0;

  /// The problem's own features, or else the size of a solution that grows.
  [[nodiscard]] virtual std::vector<double> features(const AnySolution& solution) const = 0;

  /// Gives a solution more parameters to tune, without changing what it does; a blank solution
  /// becomes one that does nothing. Optional.
  virtual void widen(AnySolution& solution) const = 0;

  /// Mutation and crossover that add structure behind weights of zero, so that the solution does
  /// what it did until it is tuned. Optional.
  virtual void sprout(AnySolution& solution, Rng& rng) const = 0;
  virtual void adopt(AnySolution& child, const AnySolution& other, Rng& rng) const = 0;

  /// Removes the parts of a solution that change what it does by less than `tolerance`, a share
  /// of a large change. Optional.
  virtual void shrink(AnySolution& solution, double tolerance) const = 0;

  [[nodiscard]] virtual std::unique_ptr<AnyState> state(const AnySolution& solution) const = 0;
  [[nodiscard]] virtual std::unique_ptr<AnyParent> parent(const AnySolution& solution) const = 0;

  /// For solutions that grow, such as trees; otherwise 0.
  [[nodiscard]] virtual std::size_t size(const AnySolution& solution) const = 0;

  /// Gives a solution the form in which it is handed to the user, as by removing its dead parts.
  /// That may change its cost. Returns false if the problem has no such step.
  virtual bool finish(AnySolution& solution) const = 0;

  [[nodiscard]] virtual Remarks remarks(const AnySolution& solution) const = 0;

  /// The solution as text that parse() reads back.
  [[nodiscard]] virtual std::string print(const AnySolution& solution) const = 0;
  [[nodiscard]] virtual AnySolution parse(const Source& source) const = 0;

  /// The text of a saved file: print(), unless the problem also records where it came from.
  [[nodiscard]] virtual std::string file(const AnySolution& solution,
                                         const Provenance& provenance) const = 0;

  /// The solution as an SVG picture; empty if the problem draws none.
  [[nodiscard]] virtual std::string picture(const AnySolution& solution) const = 0;

  /// The solution for JSON: by default its numbers if it is a list of them, or else its text.
  [[nodiscard]] virtual Datum datum(const AnySolution& solution) const = 0;
};

}  // namespace strider
