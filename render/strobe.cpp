#include "render/strobe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/figure.hpp"
#include "render/landscape.hpp"
#include "render/lettering.hpp"
#include "render/theme.hpp"

namespace strider {
namespace {

/// The part of the world, in m, that holds a runner and the ground under it.
struct Bounds {
  Vector2 low{no_cost, no_cost};
  Vector2 high{-no_cost, -no_cost};

  void add(const Runner& runner, const Frame& frame) {
    const double margin = 0.4 * runner.looks.extent;
    for (const auto& [x, y] : frame.positions) {
      low = {std::min(low.x, x - margin), std::min(low.y, runner.terrain.level(x))};
      high = {std::max(high.x, x + margin), std::max(high.y, y + margin)};
    }
    if (frame.load) high.y = std::max(high.y, frame.load->centre.y + Load::side);
  }
  [[nodiscard]] double width() const { return high.x - low.x; }
  [[nodiscard]] double height() const { return high.y - low.y; }
};

/// With no length given, as many frames as fill a picture `aspect` times as wide as it is high.
std::span<const Frame> frames_to_show(const Runner& runner, const Excerpt& excerpt, double aspect) {
  constexpr double longest = 6;  // s
  const double length = excerpt.length.value_or(longest);
  const double begin = excerpt.begin.value_or(runner.seconds() - length);
  const std::span<const Frame> frames = runner.between(begin, begin + length);
  if (excerpt.length) return frames;
  // On a slope the bounds grow as fast upwards as sideways, and would never fill the picture.
  const double tallest = 4.5 * runner.looks.extent;
  Bounds bounds;
  std::size_t count = 0;
  do {
    bounds.add(runner, frames[excerpt.begin ? count : frames.size() - 1 - count]);
  } while (++count < frames.size() && bounds.width() < aspect * bounds.height() &&
           bounds.height() < tallest);
  return excerpt.begin ? frames.first(count) : frames.last(count);
}

/// Figures stand about a leg's length or their own width apart along the body's path.
std::size_t frames_between_flashes(std::span<const Frame> frames, const Looks& looks) {
  double path = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const Vector2 from = frames[i - 1].positions[0];
    const Vector2 to = frames[i].positions[0];
    path += std::hypot(to.x - from.x, to.y - from.y);
  }
  const double apart = std::max(looks.limb, 1.2 * looks.width);
  const auto flashes =
      static_cast<std::size_t>(std::clamp(path / apart, std::ceil(6 * looks.limb / apart), 80.0));
  return std::max<std::size_t>(frames.size() / flashes, 1);
}

void draw_row(Scene& scene, const Race& race, std::size_t index, const Clip& area,
              const Excerpt& excerpt) {
  const Runner& runner = race.runners[index];
  const Physics& physics = runner.physics;
  const double em = std::max(14 * theme::magnification(area.width, 1.3 * area.height), 10.0);
  const double room = std::max(area.height - 4.5 * em, 1.0);
  const std::span<const Frame> frames = frames_to_show(runner, excerpt, area.width / room);
  Bounds bounds;
  for (const Frame& frame : frames) bounds.add(runner, frame);
  const Camera camera{area,
                      {(bounds.low.x + bounds.high.x) / 2, bounds.low.y},
                      {area.width / 2, area.corner.y + area.height - 2.5 * em},
                      std::min(area.width / bounds.width(), room / bounds.height())};
  draw_landscape(scene, camera, runner.terrain, em);
  draw_footprints(scene, camera, runner.looks, frames);
  const Color color = runner_color(race, index);
  draw_trail(scene, camera, runner.looks, frames, color);

  const std::size_t stride = frames_between_flashes(frames, runner.looks);
  for (std::size_t i = (frames.size() - 1) % stride; i < frames.size(); i += stride) {
    const double age =
        static_cast<double>(frames.size() - 1 - i) / static_cast<double>(frames.size());
    draw_figure(scene, camera, runner.looks, frames[i],
                runner.has_fallen(frames[i].time) ? colors::red : color,
                age == 0 ? 1 : 0.75 - 0.5 * age);
  }
  draw_heading(scene, area, runner.name, color,
               fmt::format("{} on start {}; from {:.1f} to {:.1f} s, every {:.2f} s",
                           runner.outcome(), runner.start, frames[0].time, frames.back().time,
                           static_cast<double>(stride) / physics.control_rate),
               em);
}

}  // namespace

void draw_strobe(Scene& scene, Clip area, const Race& race, const Excerpt& excerpt) {
  scene.fill(area, theme::ground);
  const double row_height = std::floor(area.height / static_cast<double>(race.runners.size()));
  for (std::size_t i = 0; i < race.runners.size(); ++i)
    draw_row(scene, race, i, area.take_top(row_height), excerpt);
}

Scene strobe_scene(const Race& race, int width, int height, const Excerpt& excerpt) {
  Scene scene{width, height};
  draw_strobe(scene, scene.area(), race, excerpt);
  return scene;
}

}  // namespace strider
