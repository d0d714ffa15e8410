#include "render/panel.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gp/picture/labels.hpp"
#include "render/theme.hpp"

namespace strider {
namespace {

/// One column of the panel: a caption over a figure or a gauge.
struct Cell {
  double left;
  double width;
  double top;
  double em;

  void caption(Scene& scene, const std::string& text) const {
    scene.add(shortened({{left, top + 1.35 * em}, text, 0.8 * em, theme::caption}, width));
  }

  void figure(Scene& scene, const std::string& text, Color color = colors::white) const {
    scene.add(
        shortened({{left, top + 2.75 * em}, text, 1.2 * em, color, Align::left, true}, width + em));
  }

  /// A bar from the middle, for a value from -1 to 1.
  void gauge(Scene& scene, double value, Color color) const {
    const double y = top + 2.4 * em;
    const double height = 0.7 * em;
    const double middle = left + width / 2;
    const double reach = value * width / 2;
    scene.add(Box{{left, y}, width, height, theme::gauge, 0.15 * em});
    scene.add(Box{{middle + std::min(reach, 0.0), y}, std::abs(reach), height, color, 0.15 * em});
    scene.add(
        Box{{middle - 0.05 * em, y - 0.15 * em}, 0.1 * em, height + 0.3 * em, theme::caption});
    scene.add(Text{{left + width, top + 1.35 * em},
                   fmt::format("{:+.2f}", value),
                   0.8 * em,
                   colors::white,
                   Align::right});
  }

  /// The same upright, for one of many values that share the cell.
  void small_gauge(Scene& scene, double value, Color color, std::size_t index,
                   std::size_t count) const {
    const double pitch = width / static_cast<double>(count);
    const double x = left + pitch * static_cast<double>(index);
    const double reach = 0.75 * em;
    const double middle = top + 2.75 * em;
    scene.add(Box{{x, middle - reach}, 0.8 * pitch, 2 * reach, theme::gauge});
    scene.add(Box{
        {x, middle - std::max(value, 0.0) * reach}, 0.8 * pitch, std::abs(value) * reach, color});
  }
};

void draw_timeline(Scene& scene, const Race& race, const View& view, double em) {
  const Clip area = panel_area(view);
  const auto x_at = [&](double time) {
    return time >= race.seconds() ? area.width : area.width * time / race.seconds();
  };
  const double height = std::round(0.3 * em);
  scene.add(Box{area.corner, area.width, height, theme::panel});
  scene.add(Box{area.corner, x_at(view.time), height, theme::contact});
}

double panel_row_height(const View& view) {
  return std::round(56 * theme::magnification(view.width, view.height));
}

/// An upright picture has larger lettering for its width, and so the outputs go in a second row.
int rows_of(const View& view) {
  return view.width < 11 * panel_row_height(view) && view.height > 8 * panel_row_height(view) ? 2
                                                                                              : 1;
}

}  // namespace

Clip panel_area(const View& view) {
  const double height = rows_of(view) * panel_row_height(view);
  return {{0, view.height - height}, static_cast<double>(view.width), height};
}

void draw_panel(Scene& scene, const Race& race, const View& view) {
  const Clip area = panel_area(view);
  const double em = panel_row_height(view) / 4;
  const Runner& runner = race.runners[view.focus];
  const Frame frame = runner.at(view.time);
  const bool is_race = race.runners.size() > 1 && rows_of(view) == 1;
  const int across = is_race ? 7 : 6 / rows_of(view);
  const double pitch = (area.width - em) / across;
  int cells = 0;
  const auto next_cell = [&](const std::string& caption, int columns = 1) {
    const auto [row, column] = std::div(cells++, across);
    const Cell cell{em + pitch * column, columns * pitch - 1.3 * em, area.corner.y + 3.7 * em * row,
                    em};
    cell.caption(scene, caption);
    return cell;
  };

  draw_timeline(scene, race, view, em);
  if (is_race) {
    next_cell(fmt::format("start {}", race.start.number))
        .figure(scene, runner.name,
                mix(runner_color(race, view.focus), colors::white, race.generation ? 1 : 0.45));
  }
  next_cell("time").figure(scene, fmt::format("{:.2f} s", std::min(view.time, race.seconds())));
  next_cell("distance").figure(scene, fmt::format("{:.2f} m", frame.positions[0].x));
  next_cell("speed").figure(scene, fmt::format("{:.1f} m/s", runner.speed(view.time)));
  constexpr std::size_t most_named = 3;
  const std::vector<BodyPart> muscles = runner.looks.body.muscles();
  const std::vector<std::string> names = runner.looks.body.program_names();
  const auto color = [&](std::size_t i) {
    const Color own = runner.looks.color_of(muscles[i]);
    return own.rgb == colors::muted.rgb ? colors::faint : mix(own, colors::white, 0.2);
  };
  if (muscles.size() <= most_named) {
    for (std::size_t i = 0; i < muscles.size(); ++i)
      next_cell(names[i]).gauge(scene, frame.outputs[i], color(i));
    return;
  }
  const Cell all = next_cell(fmt::format("outputs, {} to {}", names[0], names.back()), most_named);
  for (std::size_t i = 0; i < muscles.size(); ++i)
    all.small_gauge(scene, frame.outputs[i], color(i), i, muscles.size());
}

}  // namespace strider
