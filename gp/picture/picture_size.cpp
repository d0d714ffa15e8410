#include "gp/picture/picture_size.hpp"

#include <fmt/format.h>

#include "gp/core/text.hpp"

namespace strider {

PictureSize PictureSize::read(Options& options, PictureSize fallback) {
  const std::string text = options.text(
      "size", fmt::format("{}x{}", fallback.width, fallback.height), "width and height in pixels");
  const std::vector<std::string_view> sides = split(text, "xX");
  const auto side = [&](std::size_t index) {
    const std::int64_t pixels = sides.size() == 2 ? parse_integer(sides[index]).value_or(0) : 0;
    if (pixels < 100 || pixels > 4096) {
      options.refuse("size", in_quotes(text) + " is not a size such as 640x240, with each side " +
                                 "from 100 to 4096");
    }
    return static_cast<int>(pixels);
  };
  return {side(0), side(1)};
}

}  // namespace strider
