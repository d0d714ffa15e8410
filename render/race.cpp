#include "render/race.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace strider {

int affordable_starts(const Physics& physics) {
  const auto substeps = [](const Physics& p) {
    return 1.0 * p.steps() * p.substeps * static_cast<double>(p.anatomy().nodes.size());
  };
  const double affordable = 2 * default_scoring_cases * substeps(Physics());
  return std::clamp(static_cast<int>(affordable / substeps(physics)), 3, default_scoring_cases);
}

Runner::Runner(const Entrant& entrant, std::uint64_t start)
    : name(entrant.name),
      start(start),
      programs(entrant.walker.programs),
      physics(entrant.physics),
      looks(physics.anatomy()),
      terrain(physics, start),
      recording(entrant.record(start)) {
  for (const Frame& frame : recording.frames) {
    const Vector2 body = frame.positions[0];
    peak = std::max(peak, body.y - terrain.level(body.x));
  }
}

std::span<const Frame> Runner::between(double begin, double end) const {
  const auto step_at = [&](double time) {
    constexpr double rounding = 1e-6;  // steps; a frame's own time must lead back to it
    return static_cast<std::size_t>(std::clamp(time, 0.0, seconds()) * physics.control_rate +
                                    rounding);
  };
  return std::span(recording.frames).subspan(step_at(begin), step_at(end) - step_at(begin) + 1);
}

Frame Runner::at(double time) const {
  Frame frame = between(time, time)[0];
  if (frame.time == seconds()) return frame;
  const double share = std::clamp((time - frame.time) * physics.control_rate, 0.0, 1.0);
  const Frame& next = recording.frames[frame.step + 1];
  const auto move = [&](Vector2& from, Vector2 to) {
    from = {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
  };
  for (std::size_t node = 0; node < frame.positions.size(); ++node)
    move(frame.positions[node], next.positions[node]);
  if (frame.load) move(frame.load->centre, next.load->centre);
  return frame;
}

Vector2 Runner::steady_place(double time) const {
  constexpr int samples = 31;
  time = std::min(time, seconds());
  const double reach = std::min({0.5, time, seconds() - time});
  Vector2 place;
  for (int i = 0; i < samples; ++i) {
    const double x = at(time + reach * (2.0 * i / (samples - 1) - 1)).positions[0].x;
    place.x += x / samples;
    place.y += terrain.level(x) / samples;
  }
  return place;
}

double Runner::speed(double time) const {
  if (recording.episode.fell && time > seconds() + 0.5) return 0;
  time = std::min(time, seconds());
  const std::span<const Frame> lately = between(time - 0.5, time);
  if (lately.size() < 2) return 0;
  return (lately.back().positions[0].x - lately[0].positions[0].x) /
         (lately.back().time - lately[0].time);
}

std::string Runner::outcome() const {
  const Episode& episode = recording.episode;
  if (physics.objective == Goal::jump)
    return fmt::format("jumped {:.2f} m{}", episode.height, episode.fell ? ", and fell" : "");
  if (!episode.fell) return fmt::format("{:.2f} m in {:.2f} s", episode.distance, seconds());
  constexpr std::array mishaps{"fell", "left the ground", "dropped its load"};
  return fmt::format("{} at {:.2f} s, after {:.2f} m", mishaps[std::to_underlying(episode.mishap)],
                     seconds(), episode.distance);
}

std::string StartChoice::caption() const {
  return fmt::format("start {}{}{}", number, reason.empty() ? "" : ", ", reason);
}

StartChoice choose_start(std::span<const Entrant> entrants, std::optional<std::uint64_t> wanted,
                         ThreadPool& pool) {
  StartChoice choice{wanted.value_or(1)};
  for (const Entrant& entrant : entrants) {
    const bool decides = !wanted && &entrant == entrants.data();
    // The hash does not cover the number of starts, which a file could make endless.
    const bool is_checked = entrant.has_record() && !entrant.walker.recorded->edited &&
                            entrant.walker.recorded->starts <= default_scoring_cases;
    if (!decides && !is_checked) continue;
    const int starts =
        is_checked ? entrant.walker.recorded->starts : affordable_starts(entrant.physics);
    const WalkerScore score = score_walker(entrant.walker.programs, entrant.physics, pool, starts);
    if (std::string remark = remark_on_record(entrant, score); !remark.empty()) {
      choice.remarks.push_back(std::move(remark));
    }
    if (!decides) continue;
    choice.number = median_start(score);
    choice.reason = fmt::format("the median of {}{}", starts,
                                entrants.size() > 1 ? " for " + entrant.name : "");
  }
  return choice;
}

Race::Race(std::span<const Entrant> entrants, StartChoice choice) : start(std::move(choice)) {
  for (const Entrant& entrant : entrants) runners.emplace_back(entrant, start.number);
}

double Race::seconds() const {
  double longest = 0;
  for (const Runner& runner : runners) longest = std::max(longest, runner.seconds());
  return longest;
}

std::string Race::summary() const {
  std::string text;
  for (const Runner& runner : runners) {
    text += fmt::format("{}: {} on {}\n", runner.name, runner.outcome(), start.caption());
  }
  return text;
}

}  // namespace strider
