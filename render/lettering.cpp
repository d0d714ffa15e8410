#include "render/lettering.hpp"

#include "gp/picture/labels.hpp"
#include "gp/picture/painter.hpp"

namespace strider {

void draw_badge(Scene& scene, Text text, Color plate) {
  const double width = width_of(text);
  const double margin = 0.7 * text.size;
  const double left = text.start(width).x;
  scene.add(Box{{left - margin, text.at.y - 0.9 * text.size},
                width + 2 * margin,
                1.8 * text.size,
                plate,
                0.5 * text.size});
  scene.add(std::move(text));
}

void draw_heading(Scene& scene, const Clip& area, const std::string& name, Color color,
                  const std::string& details, double em) {
  const Point at{area.corner.x + em, area.corner.y + 1.3 * em};
  const Text title = shortened({at, name, 1.1 * em, color, Align::left, true}, area.width / 2);
  const double taken = width_of(title) + 0.7 * em;
  scene.add(title);
  scene.add(shortened({{at.x + taken, at.y + 0.07 * em}, details, 0.9 * em, colors::muted},
                      area.width - taken - 2 * em));
}

}  // namespace strider
