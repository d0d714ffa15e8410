#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gp/core/facts.hpp"
#include "sim/entrant.hpp"

namespace strider {

/// "65.41 m ± 0.52; falls on 5 of 256 starts"
std::string describe(const WalkerScore& score, const Physics& physics);

/// Several walkers' results on the same starts.
class ScoreSheet {
 public:
  ScoreSheet(std::vector<Entrant> entrants, ThreadPool& pool, int starts, std::uint64_t first_start,
             const Interrupt& interrupt = never_interrupt);

  [[nodiscard]] const WalkerScore& first() const { return scores_[0]; }

  /// A line for each walker, and then how each later one differs from the first.
  [[nodiscard]] std::string text() const;

  /// The first walker's figures; with several, also all of them under `walkers`.
  [[nodiscard]] Facts facts() const;

  /// A line for each file whose recorded score did not repeat.
  [[nodiscard]] std::string remarks() const;

 private:
  /// A walker's result minus the first one's, start by start. Nothing if they measure other things.
  [[nodiscard]] std::optional<Score> difference(std::size_t index) const;
  [[nodiscard]] Facts facts_of(std::size_t index) const;

  std::vector<Entrant> entrants_;
  std::vector<WalkerScore> scores_;
};

/// One row for each control step: the body's place, the sensors, the outputs and the contacts.
std::string steps_csv(const Recording& recording, const Body& body);

}  // namespace strider
