// Where things lie in the editor's window, and how they look.

#include <fmt/format.h>

#include <numbers>

#include "gp/picture/labels.hpp"
#include "render/editor/editor.hpp"
#include "render/landscape.hpp"
#include "render/theme.hpp"

namespace strider {
namespace {

// In pixels.
constexpr double bar_height = 48;
constexpr double status_height = 32;
constexpr double side_width = 270;
constexpr double hinge_radius = 48;
constexpr double grip = 10;

Point between(Point from, Point to, double share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

double pixels_apart(Point first, Point second) {
  return std::hypot(first.x - second.x, first.y - second.y);
}

double pixels_from_line(Point point, Point from, Point to) {
  const double along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  const double share = along / std::max(std::pow(pixels_apart(from, to), 2), 1e-9);
  return pixels_apart(point, between(from, to, std::clamp(share, 0.0, 1.0)));
}

/// From one arm to the other. Hinges at the same node get ever wider arcs.
std::vector<Point> arc_of(const Body& body, std::size_t index, const Camera& camera) {
  const Hinge& hinge = body.hinges[index];
  const Point centre = camera(body.nodes[hinge.at].at);
  const auto bearing = [&](int arm) {
    const Point end = camera(body.nodes[arm].at);
    return std::atan2(end.y - centre.y, end.x - centre.x);
  };
  const auto inner = std::ranges::count(std::span(body.hinges).first(index), hinge.at, &Hinge::at);
  const double radius =
      std::min(hinge_radius, 0.3 * camera.scale) + 14 * static_cast<double>(inner);
  const double from = bearing(hinge.arms[0]);
  const double sweep = std::remainder(bearing(hinge.arms[1]) - from, 2 * std::numbers::pi);
  constexpr int pieces = 16;
  std::vector<Point> arc;
  for (int i = 0; i <= pieces; ++i) {
    const double angle = from + sweep * i / pieces;
    arc.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
  }
  return arc;
}

void draw_key(Scene& scene, const Clip& area, const std::string& label, bool is_lit) {
  scene.add(Box{area.corner, area.width, area.height, is_lit ? theme::contact : theme::gauge, 5});
  const Point middle{area.corner.x + area.width / 2, area.corner.y + area.height / 2};
  scene.add(shortened({middle, label, 14, is_lit ? colors::ink : colors::white, Align::center},
                      area.width));
}

}  // namespace

Camera Editor::camera() const {
  const Clip area{{0, bar_height},
                  std::max(width_ - side_width, 1.0),
                  std::max(height_ - bar_height - status_height, 1.0)};
  return {area, focus_, {area.width / 2, bar_height + 0.85 * area.height}, scale_};
}

void Editor::fit_view() {
  double left = 0;
  double right = 0;
  double top = 1.5;
  for (const BodyNode& node : body().nodes) {
    left = std::min(left, node.at.x);
    right = std::max(right, node.at.x);
    top = std::max(top, node.at.y);
  }
  const Clip area = camera().area;
  focus_ = {(left + right) / 2, 0};
  scale_ = std::min(area.width / (right - left + 1.5), 0.85 * area.height / (top + 0.7));
}

/// To the centimetre, and no lower than on the ground.
Vector2 Editor::drawn_at(Point point, double radius) const {
  const Camera view = camera();
  const auto tidy = [](double metres) { return std::round(100 * metres) / 100; };
  return {tidy(focus_.x + (point.x - view.anchor.x) / scale_),
          std::max(tidy(focus_.y - (point.y - view.anchor.y) / scale_),
                   std::ceil(1000 * radius + 4.5) / 1000)};
}

Point Editor::handle_of(BodyPart part) const {
  if (part.kind == BodyPart::node) return camera()(body().nodes[part.index].at);
  if (part.kind == BodyPart::hinge) {
    const std::vector<Point> arc = arc_of(body(), part.index, camera());
    return arc[arc.size() / 2];
  }
  const auto [first, second] = body().sticks[part.index].ends;
  return between(camera()(body().nodes[first].at), camera()(body().nodes[second].at), 0.5);
}

std::optional<BodyPart> Editor::part_at(Point point) const {
  const auto node_at = [&](std::size_t i) { return handle_of({BodyPart::node, i}); };
  for (std::size_t i = body().nodes.size(); i-- > 0;) {
    if (pixels_apart(point, node_at(i)) <= std::max(1.5 * grip, scale_ * body().nodes[i].radius))
      return BodyPart{BodyPart::node, i};
  }
  for (std::size_t i = 0; i < body().hinges.size(); ++i) {
    if (pixels_apart(point, handle_of({BodyPart::hinge, i})) <= grip)
      return BodyPart{BodyPart::hinge, i};
  }
  for (std::size_t i = 0; i < body().sticks.size(); ++i) {
    const auto [first, second] = body().sticks[i].ends;
    if (pixels_from_line(point, node_at(first), node_at(second)) <= grip)
      return BodyPart{BodyPart::stick, i};
  }
  return std::nullopt;
}

Clip Editor::button_area(std::size_t index) const {
  const double pitch = (width_ - 8.0) / buttons.size();
  return {{8 + pitch * static_cast<double>(index), 8}, std::max(pitch - 8, 1.0), bar_height - 16};
}

Clip Editor::dial_area(std::size_t row, int column) const {
  constexpr std::array lefts{120.0, 152.0, 230.0};
  return {{width_ - side_width + lefts[column], bar_height + 64 + 44 * static_cast<double>(row)},
          column == 1 ? 74.0 : 28.0,
          30};
}

void Editor::draw_body(Scene& scene) const {
  const Camera view = camera();
  const Looks looks(body());
  if (!falling_.empty()) {
    const auto step = static_cast<std::size_t>(fall_time_ * physics_.control_rate);
    return draw_figure(scene, view, looks, falling_[std::min(step, falling_.size() - 1)],
                       colors::ink);
  }
  Frame drawn;
  for (const BodyNode& node : body().nodes) drawn.positions.push_back(node.at);
  for (std::size_t i = 0; i < body().hinges.size(); ++i)
    scene.add(Line{arc_of(body(), i, view), colors::green, 3});
  if (selected_ && selected_->kind == BodyPart::stick) {
    const auto [first, second] = body().sticks[selected_->index].ends;
    scene.add(Line{{view(drawn.positions[first]), view(drawn.positions[second])},
                   theme::contact,
                   0.1 * scale_ * looks.limb + grip});
  } else if (selected_) {
    const double own = selected_->kind == BodyPart::hinge ? 0
                       : selected_->index == 0
                           ? 0.19 * looks.limb
                           : std::max(body().nodes[selected_->index].radius, 0.1);
    scene.add(Circle{handle_of(*selected_), scale_ * own + 1.3 * grip, theme::contact});
    if (pointer_ && tool_ == Tool::stick && selected_->kind == BodyPart::node)
      scene.add(Line{{handle_of(*selected_), *pointer_}, colors::muted, 5});
  }
  draw_figure(scene, view, looks, drawn, colors::ink);
  for (std::size_t i = 0; i < body().hinges.size(); ++i)
    scene.add(Circle{handle_of({BodyPart::hinge, i}), 0.7 * grip, colors::green});
  for (std::size_t i = 0; const std::string& name : body().node_names()) {
    const Point at = view(drawn.positions[i]);
    const double above = scale_ * std::max(body().nodes[i++].radius, 0.19 * looks.limb);
    scene.add(Text{{at.x + 0.7 * above + 6, at.y - 0.7 * above - 8}, name, 13});
  }
}

void Editor::draw_bars(Scene& scene) const {
  for (std::size_t i = 0; const auto [label, key] : buttons) {
    draw_key(scene, button_area(i), fmt::format("{}  {:c}", label, std::toupper(key)),
             i == std::to_underlying(tool_));
    ++i;
  }
  constexpr std::array hints{
      "Click a part to see its values, and drag a node to move it. The wheel zooms, and F fits the "
      "view",
      "Click to add a node", "Drag from a node to another, or to where a new one should be",
      "Click two sticks that meet at a node"};
  const auto cause = fault();
  const bool complains = notice_.empty() && cause && tool_ == Tool::move;
  const std::string status = complains         ? "It cannot run yet: " + *cause
                             : notice_.empty() ? hints[std::to_underlying(tool_)]
                                               : notice_;
  const Color color = complains || !notice_.empty() ? theme::contact : theme::caption;
  scene.add(shortened({{12, height_ - status_height / 2}, status, 14, color}, width_ - 24));
}

void Editor::draw_dials(Scene& scene) const {
  const double left = width_ - side_width + 14;
  const auto line = [&](double down, const std::string& text, double size, Color color) {
    scene.add(shortened({{left, bar_height + down}, text, size, color}, side_width - 22));
  };
  if (!selected_) {
    line(20, fmt::format("{} programs", body().programs()), 16, colors::white);
    line(46, fmt::format("{:.4g} kg, and {:.4g} J of muscle", body().mass(), body().muscle()), 13,
         theme::caption);
    return;
  }
  constexpr std::array kinds{"Node", "Stick", "Hinge"};
  line(18, kinds[selected_->kind], 16, colors::white);
  line(42, body().describe(*selected_), 11, theme::caption);
  for (std::size_t row = 0; const Dial& dial : dials_of(body(), *selected_)) {
    const double down = dial_area(row, 1).corner.y - bar_height;
    line(down + (dial.unit.empty() ? 15 : 8), dial.key, 14, colors::white);
    line(down + 24, dial.unit, 11, theme::caption);
    const std::string value = typing_ == row   ? typed_ + '_'
                              : dial.is_switch ? (dial.value == 0 ? "no" : "yes")
                                               : fmt::format("{:.4g}", dial.value);
    draw_key(scene, dial_area(row, 1), value, typing_ == row);
    if (!dial.is_switch) {
      draw_key(scene, dial_area(row, 0), "−", false);
      draw_key(scene, dial_area(row, 2), "+", false);
    }
    ++row;
  }
}

Scene Editor::scene() const {
  Scene scene{width_, height_, theme::panel};
  draw_landscape(scene, camera(), Terrain({}, 0), 16);
  draw_body(scene);
  scene.add(Clip{{}, static_cast<double>(width_), static_cast<double>(height_)});
  draw_bars(scene);
  draw_dials(scene);
  return scene;
}

}  // namespace strider
