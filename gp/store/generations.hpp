#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "gp/search/any_problem.hpp"
#include "gp/search/individual.hpp"
#include "gp/store/run_folder.hpp"

namespace strider {

/// Whether a noisy search keeps this generation for good: 1, 2, 3, 4, 6, 8, 12, 16, 24 and so on.
bool is_kept_generation(std::uint64_t generation);

/// Writes a population, best first, to generations/. Of the generations that are not kept for good,
/// only the latest stays.
void publish_generation(const RunFolder& folder, const AnyProblem& problem,
                        std::span<const Individual> members, const Provenance& provenance);

/// The generations that a run's folder has, in order.
std::vector<std::uint64_t> stored_generations(const std::filesystem::path& folder);

struct StoredMember {
  Source file;
  std::optional<double> training_value;
};

/// Best first. A damaged file is an InputError.
std::vector<StoredMember> read_generation(const std::filesystem::path& folder,
                                          std::uint64_t generation);

}  // namespace strider
