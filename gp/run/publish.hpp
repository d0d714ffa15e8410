#pragma once

#include "gp/run/island.hpp"
#include "gp/run/run_folder.hpp"
#include "gp/search/hall_of_fame.hpp"

namespace strider {

Provenance provenance_of(const SearchPlan& plan, const Champion& champion);

/// "gen-00000042.txt": the names in hall-of-fame/ sort by age.
std::string hall_of_fame_name(const Champion& champion);

/// Writes best.txt and the hall of fame.
void publish(const RunFolder& folder, const SearchPlan& plan, const Champion& best,
             const HallOfFame& hall, const std::optional<Score>& score = {});

/// Writes map/: a file for each cell of a map of behaviours, and index.csv. Where several
/// islands hold a cell, the best one counts.
void publish_map(const RunFolder& folder, const SearchPlan& plan, std::vector<MapCell> cells);

/// So many digits, or "undefined".
std::string format_figure(double value, int digits);

/// A header, and a row for each solution: its size, value, further figures and text.
std::vector<std::vector<std::string>> front_table(const AnyProblem& problem,
                                                  std::span<const Candidate> front, int digits);

/// Writes front.csv, unless the front is empty.
void publish_front(const RunFolder& folder, const AnyProblem& problem,
                   std::span<const Candidate> front);

}  // namespace strider
