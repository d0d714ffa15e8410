#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/picture/painter.hpp"
#include "gp/problems/jobshop/jobshop.hpp"

namespace strider {
namespace {

constexpr double left = 48;  // px
constexpr double top = 10;
constexpr double width = 840;

/// 1, 2 or 5 times a power of ten, for at most ten ticks.
Time tick_for(Time makespan) {
  for (Time power = 1;; power *= 10) {
    for (const Time factor : {1, 2, 5}) {
      if (factor * power * std::int64_t{10} >= makespan) return factor * power;
    }
  }
}

/// Whether a later start of each operation would delay the end.
std::vector<bool> critical_operations(const Shop& shop, const Timetable& starts) {
  std::vector<std::int32_t> order = shop.order_of(starts);
  std::ranges::reverse(order);
  const Timetable after = shop.schedule(order);  // the mirror image gives the work that follows
  const Time makespan = shop.makespan(starts);
  std::vector<bool> critical(shop.size());
  for (const std::int32_t i : order)
    critical[i] = starts[i] + shop.operations[i].duration + after[i] == makespan;
  return critical;
}

/// Where the bars lie.
struct Gantt {
  static constexpr std::int32_t most_bars = 20'000;

  Gantt(const Shop& shop, const Timetable& starts)
      : rows(std::clamp(most_bars / ((shop.size() - 1) / shop.machines + 1), 1,
                        std::min(shop.machines, 300))),
        row(std::clamp(640.0 / rows, 3.0, 34.0)),
        scale(width / std::max(shop.makespan(starts), 1)) {}

  [[nodiscard]] Box bar(std::int32_t machine, Time start, Time duration) const {
    return {{left + scale * start, top + row * (machine + 0.1)}, scale * duration, 0.7 * row};
  }

  std::int32_t rows;
  double row;    ///< its height, px
  double scale;  ///< px for a unit of time
};

}  // namespace

PartList JobShop::parts(const Plan& starts) const {
  const Shop shop = instance_.assigned(starts);
  const Gantt chart(shop, starts);
  PartList parts{{"job", "machine", "start", "end"}};
  for (std::int32_t i = 0; i < shop.size(); ++i) {
    const auto [machine, duration, job] = shop.operations[i];
    if (machine >= chart.rows) continue;
    const Box bar = chart.bar(machine, starts[i], duration);
    parts.rows.push_back({{std::to_string(job), std::to_string(instance_.first_machine + machine),
                           std::to_string(starts[i]), std::to_string(starts[i] + duration)},
                          {bar.corner.x, bar.corner.y, bar.width, bar.height}});
  }
  return parts;
}

/// A Gantt chart with a row for each machine and a colour for each job. Critical operations are
/// underlined.
std::string JobShop::picture(const Plan& starts) const {
  const Shop shop = instance_.assigned(starts);
  const Gantt chart(shop, starts);
  const auto [rows, row, scale] = chart;
  const double bottom = top + row * rows;
  const Time makespan = shop.makespan(starts);
  Scene scene{static_cast<int>(left + width + 32), static_cast<int>(bottom + 48)};
  for (Time time = 0; time <= makespan; time += tick_for(makespan)) {
    const double x = left + scale * time;
    scene.add(Line{{{x, top}, {x, bottom + 4}}, colors::faint});
    scene.add(Text{{x, bottom + 14}, std::to_string(time), 12, colors::muted, Align::center});
  }
  for (std::int32_t machine = 0; machine < rows; machine += static_cast<int>(std::ceil(14 / row))) {
    scene.add(Text{{left - 8, top + row * (machine + 0.45)},
                   fmt::format("M{}", instance_.first_machine + machine),
                   12,
                   colors::muted,
                   Align::right});
  }
  const std::vector<bool> critical = critical_operations(shop, starts);
  for (std::int32_t i = 0; i < shop.size(); ++i) {
    const auto [machine, duration, job] = shop.operations[i];
    if (machine >= rows) continue;
    Box bar = chart.bar(machine, starts[i], duration);
    bar.color = series_color(job);
    scene.add(bar);
    if (critical[i])
      scene.add(Box{{bar.corner.x, bar.corner.y + 0.74 * row}, bar.width, 0.1 * row, colors::ink});
    const std::string label = std::to_string(job);
    if (row >= 16 && bar.width > 8.0 * static_cast<double>(label.size()) + 1) {
      scene.add(Text{{bar.corner.x + bar.width / 2, bar.corner.y + bar.height / 2},
                     label,
                     11,
                     colors::white,
                     Align::center});
    }
  }
  const std::string part = rows < shop.machines ? fmt::format("; the first {} machines", rows) : "";
  scene.add(Text{{left, bottom + 36},
                 fmt::format("makespan {}; critical operations are underlined{}", makespan, part),
                 13});
  return to_svg(scene);
}

}  // namespace strider
