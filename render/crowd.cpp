#include "render/crowd.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "gp/core/error.hpp"
#include "gp/store/generations.hpp"
#include "render/landscape.hpp"
#include "render/theme.hpp"

namespace strider {
namespace {

/// Where each walker's node 0 is, averaged over a second so that the camera does not shake.
std::vector<double> sorted_places(const Race& crowd, double time) {
  constexpr int samples = 8;
  std::vector<double> places;
  for (const Runner& runner : crowd.runners) {
    double& place = places.emplace_back();
    for (int i = 0; i < samples; ++i)
      place += runner.at(time + (i + 0.5) / samples - 0.5).positions[0].x / samples;
  }
  std::ranges::sort(places);
  return places;
}

/// It backs off to keep most of the field in view, but never loses the best.
Camera take_in(const Race& crowd, const View& view, const Clip& area, double em) {
  const bool shows_all = view.time >= crowd.seconds();
  const Runner& best = crowd.runners[0];
  const std::vector<double> places = sorted_places(crowd, view.time);
  const Vector2 lead = best.steady_place(view.time);
  const double margin = 1.2 * best.looks.extent + best.looks.width / 2;
  const std::size_t stragglers = shows_all ? 0 : places.size() / 10;
  const double left = std::min(places[stragglers], lead.x) - margin;
  const double right = std::max(places[places.size() - 1 - stragglers], lead.x) + margin;
  const double sky = area.height - std::max(0.17 * area.height, 2.2 * em);
  const double nearest = sky / (3 * best.looks.extent);
  const double farthest = shows_all ? 0 : std::min(nearest, area.width / (16 * best.looks.extent));
  const double scale = view.zoom * std::clamp(area.width / (right - left), farthest, nearest);
  const double reach = std::max(area.width / scale / 2 - margin, 0.0);
  return {area,
          {std::clamp((left + right) / 2, lead.x - reach, lead.x + reach), lead.y},
          {area.corner.x + area.width / 2, area.corner.y + sky},
          scale};
}

/// A dot for each walker along the whole course, and a band for what the camera sees.
void draw_field(Scene& scene, const Clip& strip, const Race& crowd, const Camera& camera,
                double time, double em) {
  double low = 0;
  double high = 1;
  for (const Runner& runner : crowd.runners) {
    low = std::min(low, std::floor(runner.recording.episode.distance));
    high = std::max(high, std::ceil(runner.recording.episode.distance));
  }
  const double left = strip.corner.x + 4.5 * em;
  const double length = strip.width - 9 * em;
  const double y = strip.corner.y + strip.height / 2;
  const auto place = [&](double x) {
    return left + length * std::clamp((x - low) / (high - low), 0.0, 1.0);
  };
  scene.add(Line{{{left, y}, {left + length, y}}, colors::white, 1.3 * em});
  scene.add(
      Line{{{place(camera.left()), y}, {place(camera.right()), y}}, theme::near_hills, 1.3 * em});
  scene.add(Text{{left - em, y}, fmt::format("{} m", low), 0.85 * em, colors::muted, Align::right});
  scene.add(Text{{left + length + em, y}, fmt::format("{} m", high), 0.85 * em, colors::muted});
  for (const Runner& runner : crowd.runners | std::views::reverse) {
    const bool is_best = &runner == crowd.runners.data();
    const Color color = runner.has_fallen(time) ? colors::red : colors::ink;
    scene.add(Circle{{place(runner.at(time).positions[0].x), y},
                     (is_best ? 0.5 : 0.28) * em,
                     is_best ? colors::orange : color.faded(0.35)});
  }
}

}  // namespace

std::vector<Entrant> load_generation(const std::filesystem::path& folder, std::uint64_t generation,
                                     const Options& settings) {
  constexpr std::size_t most_places = 2'000'000;  // of a node in a frame
  const std::vector<StoredMember> members = read_generation(folder, generation);
  std::vector entrants{make_entrant("the best", members[0].file, settings)};
  const Physics& physics = entrants[0].physics;
  const std::size_t stride =
      members.size() * physics.steps() * physics.anatomy().nodes.size() / most_places + 1;
  for (std::size_t i = stride; i < members.size(); i += stride)
    entrants.push_back(make_entrant("the best", members[i].file, settings));
  return entrants;
}

std::uint64_t nearest_generation(const std::filesystem::path& folder,
                                 std::optional<std::uint64_t> wanted) {
  const std::vector<std::uint64_t> kept = stored_generations(folder);
  if (kept.empty()) {
    throw InputError(fmt::format(
        "--generation: {} is not the folder of a run that has kept a population", folder.string()));
  }
  if (!wanted) return kept.back();
  if (*wanted > kept.back())
    throw InputError(fmt::format("--generation: the run has only come to {}", kept.back()));
  return std::ranges::min(
      kept, {}, [&](std::uint64_t one) { return std::max(one, *wanted) - std::min(one, *wanted); });
}

Race crowd_of(std::span<const Entrant> entrants, StartChoice start, std::uint64_t generation) {
  Race crowd(entrants, std::move(start));
  crowd.generation = generation;
  std::ranges::stable_sort(crowd.runners, std::greater(), &Runner::value);
  return crowd;
}

std::string crowd_summary(const Race& crowd) {
  const std::vector<Runner>& all = crowd.runners;
  return fmt::format("{} walker{}; the best: {}; the median: {:.2f} {}; falls: {}", all.size(),
                     all.size() > 1 ? "s" : "", all[0].outcome(), all[all.size() / 2].value(),
                     all[0].physics.unit(), std::ranges::count_if(all, [](const Runner& runner) {
                       return runner.recording.episode.fell;
                     }));
}

void draw_crowd(Scene& scene, const Clip& area, const Race& crowd, const View& view) {
  const double em = lettering_in(area);
  const Runner& best = crowd.runners[0];
  const Camera camera = take_in(crowd, view, area, em);
  draw_landscape(scene, camera, best.terrain, em);
  const double opacity = std::clamp(2.5 / std::sqrt(crowd.runners.size()), 0.2, 0.5);
  for (const Runner& runner : crowd.runners | std::views::drop(1)) {
    const Frame frame = runner.at(view.time);
    const double room = 2 * runner.looks.extent + runner.looks.width;
    if (frame.positions[0].x < camera.left() - room || frame.positions[0].x > camera.right() + room)
      continue;
    draw_ghost(scene, camera, runner.looks, frame,
               (runner.has_fallen(view.time) ? colors::red : colors::muted).faded(opacity));
  }
  draw_runner(scene, camera, best, view.time, colors::ink);
  draw_field(scene, {{area.corner.x, area.corner.y + 2.6 * em}, area.width, 2 * em}, crowd, camera,
             view.time, em);
}

}  // namespace strider
