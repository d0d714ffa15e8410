#include "render/figure.hpp"

#include <algorithm>
#include <cmath>

#include "render/theme.hpp"

namespace strider {
namespace {

/// The point `forward` pixels from `from` in the direction of `towards`, and `aside` across it.
Point along(Point from, Point towards, double forward, double aside = 0) {
  const double length = std::max(std::hypot(towards.x - from.x, towards.y - from.y), 1e-9);
  const double x = (towards.x - from.x) / length;
  const double y = (towards.y - from.y) / length;
  return {from.x + forward * x - aside * y, from.y + forward * y + aside * x};
}

}  // namespace

void draw_figure(Scene& scene, const Camera& camera, const Physics& physics, const Frame& frame,
                 Color body, double strength) {
  const auto tone = [&](Color color) { return mix(theme::near_hills, color, strength); };
  const double size = camera.scale * physics.leg_length;
  const double foot_radius = camera.scale * physics.foot_radius;
  const Point hip = camera(frame.positions[0]);
  for (const int leg : {1, 0}) {
    const Point foot = camera(frame.positions[leg + 1]);
    const Color color = tone(theme::legs[leg]);
    if (frame.contacts[leg]) {
      scene.add(Circle{foot, foot_radius + 0.07 * size, theme::contact.faded(0.85 * strength)});
    }
    // A leg is a telescope: a rod that slides in a sleeve of its shortest length.
    scene.add(Line{{hip, foot}, color, 0.045 * size});
    scene.add(
        Line{{hip, along(hip, foot, 0.9 * camera.scale * physics.leg_min)}, color, 0.1 * size});
    scene.add(Circle{foot, foot_radius, color});
    scene.add(Circle{foot, 0.38 * foot_radius, tone(colors::white)});
  }
  scene.add(Circle{hip, 0.19 * size, tone(body)});
  scene.add(Circle{{hip.x + 0.075 * size, hip.y - 0.045 * size}, 0.062 * size, colors::white});
  scene.add(Circle{{hip.x + 0.095 * size, hip.y - 0.045 * size}, 0.03 * size, tone(colors::ink)});
}

void draw_pushes(Scene& scene, const Camera& camera, const Physics& physics, const Frame& frame) {
  constexpr double faintest = 0.05;
  const double size = camera.scale * physics.leg_length;
  const Point hip = camera(frame.positions[0]);
  for (const int leg : {1, 0}) {
    const double push = frame.outputs[leg + 1];
    if (std::abs(push) < faintest) continue;
    const Point foot = camera(frame.positions[leg + 1]);
    const double near = camera.scale * physics.foot_radius + 0.04 * size;
    const double far = near + 0.26 * size * std::abs(push);
    const double half_width = size * (0.04 + 0.05 * std::abs(push));
    const double base = push > 0 ? -near : near;
    scene.add(Polygon{{along(foot, hip, base, half_width), along(foot, hip, base, -half_width),
                       along(foot, hip, push > 0 ? -far : far)},
                      mix(theme::legs[leg], colors::white, 0.35)});
  }
}

void draw_trail(Scene& scene, const Camera& camera, const Physics& physics,
                std::span<const Frame> frames, Color color) {
  // Ever shorter and thicker strokes on top of each other add up to a fade.
  constexpr int layers = 4;
  for (int layer = 0; layer < layers; ++layer) {
    Line line{{}, color.faded(0.11), camera.scale * physics.leg_length * (0.018 + 0.006 * layer)};
    for (const Frame& frame : frames.subspan(frames.size() * layer / layers)) {
      line.points.push_back(camera(frame.positions[0]));
    }
    scene.add(std::move(line));
  }
}

void draw_footprints(Scene& scene, const Camera& camera, const Physics& physics,
                     std::span<const Frame> frames) {
  const double radius = camera.scale * physics.foot_radius;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    for (const int leg : {1, 0}) {
      const Vector2 foot = frames[i].positions[leg + 1];
      const bool lands = frames[i].contacts[leg] && !frames[i - 1].contacts[leg];
      if (!lands || foot.x < camera.left() - 1 || foot.x > camera.right() + 1) continue;
      const Point sole = camera({foot.x, foot.y - physics.foot_radius});
      scene.add(Box{{sole.x - radius, sole.y - 0.2 * radius},
                    2 * radius,
                    0.7 * radius,
                    theme::legs[leg],
                    radius});
    }
  }
}

}  // namespace strider
