#pragma once

#include <filesystem>

#include "gp/app/page.hpp"
#include "gp/app/registry.hpp"
#include "gp/store/checkpoint.hpp"

namespace strider {

/// The page about a run, which may be in progress. It changes nothing in the folder.
Page report_on(const std::filesystem::path& folder, const Checkpoint& checkpoint,
               const Registry& registry, ThreadPool& pool);

/// "score (m)"
std::string axis_title(const Measure& measure);

}  // namespace strider
