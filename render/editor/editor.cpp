// What the editor does with the user's clicks and keys.

#include "render/editor/editor.hpp"

#include <fmt/format.h>

#include "gp/core/text.hpp"
#include "sim/body_faults.hpp"

namespace strider {
namespace {

bool holds(const Clip& area, Point point) {
  return point.x >= area.corner.x && point.x < area.corner.x + area.width &&
         point.y >= area.corner.y && point.y < area.corner.y + area.height;
}

bool is_a(BodyPart::Kind kind, std::optional<BodyPart> part) { return part && part->kind == kind; }

}  // namespace

Editor::Editor(Draft draft, Physics physics, int width, int height)
    : draft_(std::move(draft)), physics_(std::move(physics)), width_(width), height_(height) {
  if (body().nodes.empty()) tool_ = Tool::node;
  fit_view();
}

void Editor::resize(int width, int height) {
  width_ = width;
  height_ = height;
}

std::optional<std::string> Editor::fault() const {
  return fault_of(body(), physics_).transform([](const BodyFault& one) { return one.message; });
}

/// A body past a limit could be saved, but not opened again.
void Editor::change(Body body, bool continues) {
  if (const auto excess = excess_of(body)) {
    notice_ = excess->message;
    return;
  }
  draft_.change(std::move(body), continues);
}

void Editor::press(Point point) {
  if (typing_) type_number('\r');
  for (std::size_t i = 0; i < buttons.size(); ++i) {
    if (holds(button_area(i), point)) return command(buttons[i].key);
  }
  command('\0');
  holds(camera().area, point) ? press_canvas(point) : press_dial(point);
}

void Editor::press_dial(Point point) {
  if (!selected_) return;
  for (std::size_t row = 0; const Dial& dial : dials_of(body(), *selected_)) {
    for (const int column : {0, 1, 2}) {
      if (!holds(dial_area(row, column), point)) continue;
      if (dial.is_switch) return set_dial(row, 1 - dial.value);
      if (column != 1) return set_dial(row, dial.stepped(column - 1));
      typing_ = row;
      typed_.clear();
    }
    ++row;
  }
}

void Editor::set_dial(std::size_t row, double value) {
  const Dial dial = dials_of(body(), *selected_)[row];
  if (value < dial.range.low || value > dial.range.high) {
    notice_ = fmt::format("{} must be from {} to {}", dial.key, dial.range.low, dial.range.high);
    return;
  }
  Body changed = body();
  dial.set(changed, value);
  change(std::move(changed));
}

void Editor::press_canvas(Point point) {
  const std::optional<BodyPart> clicked = part_at(point);
  if (tool_ == Tool::hinge) return join_by_hinge(clicked);
  selected_ = clicked;
  pointer_ = point;
  has_dragged_ = false;
  if (tool_ != Tool::node || is_a(BodyPart::node, clicked)) return;
  Body changed = body();
  changed.nodes.push_back({.at = drawn_at(point, BodyNode().radius)});
  change(changed);
  if (body() == changed) selected_ = {BodyPart::node, changed.nodes.size() - 1};
}

void Editor::join_by_hinge(std::optional<BodyPart> clicked) {
  const std::optional<BodyPart> before = std::exchange(selected_, clicked);
  if (!is_a(BodyPart::stick, before) || !is_a(BodyPart::stick, clicked) || before == clicked)
    return;
  const std::array first = body().sticks[before->index].ends;
  const std::array second = body().sticks[clicked->index].ends;
  const auto* const shared = std::ranges::find_first_of(first, second);
  if (shared == first.end()) {
    notice_ = "A hinge needs two sticks that meet at a node";
    return;
  }
  const Hinge hinge{.at = *shared,
                    .arms = {first[0] + first[1] - *shared, second[0] + second[1] - *shared},
                    .damping = 2};
  Body changed = body();
  const auto same = std::ranges::find_if(changed.hinges, [&](const Hinge& other) {
    return other.at == hinge.at && std::ranges::is_permutation(other.arms, hinge.arms);
  });
  const auto index = static_cast<std::size_t>(same - changed.hinges.begin());
  if (same == changed.hinges.end()) changed.hinges.push_back(hinge);
  change(changed);
  if (body() == changed) selected_ = {BodyPart::hinge, index};
}

void Editor::move(Point point) {
  constexpr double tremor = 3;  // pixels by which a click may slip
  if (!pointer_) return;
  const Point step{point.x - pointer_->x, point.y - pointer_->y};
  if (!has_dragged_ && std::hypot(step.x, step.y) < tremor) return;
  pointer_ = point;
  if (!selected_) focus_ = focus_ + Vector2{-step.x, step.y} * (1 / scale_);
  if (!is_a(BodyPart::node, selected_) || tool_ == Tool::stick) {
    has_dragged_ = true;
    return;
  }
  Body changed = body();
  BodyNode& node = changed.nodes[selected_->index];
  node.at = drawn_at(point, node.radius);
  if (changed != body()) change(std::move(changed), std::exchange(has_dragged_, true));
}

void Editor::release(Point point) {
  const bool was_held = std::exchange(pointer_, {}).has_value();
  if (!was_held || !has_dragged_ || tool_ != Tool::stick || !is_a(BodyPart::node, selected_) ||
      !holds(camera().area, point)) {
    return;
  }
  Body changed = body();
  const std::optional<BodyPart> target = part_at(point);
  const int from = static_cast<int>(selected_->index);
  const int to =
      static_cast<int>(is_a(BodyPart::node, target) ? target->index : changed.nodes.size());
  if (to == from || changed.stick_between(from, to)) return;
  if (!is_a(BodyPart::node, target))
    changed.nodes.push_back({.at = drawn_at(point, BodyNode().radius)});
  constexpr double usual_push = 100;  // N
  changed.sticks.push_back({.ends = {to, from}, .push = usual_push});
  change(changed);
  if (body() == changed) selected_ = {BodyPart::stick, changed.sticks.size() - 1};
}

void Editor::remove_at(Point point) {
  if (!holds(camera().area, point)) return;
  typing_.reset();
  selected_ = part_at(point);
  command('x');
}

void Editor::zoom(int direction) {
  scale_ = std::clamp(scale_ * std::pow(1.2, direction), 10.0, 2000.0);
}

void Editor::type(char letter) {
  if (typing_) return type_number(letter);
  if (letter == 'q' || letter == '\x1B') return close();
  command(letter == '\b' ? 'x' : letter);
}

void Editor::type_number(char letter) {
  constexpr std::size_t longest = 10;
  if (letter == '\b' && !typed_.empty()) typed_.pop_back();
  if (letter > ' ' && typed_.size() < longest) typed_ += letter == ',' ? '.' : letter;
  if (letter != '\r' && letter != '\x1B') return;
  const std::size_t row = *std::exchange(typing_, {});
  if (letter == '\x1B' || typed_.empty()) return;
  if (const auto number = parse_real(typed_)) return set_dial(row, *number);
  notice_ = in_quotes(typed_) + " is not a number";
}

void Editor::command(char key) {
  notice_.clear();
  falling_.clear();
  pointer_.reset();
  is_warned_ = false;
  if (key >= '1' && key <= '4') tool_ = static_cast<Tool>(key - '1');
  if (key == '4' || key == 'z' || key == 'y') selected_.reset();
  if (key == 'z') draft_.undo();
  if (key == 'y') draft_.redo();
  if (key == 'x') remove_selected();
  if (key == 'm') mirror();
  if (key == 'f') fit_view();
  if (key == 's') save();
  if (key != 'd' && key != 'e') return;
  if (const auto cause = fault()) {
    notice_ = "Not yet: " + *cause;
  } else if (key == 'd') {
    drop();
  } else if (save()) {
    ending_ = Ending::evolve;
  }
}

void Editor::remove_selected() {
  if (!selected_) return;
  Body changed = body();
  changed.remove(*std::exchange(selected_, {}));
  change(std::move(changed));
}

void Editor::mirror() {
  std::optional<Body> mirrored;
  if (is_a(BodyPart::node, selected_))
    mirrored = with_mirrored_limb(body(), static_cast<int>(selected_->index));
  if (is_a(BodyPart::stick, selected_)) {
    const std::vector<double> reaches = body().reaches();
    mirrored = with_mirrored_limb(body(), std::ranges::max(body().sticks[selected_->index].ends, {},
                                                           [&](int end) { return reaches[end]; }));
  }
  if (mirrored) return change(*std::move(mirrored));
  notice_ = "Select the stick or the node at which a limb begins, and then mirror it";
}

void Editor::drop() {
  constexpr double lift = 0.3;  // m
  Body lifted = body();
  for (BodyNode& node : lifted.nodes) node.at.y += lift;
  Physics world = physics_.with(lifted);
  world.terrain = TerrainKind::flat;
  world.objective = Goal::distance;
  world.seconds = 3;
  const Forest at_rest(lifted.programs(), make_constant(*walker_language().find("R"), 0));
  const Recording drop = record_episode(compile_walker(at_rest, world), world, 0);
  falling_ = drop.frames;
  for (Frame& frame : falling_) {
    for (Vector2& position : frame.positions) position.x += lifted.nodes[0].at.x;
  }
  fall_time_ = 0;
  notice_ = drop.episode.fell ? fmt::format("With its programs at 0, it falls after {:.1f} s",
                                            falling_.back().time)
                              : "With its programs at 0, it settles like this";
}

bool Editor::save() {
  try {
    draft_.save();
  } catch (const std::system_error& error) {
    notice_ = error.what();
    return false;
  }
  notice_ = "Saved " + draft_.file().string();
  return true;
}

void Editor::close() {
  if (draft_.is_saved() || std::exchange(is_warned_, true)) ending_ = Ending::closed;
  notice_ = "There are changes. Press S to save them, or close again to lose them";
}

bool Editor::advance(double seconds) {
  if (falling_.empty() || fall_time_ > falling_.back().time) return false;
  fall_time_ += seconds;
  return true;
}

std::string Editor::title() const {
  return fmt::format("strider - {}{} - {} nodes, {} sticks, {} hinges",
                     draft_.file().filename().string(), draft_.is_saved() ? "" : " (changed)",
                     body().nodes.size(), body().sticks.size(), body().hinges.size());
}

}  // namespace strider
