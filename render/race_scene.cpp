#include "render/race_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/crowd.hpp"
#include "render/figure.hpp"
#include "render/landscape.hpp"
#include "render/lettering.hpp"
#include "render/listing.hpp"
#include "render/panel.hpp"
#include "render/theme.hpp"

namespace strider {
namespace {

/// Lanes fill the columns from top to bottom; a line of the background parts them.
Clip lane_area(std::size_t index, std::size_t lanes, const Clip& all) {
  constexpr double parting = 2;
  const auto count = static_cast<double>(lanes);
  const double columns = lanes <= 4 ? 1 : std::ceil(std::sqrt(count / 2.5));
  const double rows = std::ceil(count / columns);
  const double column = std::floor(static_cast<double>(index) / rows);
  const double row = static_cast<double>(index) - column * rows;
  const auto edge = [](double place, double places, double length) {
    return std::round(place * (length + parting) / places);
  };
  const Point corner{edge(column, columns, all.width), edge(row, rows, all.height)};
  return {{all.corner.x + corner.x, all.corner.y + corner.y},
          std::max(edge(column + 1, columns, all.width) - corner.x - parting, 1.0),
          std::max(edge(row + 1, rows, all.height) - corner.y - parting, 1.0)};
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

/// A camera at this scale, with the place under the runner at `x` in the picture. It rises with a
/// jump that would leave the picture.
Camera camera_on(const Runner& runner, double time, const Clip& area, double sky, double scale,
                 double x) {
  const Vector2 place = runner.steady_place(time);
  const Frame frame = runner.at(time);
  const double top = std::ranges::max(frame.positions, {}, &Vector2::y).y +
                     0.3 * runner.looks.extent + (frame.load ? Load::side : 0);
  return {area,
          {place.x, std::max(place.y, top - sky / scale)},
          {area.corner.x + x, area.corner.y + sky},
          scale};
}

double sky_of(const Clip& area, double em) {
  return area.height - std::min(std::max(0.17 * area.height, 2.2 * em), area.height / 2);
}

/// As near as the body's width and its usual jumps allow.
Camera close_in(const Runner& runner, const View& view, const Clip& area, double em) {
  const Looks& looks = runner.looks;
  const auto [back, front] =
      std::ranges::minmax(looks.body.nodes, {}, [](const BodyNode& node) { return node.at.x; });
  const double ahead = looks.body.nodes[0].at.x - (back.at.x + front.at.x) / 2;
  const double sky = sky_of(area, em);
  const double height = std::min(runner.peak + 0.5 * looks.extent, 2.4 * looks.extent);
  const double scale = view.zoom * std::min(sky / std::max(height, 1.7 * looks.extent),
                                            area.width / (looks.width + 2.1 * looks.limb));
  const double centring = area.height / 2 + 0.8 * scale * looks.extent;
  return camera_on(runner, view.time, area, std::min(sky, centring), scale,
                   area.width / 2 + scale * ahead);
}

/// Runners that are close to the leader appear where one camera would show them. Those far behind
/// stay at the left edge, so that every gait can be seen.
Camera follow(const Race& race, const Runner& runner, const View& view, const Clip& area,
              double leader, double em) {
  if (area.height > 0.75 * area.width) return close_in(runner, view, area, em);
  const double sky = sky_of(area, em);
  const double scale = view.zoom * std::min(sky, 0.4 * area.width) / headroom(race);
  const double front = (race.runners.size() > 1 ? 0.75 : 0.58) * area.width;
  const double slack = front - 0.15 * area.width;
  const double lag = slack * std::tanh(scale * (leader - runner.steady_place(view.time).x) / slack);
  return camera_on(runner, view.time, area, sky, scale, front - lag);
}

void draw_outcome(Scene& scene, const Clip& area, const Runner& runner, double em) {
  const Point at{area.corner.x + area.width - 1.7 * em,
                 area.corner.y + (area.width < 45 * em && area.height > 12 * em ? 3.8 : 1.6) * em};
  draw_badge(scene, {at, runner.outcome(), em, colors::white, Align::right, true},
             runner.recording.episode.fell ? colors::red : colors::green);
}

void draw_lanes(Scene& scene, const Clip& all, const Race& race, const View& view) {
  const std::size_t lanes = race.runners.size();
  double leader = -no_cost;
  for (const Runner& runner : race.runners)
    leader = std::max(leader, runner.steady_place(view.time).x);
  for (std::size_t i = 0; i < lanes; ++i) {
    const Runner& runner = race.runners[i];
    const Clip area = lane_area(i, lanes, all);
    const double em = lettering_in(area);
    const Camera camera = follow(race, runner, view, area, leader, em);
    const Color color = runner_color(race, i);
    draw_landscape(scene, camera, runner.terrain, em);
    draw_runner(scene, camera, runner, view.time, color);
    const std::string distance = fmt::format("{:.1f} m", runner.at(view.time).positions[0].x);
    const std::string details = lanes == 1 ? race.start.caption() : distance;
    draw_heading(scene, area, runner.name, color, details, em);
    if (view.time >= runner.seconds()) draw_outcome(scene, area, runner, em);
  }
}

}  // namespace

double lettering_in(const Clip& area) {
  return std::max(14 * theme::magnification(area.width, 1.8 * area.height), 10.0);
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

Color runner_color(const Race& race, std::size_t index) {
  if (const auto own = race.runners[index].color) return *own;
  constexpr std::size_t taken_by_legs = theme::legs.size();
  return race.runners.size() == 1 || race.generation ? colors::ink
                                                     : series_color(index + taken_by_legs);
}

void draw_close_up(Scene& scene, const Clip& area, const Race& race, const View& view) {
  const Runner& runner = race.runners[0];
  const double em = lettering_in(area);
  const Camera camera = close_in(runner, view, area, em);
  draw_landscape(scene, camera, runner.terrain, em);
  draw_runner(scene, camera, runner, view.time, colors::ink);
  if (view.time >= runner.seconds()) draw_outcome(scene, area, runner, em);
}

Scene race_scene(const Race& race, const View& view, const RunProgress* progress) {
  Scene scene{view.width, view.height, theme::panel};
  if (race.runners.empty()) return scene;
  const Runner& runner = race.runners[view.focus];
  Clip area = scene.area();
  area.take_bottom(panel_area(view).height);
  const bool is_tall = view.height > view.width;
  if (view.shows_formulas) {
    const auto lines = listing_of(runner.programs, runner.looks.body, runner.at(view.time));
    const double share = lines.size() > 48 ? 0.45 : 0.3;
    draw_listing(scene,
                 is_tall ? area.take_bottom(0.4 * area.height)
                         : area.take_right(std::round(share * area.width)),
                 lines);
  }
  if (progress != nullptr)
    draw_progress(scene, area.take_top(std::round(0.38 * area.height)), *progress,
                  runner.physics.unit());
  if (race.generation) {
    draw_crowd(scene, area, race, view);
    const bool is_over = view.time >= race.seconds();
    draw_heading(scene, area, fmt::format("generation {}", *race.generation), colors::ink,
                 is_over ? crowd_summary(race) : fmt::format("{} walkers", race.runners.size()),
                 lettering_in(area));
  } else {
    draw_lanes(scene, area, race, view);
  }
  scene.add(scene.area());
  draw_panel(scene, race, view);
  return scene;
}

}  // namespace strider
