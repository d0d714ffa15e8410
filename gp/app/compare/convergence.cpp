#include "gp/app/compare/convergence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/app/report/report.hpp"
#include "gp/core/table_file.hpp"
#include "gp/picture/axis.hpp"
#include "gp/picture/labels.hpp"
#include "gp/picture/painter.hpp"

namespace strider {
namespace {

/// From when all the runs have a value until `end`, in equal ratios.
Chart::Series convergence(const Contender& contender, double Effort::* currency, double end) {
  constexpr int steps = 120;
  const auto effort_of = [&](const Attempt::Improvement& step) { return step.effort.*currency; };
  double begin = end * 1e-9;
  for (const Attempt& attempt : contender.attempts) {
    begin = std::max(begin, effort_of(attempt.improvements[0]));
  }
  Chart::Series series{contender.label};
  for (int step = 0; step <= steps; ++step) {
    const double effort = step == steps ? end : begin * std::pow(end / begin, 1.0 * step / steps);
    std::vector<double> values;
    values.reserve(contender.attempts.size());
    for (const Attempt& attempt : contender.attempts) {
      values.push_back(
          std::prev(std::ranges::upper_bound(attempt.improvements, effort, {}, effort_of))->value);
    }
    series.x.push_back(effort);
    series.y.push_back(quantile(values, 0.5));
    series.low.push_back(quantile(values, 0.25));
    series.high.push_back(quantile(values, 0.75));
  }
  return series;
}

}  // namespace

Chart convergence_chart(const Heat& heat, double Effort::* currency) {
  double end = std::numeric_limits<float>::min();
  for (const Contender& contender : heat.contenders) {
    for (const Attempt& attempt : contender.attempts) end = std::max(end, attempt.spent.*currency);
  }
  Chart chart{.x_title = currency == &Effort::seconds ? "CPU time (s)" : "evaluations",
              .y_title = axis_title(heat.measure()) + ": median and quartiles",
              .logarithmic_x = true};
  for (const Contender& contender : heat.contenders) {
    chart.series.push_back(convergence(contender, currency, end));
  }
  Axis values;
  for (const Chart::Series& series : chart.series) {
    values.cover(series.low);
    values.cover(series.high);
  }
  chart.logarithmic_y = values.low > 0 && values.high > 100 * values.low;
  return chart;
}

std::string convergence_picture(const Chart& chart) {
  constexpr double line_height = 20;  // of the legend, px
  Axis x{.logarithmic = chart.logarithmic_x};
  Axis y{.logarithmic = chart.logarithmic_y};
  for (const Chart::Series& series : chart.series) {
    x.cover(series.x);
    y.cover(series.low);
    y.cover(series.high);
  }
  x.pad();
  y.pad();
  const double legend_height = line_height * static_cast<double>(chart.series.size());
  Scene scene{640, 400 + static_cast<int>(legend_height)};
  Clip area = scene.area().inset(16);
  Point entry = area.take_bottom(legend_height).corner;
  const Axes place(scene, area, x, y, chart.x_title, chart.y_title, {});
  std::vector<Line> medians;
  for (const Chart::Series& series : chart.series) {
    const Color color = series_color(medians.size());
    Line& median = medians.emplace_back(Line{{}, color, 2});
    Polygon band{{}, color.faded(0.18)};
    for (std::size_t i = 0; i < series.x.size(); ++i) {
      if (std::isfinite(series.y[i])) median.points.push_back(place(series.x[i], series.y[i]));
      if (!std::isfinite(series.high[i] - series.low[i])) continue;
      band.points.push_back(place(series.x[i], series.low[i]));
      band.points.insert(band.points.begin(), place(series.x[i], series.high[i]));
    }
    scene.add(band);
    draw_legend(scene, {entry.x + 8, entry.y + line_height / 2}, {{series.name, color}});
    entry.y += line_height;
  }
  for (const Line& median : medians) scene.add(median);
  return to_svg(scene);
}

std::string convergence_csv(const Comparison& comparison) {
  const auto figure = [](double value) { return std::isfinite(value) ? to_text(value) : ""; };
  std::string text = csv_line(
      {"input", "engine", comparison.currency() == &Effort::seconds ? "seconds" : "evaluations",
       "lower_quartile", "median", "upper_quartile"});
  for (const Heat& heat : comparison.heats) {
    if (heat.has_fronts()) continue;
    for (const Chart::Series& series : convergence_chart(heat, comparison.currency()).series) {
      for (std::size_t i = 0; i < series.x.size(); ++i) {
        text += csv_line({heat.input, series.name, fmt::format("{:.6g}", series.x[i]),
                          figure(series.low[i]), figure(series.y[i]), figure(series.high[i])});
      }
    }
  }
  return text;
}

}  // namespace strider
