#pragma once

#include "gp/evaluate/hall_of_fame.hpp"
#include "gp/run/island.hpp"
#include "gp/store/run_folder.hpp"

namespace strider {

Provenance provenance_of(const SearchPlan& plan, const Champion& champion);

/// Writes hall-of-fame/, where the file of the generation `spared` stays even if it is no member.
void publish_hall(const RunFolder& folder, const SearchPlan& plan, const HallOfFame& hall,
                  std::optional<std::uint64_t> spared);

/// The latest generation that has a file in hall-of-fame/, or 0.
std::uint64_t last_generation_in_hall(const RunFolder& folder);

/// Writes map/: a file for each cell of a map of behaviours, and index.csv. Where several
/// islands hold a cell, the best one counts. A map from a later generation stays.
void publish_map(const RunFolder& folder, const SearchPlan& plan, std::vector<MapCell> cells,
                 std::uint64_t generation);

/// Writes sizes/: a file for each member of a noisy problem's front, and index.csv. A front from a
/// later generation stays.
void publish_sizes(const RunFolder& folder, const SearchPlan& plan,
                   std::span<const Individual> front, std::uint64_t generation);

/// So many digits, or "undefined".
std::string format_figure(double value, int digits);

/// A header, and a row for each solution: its size if it has one, its costs, further figures and
/// text.
std::vector<std::vector<std::string>> front_table(const AnyProblem& problem,
                                                  std::span<const Individual> front, int digits);

/// Writes front.csv, and front.svg for trade-offs, unless the front is empty.
void publish_front(const RunFolder& folder, const AnyProblem& problem,
                   std::span<const Individual> front);

}  // namespace strider
