#include "render/footfall.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/theme.hpp"

namespace strider {
namespace {

constexpr double left = 100;
constexpr double length = 780;
constexpr double row_height = 34;

void draw_foot(Scene& scene, std::span<const Frame> frames, int row, const std::string& name,
               Color color, const auto& holds) {
  const double middle = 30 + row_height * row;
  const double step = length / static_cast<double>(frames.size());
  scene.add(Text{{left - 12, middle}, name, 14, colors::ink, Align::right});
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

Scene footfall_scene(const Runner& runner, double seconds) {
  Scene scene{960, 150};
  const std::span<const Frame> frames = runner.between(0, seconds);
  for (const int leg : {0, 1}) {
    draw_foot(scene, frames, leg, fmt::format("foot {}", leg + 1), theme::legs[leg],
              [&](const Frame& frame) { return frame.contacts[leg]; });
  }
  draw_foot(scene, frames, 2, "in the air", theme::caption,
            [](const Frame& frame) { return !frame.contacts[0] && !frame.contacts[1]; });
  const double span = static_cast<double>(frames.size()) / runner.physics.control_rate;
  for (int second = 0; second <= span; ++second) {
    const double x = left + length * second / span;
    scene.add(Line{{{x, 113}, {x, 118}}, colors::muted});
    scene.add(Text{{x, 131}, fmt::format("{} s", second), 12, colors::muted, Align::center});
  }
  return scene;
}

}  // namespace strider
