#pragma once

#include <string>

#include "gp/app/compare/comparison.hpp"

namespace strider {

/// A table for each input, and the mean ranks over all of them. The comparison has at least one
/// run.
std::string comparison_text(const Comparison& comparison);

/// The same tables, with a convergence chart for each input.
std::string comparison_html(const Comparison& comparison);

/// The same tables, for LaTeX.
std::string comparison_latex(const Comparison& comparison);

/// One row for each run.
std::string comparison_csv(const Comparison& comparison);

Facts comparison_facts(const Comparison& comparison);

}  // namespace strider
