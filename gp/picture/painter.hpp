#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gp/picture/scene.hpp"

namespace strider {

/// The text of an SVG file. Letters become outlines, so it looks the same everywhere.
std::string to_svg(const Scene& scene);

/// The bytes of a PNG file.
std::string to_png(const Scene& scene);

/// Red, green, blue and alpha for each pixel, row by row from the top.
std::vector<std::uint8_t> to_pixels(const Scene& scene);

/// How wide a text is when it is painted, in pixels.
double width_of(const Text& text);

}  // namespace strider
