#include "gp/run/trade_offs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gp/operators/hypervolume.hpp"
#include "gp/picture/axis.hpp"
#include "gp/picture/labels.hpp"
#include "gp/picture/painter.hpp"

namespace strider {
namespace {

std::vector<Axis> extents_of(const FrontCosts& front) {
  std::vector<Axis> axes(front[0].size());
  for (const std::vector<double>& costs : front) {
    for (std::size_t k = 0; k < axes.size(); ++k) axes[k].cover({&costs[k], 1});
  }
  return axes;
}

void draw_parallel_axes(Scene& scene, const FrontCosts& front, std::span<const Axis> axes,
                        std::span<const std::string> names) {
  Clip area = scene.area().inset(16);
  const Clip titles = area.take_top(28);
  const double pitch = area.width / static_cast<double>(axes.size());
  const auto place = [&](std::size_t k, double cost) {
    return Point{area.corner.x + pitch * (static_cast<double>(k) + 0.5),
                 area.bottom() - area.height * axes[k].share(cost)};
  };
  for (const std::vector<double>& costs : front) {
    Line line{{}, mix(colors::blue, colors::orange, axes[0].share(costs[0])).faded(0.5)};
    for (std::size_t k = 0; k < axes.size(); ++k) line.points.push_back(place(k, costs[k]));
    scene.add(line);
  }
  for (std::size_t k = 0; k < axes.size(); ++k) {
    const Point top = place(k, axes[k].high);
    scene.add(Line{{top, place(k, axes[k].low)}, colors::ink});
    scene.add(shortened({{top.x, titles.corner.y + 8}, names[k], 14, colors::ink, Align::center},
                        pitch - 8));
    for (const double tick : axes[k].ticks()) {
      const Point at = place(k, tick);
      const Text number{
          {at.x - 6, at.y}, fmt::format("{:.7g}", tick), 12, colors::ink, Align::right};
      const double width = width_of(number);
      scene.add(
          Box{{number.at.x - width - 2, at.y - 8}, width + 4, 16, colors::white.faded(0.85), 3});
      scene.add(number);
    }
  }
}

}  // namespace

FrontCosts costs_of(std::span<const Individual> front) {
  FrontCosts all;
  for (const Individual& member : front)
    all.emplace_back(1, member.cost).append_range(member.objectives);
  return all;
}

std::optional<FrontVolume> FrontVolume::of(const FrontCosts& front, std::vector<double> reference) {
  // By the number of objectives; each takes up to a few seconds.
  constexpr std::array most_members{0UZ,    0UZ,   SIZE_MAX, 20'000UZ, 4000UZ,
                                    1000UZ, 500UZ, 250UZ,    120UZ};
  if (front.empty() || front[0].size() >= most_members.size() ||
      front.size() > most_members[front[0].size()])
    return std::nullopt;
  if (reference.empty()) {
    for (const Axis& axis : extents_of(front))
      reference.push_back(axis.high + (axis.low < axis.high ? (axis.high - axis.low) / 10 : 1));
  }
  return FrontVolume{strider::hypervolume(front, reference), reference};
}

std::string FrontVolume::text() const {
  return fmt::format("{:.6g}, up to ({:.6g})", hypervolume, fmt::join(reference, ", "));
}

std::string front_picture(const FrontCosts& front, std::span<const std::string> names) {
  constexpr std::size_t most_drawn = 1000;
  std::vector<Axis> axes = extents_of(front);
  for (Axis& axis : axes) axis.pad();
  FrontCosts drawn;
  for (std::size_t i = 0; i < front.size(); i += (front.size() - 1) / most_drawn + 1)
    drawn.push_back(front[i]);
  Scene scene{std::max(640, 110 * static_cast<int>(axes.size())), 440};
  if (axes.size() > 2) {
    draw_parallel_axes(scene, drawn, axes, names);
  } else {
    const Axes place(scene, scene.area().inset(16), axes[0], axes[1],
                     shortened({{}, names[0]}, 560).text, names[1], {});
    for (const std::vector<double>& costs : drawn)
      scene.add(Circle{place(costs[0], costs[1]), 3, colors::blue});
  }
  return to_svg(scene);
}

}  // namespace strider
