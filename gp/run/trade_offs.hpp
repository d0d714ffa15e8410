#pragma once

// The front of a problem with several objectives, as users get it.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gp/search/any_problem.hpp"
#include "gp/search/individual.hpp"

namespace strider {

/// Each member's costs.
using FrontCosts = std::vector<std::vector<double>>;

FrontCosts costs_of(std::span<const Individual> front);

struct FrontVolume {
  double hypervolume;
  std::vector<double> reference;

  /// An empty reference stands for the point a tenth of the front's extent past its worst costs.
  /// Nothing where objectives and members are so many that it would take long.
  static std::optional<FrontVolume> of(const FrontCosts& front, std::vector<double> reference);

  /// "0.8714, up to (1.1, 1.1)"
  [[nodiscard]] std::string text() const;
};

/// As SVG: a dot for each member, or with more than two objectives a line over parallel axes.
std::string front_picture(const FrontCosts& front, std::span<const std::string> names);

}  // namespace strider
