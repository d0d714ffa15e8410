#pragma once

#include <filesystem>
#include <span>

#include "gp/core/options.hpp"
#include "gp/search/concepts.hpp"
#include "gp/search/presenter.hpp"
#include "gp/search/variation.hpp"

namespace strider {

class AnyState;

/// One call of an objective. For an exact problem the trial says only whether errors are wanted.
struct Evaluation {
  const AnySolution* solution = nullptr;
  Trial trial;
  Outcome outcome;
};

struct Objective {
  /// Sets each outcome. Several threads may call it at once.
  std::function<void(std::span<Evaluation>)> evaluate;
  bool noisy = false;
  bool has_errors = false;     ///< whether an exact problem can give an error for each case
  bool whole_batches = false;  ///< if not, the threads take one solution of a batch at a time
  bool slow = false;  ///< whether a call heeds its trial's interrupt, and may not be made idly
  /// No solution costs less, so a search that gets here ends.
  std::function<double()> lowest_cost = [] { return -no_cost; };
  /// The cost at which fitness is zero, for roulette selection.
  std::function<double()> highest_cost = [] { return 0.0; };

  /// Of an exact problem's solution, outside any search. The cost is no_cost if it breaks a
  /// constraint.
  [[nodiscard]] Outcome outcome(const AnySolution& solution) const;
  [[nodiscard]] double cost(const AnySolution& solution) const { return outcome(solution).cost; }
};

/// Moves that are scored without a full evaluation.
struct Neighbourhood {
  std::function<std::unique_ptr<AnyState>(const AnySolution&)> state;  ///< may be null
  bool focuses = false;  ///< whether the state is Focused
  bool weighs = false;   ///< whether it is Weighted
};

using Probe = ProbeOf<AnySolution>;

/// The real numbers in a solution. Each member may be null.
struct Parameters {
  std::function<std::vector<Parameter>(const AnySolution&)> get;
  std::function<void(AnySolution&, std::span<const double>)> set;
  std::function<std::vector<double>(const AnySolution&)> gradient;
  std::function<Probe(const AnySolution& model)> probe;
  /// Runs gauss_newton() on a Fitting problem's solution, with this function to count by.
  std::function<void(AnySolution&, const std::function<void()>&)> fit;
};

/// What engines may ask of a solution besides its cost.
struct Descriptors {
  std::function<std::size_t(const AnySolution&)> size;  ///< null unless solutions grow
  std::size_t max_size = SIZE_MAX;
  std::function<std::vector<double>(const AnySolution&)> features;         ///< may be null
  std::function<double(const AnySolution&, const AnySolution&)> distance;  ///< in any unit
};

enum class FolderUse : std::uint8_t { search, report };

/// A problem with its type erased, so that engines and runs compile once. What it cannot do is
/// left empty. ProblemModel fills one in from a struct; a program may also do so at run time.
struct AnyProblem {
  AnyProblem() = default;
  AnyProblem(const AnyProblem&) = delete;
  AnyProblem& operator=(const AnyProblem&) = delete;
  virtual ~AnyProblem() = default;

  Measure measure;
  std::function<void(Options&)> suggest = [](Options& /*options*/) {};  ///< engines' defaults
  std::string engine;  ///< the default for this instance, if it has one
  /// If set, the problem keeps files of its own in its run's folder, and so always gets one.
  std::function<void(const std::filesystem::path&, FolderUse)> keep_in;
  AnySolution blank;  ///< any value of the solutions' type
  std::function<AnySolution(Rng&)> random;
  Objective objective;
  std::vector<Variation> variations;
  Neighbourhood moves;
  Parameters parameters;
  Descriptors descriptors;
  Presenter presenter;

  /// Follows from what is filled in.
  [[nodiscard]] Abilities abilities() const;

  /// Whether its result is a front between several costs.
  [[nodiscard]] bool has_trade_offs() const { return measure.objectives.size() > 1; }

  /// Null if there is none of this name.
  [[nodiscard]] const Variation* variation(std::string_view name) const;

  /// One of its own variations, as a bit of Origin::made_by.
  [[nodiscard]] std::uint64_t bit_of(const Variation& variation) const {
    return std::uint64_t{1} << (&variation - variations.data());
  }

  [[nodiscard]] std::size_t size(const AnySolution& solution) const {
    return descriptors.size ? descriptors.size(solution) : 0;
  }
};

}  // namespace strider
