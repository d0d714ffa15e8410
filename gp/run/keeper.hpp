#pragma once

#include <optional>
#include <vector>

#include "gp/evaluate/hall_of_fame.hpp"
#include "gp/run/island.hpp"
#include "gp/store/run_folder.hpp"

namespace strider {

/// Keeps a run's best solution, hall of fame and front in its folder.
///
/// After a kill or a damaged checkpoint those files are ahead of the run that is resumed. What they
/// hold then stays, and is the run's answer, until the run has made it again or has done better.
class Keeper {
 public:
  /// The arguments must outlive the keeper.
  Keeper(const RunFolder& folder, const SearchPlan& plan, ThreadPool& pool);

  /// Finds what the folder holds beyond a checkpoint, of which these are the results.
  void recall(const Champion& best, const HallOfFame& hall, std::span<const Individual> front);

  /// Call with each new champion of a noisy problem.
  void meet(const Champion& champion);

  /// Saves the champion and the hall of fame, as they are after `generation` and `tally`. Returns
  /// the champion, or the saved solution if that is better.
  Champion keep_best(Champion best, const HallOfFame& hall, std::uint64_t generation,
                     const Tally& tally);

  /// Adds its score to the file of what keep_best() returned.
  void keep_score(const Champion& best, const Provenance& provenance) const;

  /// Saves and returns the front, with the saved solutions that it does not match yet.
  std::vector<Individual> keep_front(std::vector<Individual> front);

 private:
  /// A row of front.csv, with the size and the cost that it states.
  struct FrontRow {
    double size = 0;
    double cost = 0;
    AnySolution solution;
  };

  void recall_best(const Champion& best, const HallOfFame& hall);
  void recall_front();
  void forget_rows_matched_by(std::span<const Individual> front);
  [[nodiscard]] bool saved_best_beats(const Champion& champion, std::uint64_t generation,
                                      const Tally& tally);
  [[nodiscard]] bool is_in_best_file(const Champion& champion) const;

  const RunFolder& folder_;
  const SearchPlan& plan_;
  const AnyProblem& problem_;
  ThreadPool& pool_;

  std::string best_in_file_;            ///< as the problem prints it
  std::optional<Champion> saved_best_;  ///< while it is ahead of the run
  std::uint64_t last_in_hall_ = 0;      ///< the latest generation that hall-of-fame/ had
  std::vector<FrontRow> saved_front_;   ///< the rows that are ahead of the run
  Validator validator_;  ///< for contests with the saved best, which are no part of the search
};

}  // namespace strider
