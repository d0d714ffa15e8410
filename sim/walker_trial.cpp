#include "sim/walker_trial.hpp"

#include "sim/episode.hpp"
#include "sim/start.hpp"

namespace strider {
namespace {

Behaviour gait_of(const Episode& episode, const Physics& physics) {
  const double steps = std::max(episode.steps, 1);
  const double crossing_rate = episode.leg_crossings / steps * physics.control_rate;
  return {episode.steps_in_air / steps, std::min(crossing_rate / busiest_legs, 1.0)};
}

/// Fast gaits learn to use the solver's error unless they meet more than one size of step. A search
/// that has only just begun can afford little of that, and gets no further than the first cases.
int training_fineness(std::uint64_t index) { return index % (index < 200 ? 4 : 2) == 1 ? 2 : 1; }

bool is_checked_finely(const Trial& trial) {
  return trial.purpose == Purpose::validation && trial.index >= 32 && trial.index % 2 == 1;
}

}  // namespace

TrialSettings TrialSettings::read(Options& options) {
  return {options.real("fall_penalty", 0.5, {0, 1},
                       "share of its result that a fall costs in training"),
          options.flag("fine_training", true, "train and validate with more sub-steps too")};
}

Outcome run_trial(const Forest& programs, const Physics& physics, const TrialSettings& settings,
                  const Trial& trial) {
  const Code code = compile_walker(programs, physics);
  std::uint64_t work = 0;
  const auto run = [&](int fineness, int overtime) {
    Physics simulated = physics;
    simulated.substeps *= fineness;
    simulated.seconds *= std::min(trial.effort, 1.0);
    const Episode episode = run_episode(
        code, simulated, start_number(trial.purpose, trial.index),
        [&](const Frame& frame) {
          if (frame.step % 64 == 63) trial.interrupt->check();
          return true;
        },
        overtime);
    work += static_cast<std::uint64_t>(1 + episode.steps + episode.overtime_steps) * fineness;
    return episode;
  };
  const bool trains_finely = settings.fine_training && trial.purpose == Purpose::training;
  const int overtime = static_cast<int>(std::max(trial.effort - 1, 0.0) * physics.steps());
  const Episode episode = run(trains_finely ? training_fineness(trial.index) : 1, overtime);
  const double value = episode.value(physics);
  // A fall in overtime costs less the later it comes, so that there is a slope to climb.
  double blame = episode.fell ? 1 : 0;
  if (!episode.fell && episode.overtime_steps < overtime)
    blame = 1 - 0.7 * episode.overtime_steps / overtime;
  double penalty = blame * settings.fall_penalty * std::abs(value);
  if (settings.fine_training && is_checked_finely(trial)) {
    constexpr double tolerated = 0.05;  // of the result
    const double lost = value - run(4, 0).value(physics) - tolerated * std::abs(value);
    penalty += 2 * std::max(lost, 0.0);  // for this start and the one before it
  }
  return {.cost = -value,
          .penalty = penalty,
          .failed = episode.fell,
          .behaviour = gait_of(episode, physics),
          .work = work};
}

}  // namespace strider
