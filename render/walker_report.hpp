#pragma once

#include "gp/app/registry.hpp"

namespace strider {

/// The champion moving, its footfalls and its programs, and the hall of fame.
ReportSections walker_report();

}  // namespace strider
