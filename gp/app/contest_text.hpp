#pragma once

#include <string>

#include "gp/app/contest.hpp"

namespace strider {

/// A table for each input, and the mean ranks over all of them. The contest has at least one run.
std::string contest_text(const Contest& contest);

/// The same tables, with a convergence chart for each input.
std::string contest_html(const Contest& contest);

/// One row for each run.
std::string contest_csv(const Contest& contest);

Facts contest_facts(const Contest& contest);

}  // namespace strider
