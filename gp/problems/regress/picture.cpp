#include "gp/problems/regress/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/picture/axis.hpp"
#include "gp/picture/labels.hpp"

namespace strider::regress {
namespace {

// In pixels.
constexpr double side = 360;
constexpr double left = 76;
constexpr double top = 62;
constexpr double pitch = left + side + 28;

void draw_frame(Scene& scene, const Plot& plot, Point origin, const Axis& x, const Axis& y) {
  const auto label = [](double value) { return fmt::format("{:.7g}", value); };
  for (const double tick : x.ticks()) {
    const double at = origin.x + side * x.share(tick);
    scene.add(Line{{{at, origin.y}, {at, top}}, colors::faint});
    scene.add(Text{{at, origin.y + 14}, label(tick), 11, colors::muted, Align::center});
  }
  for (const double tick : y.ticks()) {
    const double at = origin.y - side * y.share(tick);
    scene.add(Line{{{origin.x, at}, {origin.x + side, at}}, colors::faint});
    scene.add(Text{{origin.x - 6, at}, label(tick), 11, colors::muted, Align::right});
  }
  scene.add(Line{{{origin.x, top}, origin, {origin.x + side, origin.y}}, colors::muted});
  scene.add(shortened(
      {{origin.x + side / 2, origin.y + 36}, plot.x_title, 13, colors::ink, Align::center}, side));
  scene.add(shortened({{origin.x, top - 14}, plot.y_title, 13}, side));
}

void draw_plot(Scene& scene, const Plot& plot, Point origin) {
  constexpr std::size_t most_dots = 1000;
  Axis x;
  Axis y;
  for (const Cloud& cloud : plot.clouds) {
    x.cover(cloud.x);
    y.cover(cloud.y);
  }
  if (plot.curve.empty()) y = x;
  x.pad();
  y.pad();
  draw_frame(scene, plot, origin, x, y);
  const auto place = [&](Point p) {
    return Point{origin.x + side * x.share(p.x), origin.y - side * y.share(p.y)};
  };
  scene.add(Clip{{origin.x, top}, side, side});
  for (const Cloud& cloud : plot.clouds) {
    for (std::size_t i = 0; i < cloud.x.size(); i += cloud.x.size() / most_dots + 1) {
      if (std::isnan(cloud.y[i])) continue;
      // A wild prediction stays in sight, at the edge.
      const Point dot{cloud.x[i], std::clamp(cloud.y[i], y.low, y.high)};
      scene.add(Circle{place(dot), 2.5, cloud.color.faded(0.6)});
    }
  }
  Line line{{}, colors::ink, 1.5};
  for (const Point point :
       plot.curve.empty() ? std::vector<Point>{{x.low, x.low}, {x.high, x.high}} : plot.curve) {
    if (std::isfinite(point.y)) line.points.push_back(place(point));
  }
  scene.add(line);
  scene.add(Clip{{0, 0}, static_cast<double>(scene.width), static_cast<double>(scene.height)});
}

}  // namespace

Scene draw_plots(const std::vector<Plot>& plots) {
  Scene scene{static_cast<int>(pitch * static_cast<double>(plots.size())),
              static_cast<int>(top + side + 54)};
  std::vector<std::pair<std::string, Color>> legend;
  for (const Cloud& cloud : plots[0].clouds) legend.emplace_back(cloud.label, cloud.color);
  draw_legend(scene, {left, 16}, legend);
  for (double x = left; const Plot& plot : plots) {
    draw_plot(scene, plot, {x, top + side});
    x += pitch;
  }
  return scene;
}

}  // namespace strider::regress
