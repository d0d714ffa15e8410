#pragma once

#include <string>

#include "gp/app/job.hpp"

namespace strider {

/// "65.41 m ± 0.52 on 256 starts; falls: 5"
std::string format_score(const Score& score, const Measure& measure);

/// The end of a search, for people. `folder` is empty if the run has none.
std::string result_text(const Job& job, const Result& result, const std::string& folder);

/// The same for --json.
Facts result_facts(const Job& job, const Result& result, const std::string& folder);

}  // namespace strider
