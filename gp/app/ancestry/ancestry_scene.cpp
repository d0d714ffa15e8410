// An ancestry as a picture.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "gp/app/ancestry/ancestry.hpp"
#include "gp/app/report/report.hpp"
#include "gp/picture/axis.hpp"
#include "gp/picture/labels.hpp"

namespace strider {
namespace {

constexpr std::array kind_colors{colors::orange, colors::green, colors::blue};

/// A dot with a slice in the colour of each kind of operator that had a part in the step.
void draw_step(Scene& scene, Point at, double radius, const Ancestor& step) {
  constexpr int corners = 24;  // which 1, 2 and 3 all divide
  const auto kinds = std::ranges::count_if(step.uses, [](double uses) { return uses > 0; });
  if (kinds == 0) return scene.add(Circle{at, radius, colors::muted});
  int corner = 0;
  for (std::size_t kind = 0; kind < step.uses.size(); ++kind) {
    if (step.uses[kind] == 0) continue;
    Polygon slice{{at}, kind_colors[kind]};
    for (int i = 0; i <= corners / kinds; ++i) {
      const double angle = 2 * std::numbers::pi * (corner + i) / corners;
      slice.points.push_back({at.x - radius * std::sin(angle), at.y - radius * std::cos(angle)});
    }
    corner += corners / kinds;
    scene.add(std::move(slice));
  }
}

/// The places of the steps that gained most, in their order.
std::vector<std::size_t> largest_gains(const Ancestry& ancestry, std::size_t most) {
  std::vector places(std::from_range, std::views::iota(0UZ, ancestry.steps.size()));
  std::erase_if(places, [&](std::size_t i) { return ancestry.steps[i].gain() <= 0; });
  std::ranges::stable_sort(places, std::greater(),
                           [&](std::size_t i) { return ancestry.steps[i].gain(); });
  places.resize(std::min(places.size(), most));
  std::ranges::sort(places);
  return places;
}

void draw_line(Scene& scene, const Clip& area, const Ancestry& ancestry,
               std::span<const std::size_t> marked, double em) {
  Axis x;
  Axis y;
  for (const Ancestry::Step& step : ancestry.steps) {
    x.cover(std::array{0.0, static_cast<double>(step.generation), 4.0});
    y.cover(std::array{ancestry.value_of(step)});
  }
  x.pad();
  y.pad();
  const Axes axes(scene, area, x, y, "generation", axis_title(ancestry.measure), {em});
  Line line{{}, {0xA9B7CA}, 0.12 * em};
  for (const Ancestry::Step& step : ancestry.steps)
    line.points.push_back(axes(static_cast<double>(step.generation), ancestry.value_of(step)));
  scene.add(line);
  for (const auto& [at, step] : std::views::zip(line.points, ancestry.steps))
    draw_step(scene, at, (ancestry.steps.size() > 60 ? 0.3 : 0.45) * em, step);
  for (const std::size_t i : marked) {
    const Point at{line.points[i].x,
                   line.points[i].y + (ancestry.measure.maximised ? -1.1 : 1.1) * em};
    scene.add(Text{at, std::to_string(i), 0.9 * em, colors::ink, Align::center, true});
  }
}

void draw_shares(Scene& scene, Clip area, const Ancestry& ancestry, double em) {
  const ByKind gains = ancestry.whole.gains;
  const double largest = std::max({std::ranges::max(gains), -std::ranges::min(gains), 1e-300});
  const auto title = area.take_top(1.8 * em).corner;
  scene.add(Text{{title.x, title.y + 0.5 * em}, "what each operator gave", em, colors::muted});
  for (std::size_t kind = 0; kind < gains.size(); ++kind) {
    const Clip row = area.take_top(3 * em);
    const std::string text =
        fmt::format("{}: {} in {} step{}", operator_kinds[kind], gain_of(gains[kind], ancestry),
                    ancestry.whole.uses[kind], ancestry.whole.uses[kind] == 1 ? "" : "s");
    scene.add(shortened(
        {{row.corner.x, row.corner.y + 0.6 * em}, text, em, kind_colors[kind], Align::left, true},
        row.width));
    const Point corner{row.corner.x, row.corner.y + 1.4 * em};
    scene.add(Box{corner, row.width, 0.8 * em, colors::faint, 0.2 * em});
    scene.add(Box{corner, row.width * std::max(gains[kind], 0.0) / largest, 0.8 * em,
                  kind_colors[kind], 0.2 * em});
  }
}

void draw_gains(Scene& scene, Clip area, const Ancestry& ancestry,
                std::span<const std::size_t> marked, double em) {
  const auto title = area.take_top(1.8 * em).corner;
  scene.add(Text{{title.x, title.y + 0.5 * em}, "the largest gains", em, colors::muted});
  for (const std::size_t i : marked) {
    const Ancestry::Step& step = ancestry.steps[i];
    const Point at{area.corner.x, area.take_top(1.6 * em).corner.y + 0.6 * em};
    draw_step(scene, {at.x + 0.45 * em, at.y}, 0.45 * em, step);
    scene.add(
        Text{{at.x + 3.2 * em, at.y}, std::to_string(i), em, colors::ink, Align::right, true});
    const std::string text =
        fmt::format("{} by {}{}{}", gain_of(step.gain(), ancestry), step.operators,
                    step.change.empty() ? "" : " — ", step.change);
    scene.add(shortened({{at.x + 4 * em, at.y}, text, em}, area.width - 4 * em));
  }
}

}  // namespace

Scene ancestry_scene(const Ancestry& ancestry, int width, int height) {
  constexpr std::size_t most_marked = 6;
  Scene scene{width, height};
  const bool is_tall = height > width;
  const double em = std::min(width / (is_tall ? 36.0 : 75), height / 44.0);
  Clip area = scene.area().inset(1.4 * em);
  const Point corner = area.take_top(3 * em).corner;
  const std::string title =
      fmt::format("From {} to {} {} by generation {}",
                  figure_of(ancestry.value_of(ancestry.steps[0]), ancestry),
                  figure_of(ancestry.value_of(ancestry.steps.back()), ancestry),
                  ancestry.measure.unit.empty() ? ancestry.measure.name : ancestry.measure.unit,
                  ancestry.steps.back().generation);
  scene.add(
      shortened({{corner.x, corner.y + 0.7 * em}, title, 1.4 * em, colors::ink, Align::left, true},
                area.width));
  const std::vector<std::size_t> marked = largest_gains(ancestry, most_marked);
  draw_gains(scene, area.take_bottom((1.8 + 1.6 * most_marked) * em), ancestry, marked, em);
  draw_shares(scene, is_tall ? area.take_bottom(12 * em) : area.take_right(21 * em), ancestry, em);
  area.take_right(is_tall ? 0 : 2 * em);
  area.take_bottom(em);
  draw_line(scene, area, ancestry, marked, em);
  return scene;
}

}  // namespace strider
