#include "gp/app/compare/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/run/signals.hpp"
#include "gp/run/trade_offs.hpp"

namespace strider {
namespace {

/// Commas part the engines, but "key=value" after a comma is one more option of the engine before.
std::vector<std::string> engine_labels(const std::vector<std::string>& lists) {
  std::vector<std::string> labels;
  for (const std::string& list : lists) {
    for (const std::string_view piece : split(list, ", ")) {
      if (!labels.empty() && piece.find('=') < piece.find(':')) {
        labels.back() += ':' + std::string(piece);
      } else {
        labels.emplace_back(piece);
      }
    }
  }
  if (labels.empty()) throw InputError("--engines: name some, such as hill,anneal:schedule=linear");
  return labels;
}

Options with_engine(Options options, const std::string& label) {
  const std::string origin = "--engines " + label;
  const std::size_t name_end = std::min(label.find(':'), label.size());
  options.give("engine", label.substr(0, name_end), origin);
  for (const std::string_view setting : split(std::string_view(label).substr(name_end), ":")) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
      throw InputError(origin + ": expected key=value, found " + in_quotes(setting));
    }
    const std::string key = normal_key(setting.substr(0, equals));
    if (key == "seed" || std::ranges::contains(Budget::keys, key)) {
      throw InputError(
          fmt::format("{}: all engines get the same seeds and budget; use --{}", origin, key));
    }
    options.give(key, std::string(setting.substr(equals + 1)), origin);
  }
  return options;
}

Heat make_heat(const Registry& registry, const ContestRequest& request, const std::string& input) {
  Heat heat{input, request.best_known ? request.best_known->find(input) : std::nullopt};
  Options shared = request.options;
  // An unproven record is a mark to reach, but no reason to stop: a run may beat it.
  if (heat.best_known && heat.best_known->is_optimal) {
    shared.suggest("target", to_text(heat.best_known->value));
  }
  for (const std::string& label : engine_labels(request.engines)) {
    heat.contenders.push_back(
        {label,
         Job::from(registry, Request{request.problem, input, {}, with_engine(shared, label)})});
    const Measure measure = heat.contenders.back().job.plan.problem->measure;
    for (const std::string& doubt : measure.doubts) {
      if (!std::ranges::contains(heat.doubts, doubt)) heat.doubts.push_back(doubt);
    }
  }
  const Job& job = heat.contenders[0].job;
  if (job.plan.problem->objective.slow && job.settings.budget.seconds)
    throw InputError(
        "the objective's time is not the engine's own; give --evaluations, and no --time");
  if (heat.has_fronts() && job.reference.empty())
    throw InputError(
        "fronts are compared by their hypervolume, up to one point; name it, as in --set "
        "reference=10,10");
  const double lowest = job.plan.problem->objective.lowest_cost();
  if (std::isfinite(lowest)) heat.target = heat.measure().value(lowest);
  if (heat.best_known) heat.target = heat.best_known->value;
  if (job.settings.budget.target) heat.target = job.settings.budget.target;
  return heat;
}

double hypervolume_of(const Result& result, const Job& job) {
  if (result.front.empty()) return 0;
  const auto volume = FrontVolume::of(costs_of(result.front), job.reference);
  if (!volume)
    throw InputError(
        "the fronts have too many objectives and members for their hypervolume to be measured");
  return volume->hypervolume;
}

Attempt make_attempt(const Job& job, int number, const Heat& heat) {
  const std::optional<double> target = heat.target;
  SearchPlan plan = job.plan;
  Attempt attempt{plan.seed += number};
  RunSettings settings = job.settings;
  settings.clock = Clock::thread_cpu;
  settings.preparation_seconds = 0;  // all runs share it
  const Measure measure = heat.measure();
  const auto reaches = [&](double value) {
    return target && measure.cost(value) <= measure.cost(*target);
  };
  ThreadPool one_thread(1);
  const Cluster alone;
  const auto observe = [&](const Progress& progress) {
    attempt.spent = {progress.seconds, static_cast<double>(progress.tally.evaluations)};
    if (attempt.improvements.empty() || attempt.improvements.back().value != progress.value)
      attempt.improvements.push_back({attempt.spent, progress.value});
    if (!attempt.to_target && reaches(progress.value)) attempt.to_target = attempt.spent;
  };
  const bool has_front = heat.has_fronts();
  Result result = Run(plan, settings, one_thread, alone).finish([&](const Progress& progress) {
    if (!has_front) observe(progress);
  });
  if (has_front) result.value = hypervolume_of(result, job);
  if (result.generation == 0 || has_front) observe(result);
  attempt.value = result.value;
  attempt.spent.seconds = result.seconds;
  // A noisy problem's champion may reach the target in validation, yet not when it is scored.
  attempt.to_target = reaches(attempt.value)
                          ? std::optional(attempt.to_target.value_or(attempt.spent))
                          : std::nullopt;
  return attempt;
}

}  // namespace

Measure Heat::measure() const {
  return has_fronts() ? Measure{.name = "hypervolume", .maximised = true}
                      : contenders[0].job.plan.problem->measure;
}

Comparison Comparison::from(const Registry& registry, ContestRequest request) {
  Options& options = request.options;
  const ProblemEntry& entry = registry.problem(request.problem);
  Options own = options;
  Comparison comparison{entry.name, own.integer("runs", 10, {1, 1'000'000}, ""), read_threads(own)};
  options.forget("runs");
  if (!options.is_given("seed")) options.give("seed", "1");
  if (!options.is_given("time") && !options.is_given("evaluations") &&
      !options.is_given("generations")) {
    options.give("time", to_text(entry.default_seconds / 10));
  }
  if (request.inputs.empty()) request.inputs.emplace_back();
  for (const std::string& input : request.inputs) {
    comparison.heats.push_back(make_heat(registry, request, input));
  }
  return comparison;
}

void Comparison::hold(const std::function<void(std::size_t, std::size_t)>& observe) {
  std::vector<std::pair<const Heat*, Contender*>> entries;
  for (Heat& heat : heats) {
    for (Contender& contender : heat.contenders) {
      contender.attempts.resize(runs);
      entries.emplace_back(&heat, &contender);
    }
  }
  // Seed by seed, so that a stop leaves as many whole seeds as it can.
  const std::size_t total = entries.size() * runs;
  std::mutex mutex;
  std::size_t done = 0;
  ThreadPool(threads).for_each(total, [&](std::size_t task) {
    const auto [heat, contender] = entries[task % entries.size()];
    const auto number = static_cast<int>(task / entries.size());
    if (stop_signal() == 0) {
      contender->attempts[number] = make_attempt(contender->job, number, *heat);
    }
    const std::scoped_lock lock(mutex);
    if (stop_signal() != 0) {
      runs = std::min(runs, number);
    } else if (observe) {
      observe(++done, total);
    }
  });
  for (const auto& [heat, contender] : entries) contender->attempts.resize(runs);
}

}  // namespace strider
