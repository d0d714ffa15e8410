#pragma once

#include <filesystem>
#include <vector>

#include "gp/picture/scene.hpp"

namespace strider {

/// How far a walker's run has come, as its folder last said.
struct RunProgress {
  /// A run that has written nothing yet has no generations. A damaged file is an InputError.
  static RunProgress read(const std::filesystem::path& folder);

  // One of each for each row of the history.
  std::vector<double> generations;
  std::vector<double> champion;  ///< in validation

  double seconds = 0;
  std::vector<double> members;  ///< the training results of the latest population
};

/// The champion's curve as far as a generation, with a dot at its end, on a dark ground.
void draw_curve(Scene& scene, const Clip& area, const RunProgress& progress, double generation,
                const std::string& unit, double em);

/// The generation and the score, the curve, and the spread of the population, side by side.
void draw_progress(Scene& scene, const Clip& area, const RunProgress& progress,
                   const std::string& unit);

}  // namespace strider
