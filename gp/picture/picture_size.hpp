#pragma once

#include "gp/core/options.hpp"

namespace strider {

/// The `size` option, such as 640x240.
struct PictureSize {
  int width = 0;
  int height = 0;

  static PictureSize read(Options& options, PictureSize fallback);
};

}  // namespace strider
