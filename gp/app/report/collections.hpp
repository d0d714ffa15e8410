#pragma once

// The parts of a report that show many solutions. Each adds nothing if the run lacks its files.

#include "gp/app/page.hpp"
#include "gp/app/registry.hpp"

namespace strider {

/// front.csv, with the run's answer marked.
void add_front(Page& page, const std::filesystem::path& file, const AnyProblem& problem,
               const AnySolution& answer);

/// A noisy problem's front. The search's own figures flatter it, so each member is scored again.
void add_sizes(Page& page, const std::filesystem::path& folder, const ProblemEntry& entry,
               const AnyProblem& problem, ThreadPool& pool);

/// The map of behaviours, likewise.
void add_map(Page& page, const std::filesystem::path& folder, const ProblemEntry& entry,
             const AnyProblem& problem, const ReportSections& sections, ThreadPool& pool);

/// The front between several objectives, from a run's front.csv.
void add_trade_offs(Page& page, const std::filesystem::path& file, const Measure& measure,
                    const std::vector<double>& reference);

}  // namespace strider
