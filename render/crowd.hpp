#pragma once

#include <filesystem>

#include "render/race_scene.hpp"

namespace strider {

/// The walkers of a generation that a run has kept, best in training first. Of very long episodes
/// there are fewer, evenly spaced, so that their recordings fit in memory.
std::vector<Entrant> load_generation(const std::filesystem::path& folder, std::uint64_t generation,
                                     const Options& settings = {});

/// The kept generation that is nearest to the one wanted, or the last. A run that has kept none,
/// or has not come so far, is an InputError.
std::uint64_t nearest_generation(const std::filesystem::path& folder,
                                 std::optional<std::uint64_t> wanted);

/// A race on one track. The walker that does best on this start comes first.
Race crowd_of(std::span<const Entrant> entrants, StartChoice start, std::uint64_t generation);

/// "100 walkers; the best: 3.20 m in 10.00 s; the median: 0.41 m; falls: 87"
std::string crowd_summary(const Race& crowd);

/// The best walker in colour and the others as ghosts, under a strip that has the whole field. Once
/// all have finished, the camera takes in every one, however small that makes them.
void draw_crowd(Scene& scene, const Clip& area, const Race& crowd, const View& view);

}  // namespace strider
