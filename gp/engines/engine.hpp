#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gp/engines/trace.hpp"
#include "gp/evaluate/births.hpp"
#include "gp/evaluate/evaluator.hpp"

namespace strider {

/// What an engine works with. All of it outlives the engine.
struct SearchContext {
  const AnyProblem& problem;
  Evaluator& evaluator;
  Stream stream;                       ///< this island's own
  std::span<const AnySolution> seeds;  ///< solutions to start from; may be empty
  Trace* trace = nullptr;              ///< set if the search is to be shown step by step
  Births* births = nullptr;            ///< set if the run keeps a pedigree

  /// An engine with a population calls this with its new members, once they are evaluated.
  void note_births(std::span<const Individual> children) const {
    if (births != nullptr) births->note(children);
  }
  void note_birth(const Individual& child) const { note_births({&child, 1}); }
};

/// One generation. Its size comes from options, never from threads or clocks.
struct Round {
  std::uint64_t number = 0;
  /// An engine that makes one move at a time returns early when it reaches either of these.
  std::uint64_t evaluation_limit = unlimited;
  double target_cost = -no_cost;
  /// Whether the run can undo the round, so that the evaluator may end it at the limit.
  bool may_be_cut = false;
};

/// The best solution known of one kind of behaviour.
struct MapCell {
  int column = 0;
  int row = 0;
  int side = 0;  ///< the map has side by side cells
  Individual elite;

  void serialize(auto& archive) { archive(column, row, side, elite); }
};

/// A search method. It is cheap to construct, and makes its first solutions in round 0.
/// advance() may be left by an exception; the run then restores a saved state.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual void advance(const Round& round) = 0;

  /// For an exact problem the best solution ever seen; for a noisy one the present favourite.
  /// The cost is asked for in every round, the solution seldom. See Fitness::feasible_cost.
  [[nodiscard]] virtual double best_cost() const = 0;
  [[nodiscard]] virtual AnySolution best() const = 0;

  /// Whether this would be a better answer than best().
  [[nodiscard]] virtual bool prefers(const Individual& other) const {
    return other.feasible_cost() < best_cost();
  }

  /// Whether the method has come to its own end, as a climb without restarts does.
  [[nodiscard]] virtual bool finished() const { return false; }

  /// Whether this round may take far longer than those before it.
  [[nodiscard]] virtual bool is_sudden(std::uint64_t /*round*/) const { return false; }

  /// For the history, and the source of migrants. Empty if the engine keeps none.
  [[nodiscard]] virtual std::span<const Individual> population() const { return {}; }

  /// For the pedigree: the Origin::id of best(), or of the member that it is being tuned from.
  [[nodiscard]] virtual std::uint64_t best_id() const { return 0; }

  /// The ids of all else that may yet become a parent or the best.
  [[nodiscard]] virtual std::vector<std::uint64_t> living() const {
    std::vector<std::uint64_t> ids;
    for (const Individual& member : population()) ids.push_back(member.origin.id);
    return ids;
  }

  /// Takes in migrants from another island.
  virtual void receive_migrants(std::span<const Individual> /*migrants*/) {}

  /// The occupied cells of a map of behaviours, if the engine keeps one.
  [[nodiscard]] virtual std::vector<MapCell> map() const { return {}; }

  /// The solutions that none beats in size and every cost, if the engine keeps them.
  [[nodiscard]] virtual std::span<const Individual> front() const { return {}; }

  /// Results of the engine's own, for --json.
  [[nodiscard]] virtual Facts facts() const { return {}; }

  /// Everything that later rounds depend on, in a named section.
  virtual void serialize(Archive& archive) = 0;
};

/// Makes one engine for each island.
using EngineFactory = std::function<std::unique_ptr<Engine>(const SearchContext&)>;

/// An engine as the registry knows it.
struct EngineEntry {
  std::string name;
  std::string summary;
  std::function<bool(const Abilities&)> fits;
  /// Reads, and so declares, the engine's options. It may build on any of the registry's engines.
  std::function<EngineFactory(Options&, const Abilities&, std::span<const EngineEntry>)> configure;
  /// Whether it goes on from one seed, with options of its own, and so can be `ga`'s `local`.
  bool is_local = true;
  /// Whether it searches for the front of a problem with several objectives. No other may run one.
  bool finds_fronts = false;
};

/// The `configure` of an engine E that is built from a context and E::Settings::read().
template <class E>
EngineFactory configure_engine(Options& options, const Abilities& abilities,
                               std::span<const EngineEntry> /*engines*/) {
  return [settings = E::Settings::read(options, abilities)](const SearchContext& context) {
    return std::make_unique<E>(context, settings);
  };
}

}  // namespace strider
