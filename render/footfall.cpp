#include "render/footfall.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gp/picture/labels.hpp"
#include "render/theme.hpp"

namespace strider {
namespace {

constexpr double left = 90;  // px
constexpr double right = 66;
constexpr double row_height = 34;

void draw_foot(Scene& scene, std::span<const Frame> frames, int row, const std::string& name,
               Color color, const auto& holds) {
  const double length = scene.width - left - right;
  const double middle = 30 + row_height * row;
  const double step = length / static_cast<double>(frames.size());
  scene.add(shortened({{left - 12, middle}, name, 14, colors::ink, Align::right}, left - 14));
  scene.add(Box{{left, middle - 11}, length, 22, {0xF1F5F9}});
  for (auto first = frames.begin(); first != frames.end();) {
    first = std::find_if(first, frames.end(), holds);
    const auto last = std::find_if_not(first, frames.end(), holds);
    scene.add(Box{
        {left + step * (first - frames.begin()), middle - 11}, step * (last - first), 22, color});
    first = last;
  }
  const double percent = 100 * std::ranges::count_if(frames, holds) * step / length;
  scene.add(Text{{left + length + 14, middle}, fmt::format("{:.0f} %", percent), 14});
}

}  // namespace

Scene footfall_scene(const Runner& runner, double seconds, int width) {
  const std::span<const Frame> frames = runner.between(0, seconds);
  const std::vector<std::string> names = runner.looks.body.node_names();
  Scene scene{width};
  const double length = width - left - right;
  int rows = 0;
  for (std::size_t node = 0; node < names.size(); ++node) {
    const auto touches = [&](const Frame& frame) { return frame.contacts[node]; };
    if (std::ranges::any_of(frames, touches))
      draw_foot(scene, frames, rows++, names[node], runner.looks.node_colors[node], touches);
  }
  draw_foot(scene, frames, rows++, "in the air", theme::caption,
            [](const Frame& frame) { return frame.contacts.none(); });
  const double axis = 11 + row_height * rows;
  scene.height = static_cast<int>(axis) + 37;
  const double span = static_cast<double>(frames.size()) / runner.physics.control_rate;
  const int stride = length < 36 * span ? 2 : 1;
  for (int second = 0; second <= span; second += stride) {
    const double x = left + length * second / span;
    scene.add(Line{{{x, axis}, {x, axis + 5}}, colors::muted});
    scene.add(Text{{x, axis + 18}, fmt::format("{} s", second), 12, colors::muted, Align::center});
  }
  return scene;
}

}  // namespace strider
