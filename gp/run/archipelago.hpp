#pragma once

#include <memory>
#include <span>
#include <vector>

#include "gp/run/cluster.hpp"
#include "gp/run/island.hpp"
#include "gp/run/pedigree.hpp"

namespace strider {

/// The islands of a run, dealt out to the ranks in turn. Where an island lives changes nothing.
/// Members marked "collective" must be called on all ranks.
class Archipelago {
 public:
  /// The arguments must outlive the archipelago.
  Archipelago(const SearchPlan& plan, const Cluster& cluster, ThreadPool& pool,
              const Interrupt& interrupt);

  /// See Island::keep_births().
  void keep_births();

  /// Hands over the births of the last round. Collective.
  void report_births(Pedigree& pedigree, std::uint64_t generation);

  /// See Engine::living(). Collective.
  [[nodiscard]] std::vector<std::uint64_t> living() const;

  /// At most `most` members, evenly spaced from the best to the worst. With `founders`, those born
  /// in the last round, where they outnumber those that the engine has kept. Collective.
  [[nodiscard]] std::vector<Individual> sample(std::size_t most, bool founders) const;

  /// One round on this rank's islands. Returns false if the budget cut it short on any of them.
  [[nodiscard]] bool advance(const Round& round);

  /// What all islands have done, in a round that was cut short too. Collective.
  [[nodiscard]] Tally tally() const;

  /// The seed that a noisy search must beat, if any. On the leader only.
  [[nodiscard]] const AnySolution& parent() const { return local_[0]->parent(); }

  /// Whether this round is sudden on any island. Collective, since all ranks must be able to undo
  /// a round, or none.
  [[nodiscard]] bool is_sudden(std::uint64_t round) const;

  /// Sends each island's best members to the next one in the ring. Collective.
  void migrate();

  /// The status of all islands, in their order. Collective.
  [[nodiscard]] std::vector<IslandStatus> survey(bool with_summary) const;

  /// Finished, unless the problem is noisy. Collective.
  [[nodiscard]] Champion champion_of(int island) const;

  /// What takes the champion's place if the first round was abandoned: the best that it made, and
  /// no worse than the seeds. Collective.
  [[nodiscard]] Champion stand_in() const;

  /// The cells of all islands' maps of behaviours. Collective.
  [[nodiscard]] std::vector<MapCell> map() const;

  /// The best solution of each size on any island, finished. Collective.
  [[nodiscard]] std::vector<Individual> front() const;

  /// The engine's own results, from the first island. On the leader only.
  [[nodiscard]] Facts facts() const { return local_[0]->engine().facts(); }

  /// The state of this rank's islands, to undo a round with.
  [[nodiscard]] std::vector<std::string> snapshot();
  /// With `keep_records`, the best solution that the round saw outlives it.
  void restore(std::vector<std::string> snapshot, bool keep_records);

  /// All islands, in their order. Collective.
  [[nodiscard]] std::vector<StoredIsland> store(bool has_begun);

  /// Returns false if any goes on from its solutions, and not from its exact state. Collective.
  bool open(std::vector<StoredIsland> stored, std::uint64_t generation);

 private:
  /// The items that every island gives, in one list. Collective.
  template <class T>
  [[nodiscard]] std::vector<T> gather(const std::function<std::vector<T>(Island&)>& part) const;

  template <class T>
  std::vector<T> in_island_order(std::vector<T> local) const;

  [[nodiscard]] std::size_t number_of(std::size_t local) const {
    return local * cluster_.size() + cluster_.rank();
  }

  const SearchPlan& plan_;
  const Cluster& cluster_;
  ThreadPool& pool_;
  std::vector<std::unique_ptr<Island>> local_;
};

}  // namespace strider
