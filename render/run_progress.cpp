#include "render/run_progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"
#include "gp/picture/axis.hpp"
#include "gp/store/generations.hpp"
#include "render/theme.hpp"

namespace strider {
namespace {

Axis score_axis(const RunProgress& progress) {
  Axis axis{0, 1};
  axis.cover(progress.champion);
  axis.pad();
  return axis;
}

/// A histogram.
void draw_spread(Scene& scene, const Clip& area, const RunProgress& progress,
                 const std::string& unit, double em) {
  constexpr int bins = 24;
  Axis x = score_axis(progress);
  x.cover(progress.members);
  std::vector<double> counts(bins);
  for (const double value : progress.members)
    ++counts[std::min<int>(bins * x.share(value), bins - 1)];
  const Axes axes(scene, area, x, {0, std::max(std::ranges::max(counts), 4.0)},
                  "in training (" + unit + ')',
                  fmt::format("the population, {} walkers", progress.members.size()),
                  {em, theme::caption, theme::gauge});
  for (int bin = 0; bin < bins; ++bin) {
    const Point top = axes(std::lerp(x.low, x.high, 1.0 * bin / bins), counts[bin]);
    const Point foot = axes(std::lerp(x.low, x.high, (bin + 0.85) / bins), 0);
    scene.add(Box{top, foot.x - top.x, foot.y - top.y, theme::turf});
  }
}

}  // namespace

RunProgress RunProgress::read(const std::filesystem::path& folder) {
  RunProgress progress;
  if (!exists(folder / run_files::history)) return progress;
  const TableFile history(folder / run_files::history);
  for (const TableFile::Row& row : history.rows()) {
    const auto cell = [&](const char* name) {
      return parse_real(history.cell(row, history.column(name))).value_or(0);
    };
    progress.generations.push_back(cell("generation"));
    progress.champion.push_back(cell("validation"));
    progress.seconds = cell("seconds");
  }
  const std::vector<std::uint64_t> kept = stored_generations(folder);
  if (kept.empty()) return progress;
  for (const StoredMember& member : read_generation(folder, kept.back())) {
    if (member.training_value) progress.members.push_back(*member.training_value);
  }
  return progress;
}

void draw_curve(Scene& scene, const Clip& area, const RunProgress& progress, double generation,
                const std::string& unit, double em) {
  const Axes axes(scene, area, {0, std::max(1.06 * generation, 4.0)}, score_axis(progress),
                  "generation", "the champion, in validation (" + unit + ')',
                  {em, theme::caption, theme::gauge});
  const std::size_t rows =
      std::ranges::upper_bound(progress.generations, generation) - progress.generations.begin();
  if (rows == 0) return;
  Line curve{{axes(progress.generations[0], progress.champion[0])}, theme::contact, 0.2 * em};
  for (std::size_t i = 1; i < rows; ++i) {
    const Point at = axes(progress.generations[i], progress.champion[i]);
    if (at.y != curve.points.back().y)
      curve.points.append_range(std::array{Point{at.x, curve.points.back().y}, at});
  }
  curve.points.push_back(axes(generation, progress.champion[rows - 1]));
  scene.add(curve);
  scene.add(Circle{curve.points.back(), 0.4 * em, colors::white});
}

void draw_progress(Scene& scene, const Clip& area, const RunProgress& progress,
                   const std::string& unit) {
  scene.fill(area, theme::panel);
  if (progress.generations.empty()) return;
  const double em = std::max(std::min(area.width / 58, area.height / 17), 9.0);
  Clip rest = area.inset(em);
  const Point corner = rest.take_top(2.6 * em).corner;
  scene.add(Text{{corner.x, corner.y + 0.7 * em},
                 fmt::format("generation {}   ·   {:.2f} {}   ·   {}", progress.generations.back(),
                             progress.champion.back(), unit, format_duration(progress.seconds)),
                 1.6 * em,
                 colors::white,
                 Align::left,
                 true});
  if (!progress.members.empty()) {
    draw_spread(scene, rest.take_right(0.4 * rest.width), progress, unit, em);
    rest.take_right(2 * em);
  }
  draw_curve(scene, rest, progress, progress.generations.back(), unit, em);
}

}  // namespace strider
