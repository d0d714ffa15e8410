#include "render/race_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/figure.hpp"
#include "render/landscape.hpp"
#include "render/lettering.hpp"
#include "render/panel.hpp"
#include "render/theme.hpp"

namespace strider {
namespace {

/// Lanes fill the columns from top to bottom; a line of the background parts them.
Clip lane_area(std::size_t index, std::size_t lanes, double width, double height) {
  constexpr double parting = 2;
  const auto count = static_cast<double>(lanes);
  const double columns = lanes <= 4 ? 1 : std::ceil(std::sqrt(count / 2.5));
  const double rows = std::ceil(count / columns);
  const double column = std::floor(static_cast<double>(index) / rows);
  const double row = static_cast<double>(index) - column * rows;
  const auto edge = [](double place, double places, double length) {
    return std::round(place * (length + parting) / places);
  };
  const Point corner{edge(column, columns, width), edge(row, rows, height)};
  return {corner, std::max(edge(column + 1, columns, width) - corner.x - parting, 1.0),
          std::max(edge(row + 1, rows, height) - corner.y - parting, 1.0)};
}

/// The ground under the body, averaged over a second so that the camera does not shake.
Vector2 steady_place(const Runner& runner, double time) {
  constexpr int samples = 31;
  time = std::min(time, runner.seconds());
  const double reach = std::min({0.5, time, runner.seconds() - time});
  Vector2 place;
  for (int i = 0; i < samples; ++i) {
    const double x = runner.at(time + reach * (2.0 * i / (samples - 1) - 1)).positions[0].x;
    place.x += x / samples;
    place.y += runner.terrain.level(x) / samples;
  }
  return place;
}

/// The height, in m, that has room for all but the wildest jumps.
double headroom(const Race& race) {
  double room = 0;
  for (const Runner& runner : race.runners) {
    const double leg = runner.looks.extent;
    room = std::max(room, std::clamp(runner.peak, 1.5 * leg, 3.5 * leg) + 0.6 * leg);
  }
  return room;
}

/// Runners that are close to the leader appear where one camera would show them. Those far behind
/// stay at the left edge, so that every gait can be seen.
Camera follow(const Race& race, const Runner& runner, const View& view, const Clip& area,
              double leader, double em) {
  const double depth = std::min(std::max(0.17 * area.height, 2.2 * em), area.height / 2);
  const double sky = area.height - depth;
  const double scale = view.zoom * std::min(sky, 0.3 * area.width) / headroom(race);
  const Vector2 place = steady_place(runner, view.time);
  const double front = (race.runners.size() > 1 ? 0.75 : 0.58) * area.width;
  const double slack = front - 0.15 * area.width;
  const double lag = slack * std::tanh(scale * (leader - place.x) / slack);
  const Frame frame = runner.at(view.time);
  const double top = std::ranges::max(frame.positions, {}, &Vector2::y).y +
                     0.3 * runner.looks.extent + (frame.load ? Load::side : 0);
  return {area,
          {place.x, std::max(place.y, top - sky / scale)},
          {area.corner.x + front - lag, area.corner.y + sky},
          scale};
}

void draw_runner(Scene& scene, const Camera& camera, const Runner& runner, double time,
                 Color color) {
  constexpr double trail_seconds = 1.2;
  constexpr double footprint_seconds = 10;
  const double until = std::min(time, runner.seconds());
  const Frame frame = runner.at(time);
  const Looks& looks = runner.looks;
  draw_footprints(scene, camera, looks, runner.between(until - footprint_seconds, until));
  draw_trail(scene, camera, looks, runner.between(until - trail_seconds, until), color);
  if (!runner.has_fallen(time)) draw_pushes(scene, camera, looks, frame);
  draw_figure(scene, camera, looks, frame, runner.has_fallen(time) ? colors::red : color);
}

void draw_outcome(Scene& scene, const Clip& area, const Runner& runner, double em) {
  const Point at{area.corner.x + area.width - 1.7 * em, area.corner.y + 1.6 * em};
  draw_badge(scene, {at, runner.outcome(), em, colors::white, Align::right, true},
             runner.recording.episode.fell ? colors::red : colors::green);
}

}  // namespace

Color runner_color(const Race& race, std::size_t index) {
  constexpr std::size_t taken_by_legs = theme::legs.size();
  return race.runners.size() == 1 ? colors::ink : series_color(index + taken_by_legs);
}

Scene race_scene(const Race& race, const View& view) {
  Scene scene{view.width, view.height, theme::panel};
  const std::size_t lanes = race.runners.size();
  double leader = -no_cost;
  for (const Runner& runner : race.runners) {
    leader = std::max(leader, steady_place(runner, view.time).x);
  }
  for (std::size_t i = 0; i < lanes; ++i) {
    const Runner& runner = race.runners[i];
    const Clip area = lane_area(i, lanes, view.width, panel_area(view).corner.y);
    const double em = std::max(14 * theme::magnification(area.width, 1.8 * area.height), 10.0);
    const Camera camera = follow(race, runner, view, area, leader, em);
    const Color color = runner_color(race, i);
    draw_landscape(scene, camera, runner.terrain, em);
    draw_runner(scene, camera, runner, view.time, color);
    const std::string distance = fmt::format("{:.1f} m", runner.at(view.time).positions[0].x);
    const std::string details = lanes == 1 ? race.start.caption() : distance;
    draw_heading(scene, area, runner.name, color, details, em);
    if (view.time >= runner.seconds()) draw_outcome(scene, area, runner, em);
  }
  scene.add(Clip{{}, static_cast<double>(view.width), static_cast<double>(view.height)});
  if (lanes > 0) draw_panel(scene, race, view);
  return scene;
}

}  // namespace strider
