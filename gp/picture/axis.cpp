#include "gp/picture/axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/picture/labels.hpp"
#include "gp/picture/painter.hpp"

namespace strider {

void Axis::cover(std::span<const double> values) {
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
}

void Axis::pad() {
  if (low > high) low = high = logarithmic ? 1 : 0;
  if (logarithmic) {
    const double factor = std::max(std::pow(high, 0.03) / std::pow(low, 0.03), 1.01);
    low /= factor;
    high *= factor;
    return;
  }
  const double room = std::max({0.05 * (high - low), 1e-9 * std::abs(low), 1e-300});
  low -= room;
  high += room;
}

double Axis::share(double value) const {
  const auto along = [&](double x) { return logarithmic ? std::log(x) : x; };
  return std::clamp((along(value) - along(low)) / (along(high) - along(low)), -1.0, 2.0);
}

std::vector<double> Axis::ticks() const {
  if (logarithmic && high > 100 * low) {
    const int first = static_cast<int>(std::ceil(std::log10(low)));
    const int last = static_cast<int>(std::floor(std::log10(high)));
    std::vector<double> powers;
    for (int power = first; power <= last; power += (last - first) / 7 + 1)
      powers.push_back(std::pow(10, power));
    return powers;
  }
  double step = std::pow(10, std::floor(std::log10((high - low) / 3)));
  const double count = (high - low) / step;
  step *= count > 14 ? 5 : count > 6 ? 2 : 1;
  std::vector<double> values;
  const double first = std::ceil(low / step);
  for (int k = 0; k < 8 && (first + k) * step <= high; ++k)
    values.push_back((first + k) * step + 0.0);
  return values;
}

Axes::Axes(Scene& scene, Clip area, const Axis& x, const Axis& y, const std::string& x_title,
           const std::string& y_title, const Style& style)
    : x_(x), y_(y) {
  const double em = style.em;
  const auto label = [&](Point at, double value, Align align) {
    return Text{at, fmt::format("{:.7g}", value), 0.9 * em, style.lettering, align};
  };
  double widest = 0;
  for (const double tick : y.ticks())
    widest = std::max(widest, width_of(label({}, tick, Align::right)));
  const Clip title = area.take_top(1.8 * em);
  const Clip foot = area.take_bottom(2.7 * em);
  plot_ = area.take_right(area.width - widest - 0.5 * em);
  scene.add(shortened({{title.corner.x, title.corner.y + 0.5 * em}, y_title, em, style.lettering},
                      title.width));
  scene.add(
      Text{{plot_.right(), foot.bottom() - 0.5 * em}, x_title, em, style.lettering, Align::right});
  for (const double tick : y.ticks()) {
    const double at = (*this)(x.low, tick).y;
    scene.add(Line{{{plot_.corner.x, at}, {plot_.right(), at}}, style.grid, em / 14});
    scene.add(label({plot_.corner.x - 0.5 * em, at}, tick, Align::right));
  }
  double taken = 0;
  for (const double tick : x.ticks()) {
    const double at = (*this)(tick, y.low).x;
    scene.add(Line{{{at, plot_.corner.y}, {at, plot_.bottom()}}, style.grid, em / 14});
    const Text number = label({at, plot_.bottom() + 0.8 * em}, tick, Align::center);
    const double half = width_of(number) / 2;
    if (at - half < taken || at + half > plot_.right() + em / 2) continue;
    scene.add(number);
    taken = at + half + em / 2;
  }
}

Point Axes::operator()(double x, double y) const {
  return {plot_.corner.x + plot_.width * x_.share(x),
          plot_.bottom() - plot_.height * std::clamp(y_.share(y), 0.0, 1.0)};
}

}  // namespace strider
