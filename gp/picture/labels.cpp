#include "gp/picture/labels.hpp"

#include <algorithm>

#include "gp/picture/painter.hpp"

namespace strider {

Text shortened(Text text, double width) {
  const std::string whole = text.text;
  std::size_t kept = whole.size();
  for (double needed = 0; kept > 0 && (needed = width_of(text)) > width;) {
    const double share = std::max(width, 0.0) / needed;
    kept = std::min(kept - 1, static_cast<std::size_t>(share * static_cast<double>(kept)));
    while (kept > 0 && (whole[kept] & 0xC0) == 0x80) --kept;  // not within a character
    text.text = whole.substr(0, kept) + "…";
  }
  return text;
}

void draw_legend(Scene& scene, Point start,
                 const std::vector<std::pair<std::string, Color>>& entries) {
  for (const auto& [name, color] : entries) {
    const Text label{{start.x + 14, start.y}, name, 13};
    scene.add(Circle{{start.x + 4, start.y}, 4, color});
    scene.add(label);
    start.x += width_of(label) + 34;
  }
}

}  // namespace strider
