#pragma once

#include <array>
#include <span>
#include <vector>

#include "gp/evaluate/births.hpp"

namespace strider {

/// The kinds of operator that get credit for a gain. Tuning includes local search.
inline constexpr std::array<const char*, 3> operator_kinds{"crossover", "mutation", "tuning"};

/// A figure for each of operator_kinds.
using ByKind = std::array<double, operator_kinds.size()>;

inline double total(const ByKind& figures) { return figures[0] + figures[1] + figures[2]; }

/// 1 for each kind among the operators in an Origin::made_by.
ByKind kinds_in(std::uint64_t made_by, const AnyProblem& problem);

/// A birth, and the earlier steps of its line that have been folded into it.
struct Ancestor : Birth {
  std::uint64_t generation = 0;
  std::uint64_t steps = 1;
  ByKind uses{};   ///< the steps in which each kind had a part
  ByKind gains{};  ///< falls in cost; those of a step with several kinds are shared evenly

  [[nodiscard]] double gain() const { return total(gains); }

  /// Takes in its parent, and follows on from that one's parent.
  void absorb(const Ancestor& elder);

  void serialize(auto& archive) {
    Birth::serialize(archive);
    archive(generation, steps, uses, gains);
  }
};

/// Of more than `most` ancestors, parents first, folds those that gained least into their only
/// child. Those that are `spared`, founders, and those at which lines part, all stay.
void fold_ancestors(std::vector<Ancestor>& ancestors, std::size_t most,
                    std::span<const std::uint64_t> spared);

/// The lines of descent that lead to a run's living members. Its size is bounded: lines that have
/// died out are forgotten, and long ones are folded.
class Pedigree {
 public:
  /// `problem` must outlive this.
  explicit Pedigree(const AnyProblem& problem) : problem_(problem) {}

  /// Takes the births away.
  void add(std::vector<Birth>& births, std::uint64_t generation);

  /// Says which member an island's champion is, or was tuned from.
  void crown(std::size_t island, std::uint64_t id);

  /// Whether it is time for keep_only().
  [[nodiscard]] bool is_full() const;

  /// Forgets all but the ancestors of the champions and of these.
  void keep_only(std::vector<std::uint64_t> living);

  /// From a founder to the champion of the `leader`, as of the last keep_only(). Empty if there is
  /// no record of it.
  [[nodiscard]] std::vector<Ancestor> line() const;

  /// As of the last keep_only(). Bytes that this release cannot read give an empty pedigree.
  [[nodiscard]] std::string save();
  void load(std::string bytes);

  std::uint64_t leader = 0;  ///< the island whose champion is the run's

 private:
  void serialize(Archive archive);
  void shed_solutions();

  const AnyProblem& problem_;
  std::vector<Ancestor> ancestors_;  ///< parents first
  std::vector<std::uint64_t> champions_;
  std::vector<std::pair<std::uint64_t, std::vector<Birth>>> fresh_;  ///< by generation
  std::vector<std::vector<Birth>> spare_;  ///< empty, and kept for their memory
  std::size_t fresh_births_ = 0;           ///< since the last keep_only()
  std::size_t fresh_bulk_ = 0;
  std::size_t living_ = 0;
};

}  // namespace strider
