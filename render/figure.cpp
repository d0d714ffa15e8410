#include "render/figure.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/theme.hpp"
#include "sim/body_mirror.hpp"

namespace strider {
namespace {

/// The point `forward` pixels from `from` in the direction of `towards`, and `aside` across it.
Point along(Point from, Point towards, double forward, double aside = 0) {
  const double length = std::max(std::hypot(towards.x - from.x, towards.y - from.y), 1e-9);
  const double x = (towards.x - from.x) / length;
  const double y = (towards.y - from.y) / length;
  return {from.x + forward * x - aside * y, from.y + forward * y + aside * x};
}

void draw_load(Scene& scene, const Camera& camera, const Frame& frame, Color tray, Color crate) {
  const Vector2 middle = frame.positions[0] + Vector2{0, Load::tray_height - 0.02};
  const Vector2 half{Load::tray_width / 2, 0};
  scene.add(Line{{camera(frame.positions[0]), camera(middle)}, tray, 0.04 * camera.scale});
  scene.add(Line{{camera(middle - half), camera(middle + half)}, tray, 0.04 * camera.scale});
  Polygon square{{}, crate};
  for (const double turn : {0.25, 0.75, 1.25, 1.75}) {
    const double angle = frame.load->angle + turn * std::numbers::pi;
    square.points.push_back(camera(frame.load->centre + Vector2{std::cos(angle), std::sin(angle)} *
                                                            (Load::side / std::numbers::sqrt2)));
  }
  scene.add(std::move(square));
}

}  // namespace

Looks::Looks(Body drawn) : body(std::move(drawn)), limb(body.scale()), extent(limb) {
  const std::vector<int> twins = twins_of(body);
  const bool has_twins = !std::ranges::is_sorted(twins);
  for (int i = 0; const BodyNode& node : body.nodes) {
    const bool is_second = has_twins ? twins[i] < i : i % 2 == 0;
    const bool is_trunk = i == 0 || node.vital || (has_twins && twins[i] == i);
    node_colors.push_back(is_trunk ? colors::muted : theme::legs[is_second ? 1 : 0]);
    for (const BodyNode& other : body.nodes) width = std::max(width, node.at.x - other.at.x);
    extent = std::max({extent, 0.9 * node.at.y, width / 2.5});
    ++i;
  }
}

Color Looks::color_of(BodyPart part) const {
  if (part.kind == BodyPart::node) return node_colors[part.index];
  if (part.kind == BodyPart::stick)
    return node_colors[std::ranges::max(body.sticks[part.index].ends)];
  const auto [first, second] = body.hinges[part.index].arms;
  const bool joins_limbs = node_colors[first].rgb != node_colors[second].rgb &&
                           node_colors[std::min(first, second)].rgb != colors::muted.rgb;
  return joins_limbs ? colors::muted : node_colors[std::max(first, second)];
}

void draw_figure(Scene& scene, const Camera& camera, const Looks& looks, const Frame& frame,
                 Color trunk, double strength) {
  const auto tone = [&](Color color) { return mix(theme::near_hills, color, strength); };
  const auto place = [&](std::size_t node) { return camera(frame.positions[node]); };
  const Body& body = looks.body;
  const double size = camera.scale * looks.limb;
  for (std::size_t i = 0; i < body.nodes.size(); ++i) {
    if (!frame.contacts[i]) continue;
    scene.add(Circle{place(i), camera.scale * body.nodes[i].radius + 0.07 * size,
                     theme::contact.faded(0.85 * strength)});
  }
  for (std::size_t i = body.sticks.size(); i-- > 0;) {
    const Stick& stick = body.sticks[i];
    const Color color = tone(looks.color_of({BodyPart::stick, i}));
    const Point from = place(stick.ends[1]);
    const Point to = place(stick.ends[0]);
    // A spring is a telescope: a rod that slides in a sleeve of its shortest length.
    const double sleeve =
        camera.scale * body.length(stick) * (stick.rigid ? 1 : 0.9 * stick.shortest);
    scene.add(Line{{from, to}, color, 0.045 * size});
    scene.add(Line{{from, along(from, to, sleeve)}, color, 0.1 * size});
  }
  for (std::size_t i = body.nodes.size(); i-- > 1;) {
    const BodyNode& node = body.nodes[i];
    const double radius =
        node.radius > 0 ? camera.scale * node.radius : (node.vital ? 0.15 : 0.08) * size;
    scene.add(Circle{place(i), radius, tone(node.vital ? trunk : looks.node_colors[i])});
    if (node.radius > 0) scene.add(Circle{place(i), 0.38 * radius, tone(colors::white)});
  }
  if (frame.load) draw_load(scene, camera, frame, tone(colors::muted), tone(theme::crate));
  if (body.nodes.empty()) return;
  const Point head = place(0);
  const double face = std::max(size, camera.scale * body.nodes[0].radius / 0.19);
  scene.add(Circle{head, 0.19 * face, tone(trunk)});
  scene.add(Circle{{head.x + 0.075 * face, head.y - 0.045 * face}, 0.062 * face, colors::white});
  scene.add(Circle{{head.x + 0.095 * face, head.y - 0.045 * face}, 0.03 * face, tone(colors::ink)});
}

void draw_ghost(Scene& scene, const Camera& camera, const Looks& looks, const Frame& frame,
                Color color) {
  const double size = camera.scale * looks.limb;
  for (const Stick& stick : looks.body.sticks) {
    scene.add(Line{{camera(frame.positions[stick.ends[0]]), camera(frame.positions[stick.ends[1]])},
                   color,
                   0.06 * size});
  }
  scene.add(Circle{camera(frame.positions[0]), 0.16 * size, color});
}

void draw_pushes(Scene& scene, const Camera& camera, const Looks& looks, const Frame& frame) {
  constexpr double faintest = 0.05;
  const double size = camera.scale * looks.limb;
  for (std::size_t program = 0; const BodyPart muscle : looks.body.muscles()) {
    const double push = frame.outputs[program++];
    if (muscle.kind != BodyPart::stick || std::abs(push) < faintest) continue;
    const auto [first, second] = looks.body.sticks[muscle.index].ends;
    const Point foot = camera(frame.positions[first]);
    const Point hip = camera(frame.positions[second]);
    const double near = camera.scale * looks.body.nodes[first].radius + 0.04 * size;
    const double far = near + 0.26 * size * std::abs(push);
    const double half_width = size * (0.04 + 0.05 * std::abs(push));
    const double base = push > 0 ? -near : near;
    scene.add(Polygon{{along(foot, hip, base, half_width), along(foot, hip, base, -half_width),
                       along(foot, hip, push > 0 ? -far : far)},
                      mix(looks.color_of(muscle), colors::white, 0.35)});
  }
}

void draw_trail(Scene& scene, const Camera& camera, const Looks& looks,
                std::span<const Frame> frames, Color color) {
  // Ever shorter and thicker strokes on top of each other add up to a fade.
  constexpr int layers = 4;
  for (int layer = 0; layer < layers; ++layer) {
    Line line{{}, color.faded(0.11), camera.scale * looks.limb * (0.018 + 0.006 * layer)};
    for (const Frame& frame : frames.subspan(frames.size() * layer / layers)) {
      line.points.push_back(camera(frame.positions[0]));
    }
    scene.add(std::move(line));
  }
}

void draw_footprints(Scene& scene, const Camera& camera, const Looks& looks,
                     std::span<const Frame> frames) {
  for (std::size_t i = 1; i < frames.size(); ++i) {
    for (std::size_t node = looks.body.nodes.size(); node-- > 0;) {
      const Vector2 foot = frames[i].positions[node];
      const bool lands = frames[i].contacts[node] && !frames[i - 1].contacts[node];
      if (!lands || foot.x < camera.left() - 1 || foot.x > camera.right() + 1) continue;
      const double radius = camera.scale * looks.body.nodes[node].radius;
      const Point sole = camera({foot.x, foot.y - looks.body.nodes[node].radius});
      scene.add(Box{{sole.x - radius, sole.y - 0.2 * radius},
                    2 * radius,
                    0.7 * radius,
                    looks.node_colors[node],
                    radius});
    }
  }
}

}  // namespace strider
