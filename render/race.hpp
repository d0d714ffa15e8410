#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "render/figure.hpp"
#include "sim/entrant.hpp"

namespace strider {

/// One walker's recorded episode. Times past its end stand for the end.
struct Runner {
  Runner(const Entrant& entrant, std::uint64_t start);

  std::string name;
  std::uint64_t start;
  Forest programs;
  Physics physics;
  Looks looks;
  std::optional<Color> color;  ///< in place of the one that its place in a race gives it
  Terrain terrain;
  Recording recording;
  double peak = 0;  ///< the body's greatest height over the ground, m

  [[nodiscard]] double seconds() const { return recording.frames.back().time; }
  [[nodiscard]] double value() const { return recording.episode.value(physics); }
  [[nodiscard]] bool has_fallen(double time) const {
    return recording.episode.fell && time >= seconds();
  }

  /// The frames from the one at `begin` to the one at `end`; never none.
  [[nodiscard]] std::span<const Frame> between(double begin, double end) const;

  /// With positions between two steps interpolated, so that slow motion is smooth.
  [[nodiscard]] Frame at(double time) const;

  /// The ground under node 0, averaged over a second so that a camera does not shake.
  [[nodiscard]] Vector2 steady_place(double time) const;

  /// Over the last half second, in m/s.
  [[nodiscard]] double speed(double time) const;

  /// "65.41 m in 10.00 s", "jumped 1.20 m" or "fell at 3.20 s, after 2.15 m".
  [[nodiscard]] std::string outcome() const;
};

/// The start that a replay plays.
struct StartChoice {
  std::uint64_t number = 1;
  std::string reason;                ///< such as "the median of 256"; empty if the user chose it
  std::vector<std::string> remarks;  ///< on recorded scores that did not repeat

  /// "start 17, the median of 256"
  [[nodiscard]] std::string caption() const;
};

/// The scoring starts, or fewer for long or finely stepped episodes, so that a show still begins
/// within seconds.
int affordable_starts(const Physics& physics);

/// `wanted`, or else the scoring start on which the first entrant goes its median distance.
/// Also checks the scores that the files record.
StartChoice choose_start(std::span<const Entrant> entrants, std::optional<std::uint64_t> wanted,
                         ThreadPool& pool);

/// Walkers on the same start, each in its own physics.
struct Race {
  Race() = default;
  Race(std::span<const Entrant> entrants, StartChoice choice);

  StartChoice start;
  std::vector<Runner> runners;
  std::optional<std::uint64_t> generation;  ///< set if they are a population, on one track

  /// Until the last one has finished.
  [[nodiscard]] double seconds() const;

  /// A line for each runner.
  [[nodiscard]] std::string summary() const;
};

}  // namespace strider
