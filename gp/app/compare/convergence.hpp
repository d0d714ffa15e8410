#pragma once

// How the runs' values changed as their budget was spent.

#include "gp/app/compare/comparison.hpp"
#include "gp/app/page.hpp"

namespace strider {

/// For each engine the median, in a band between the quartiles.
Chart convergence_chart(const Heat& heat, double Effort::* currency);

/// The same as an SVG file, for a paper.
std::string convergence_picture(const Chart& chart);

/// The numbers behind all the charts.
std::string convergence_csv(const Comparison& comparison);

}  // namespace strider
