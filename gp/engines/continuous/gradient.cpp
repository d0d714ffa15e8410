#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"

namespace strider {
namespace {

/// Gradient descent with momentum on a solution's parameters, one step a round. The rate grows
/// after a gain and is halved after a loss, and a descent ends when its steps have died away.
class Gradient final : public Engine {
 public:
  struct Settings {
    double first_step;
    double momentum;
    double tolerance;
    double difference;
    std::optional<std::uint64_t> restarts;
    Cases cases;

    static Settings read(Options& options, const Abilities& abilities) {
      return {options.real("first_step", 0.01, {1e-12, 10}, "as a share of a parameter's scale"),
              options.real("momentum", 0.9, {0, 0.9999}, "share of a step that the next one keeps"),
              options.real("tolerance", abilities.noisy ? 1e-4 : 1e-12, {1e-300, 1},
                           "a failed step this small, as a share of the scale, ends a descent"),
              options.real("difference", abilities.noisy ? 0.02 : 1e-6, {1e-12, 1},
                           "step of the central differences, where derivatives are not known"),
              read_restarts(options),
              read_fixed_cases(options, abilities)};
    }
  };

  Gradient(const SearchContext& context, const Settings& settings)
      : context_(context), settings_(settings) {}

  void advance(const Round& /*round*/) override {
    if (here_.solution.empty() || !step()) start();
    if (best_.solution.empty() || here_ < best_) best_ = here_;
  }

  [[nodiscard]] double best_cost() const override { return best_.feasible_cost(); }
  [[nodiscard]] AnySolution best() const override { return best_.solution; }
  [[nodiscard]] bool is_sudden(std::uint64_t round) const override { return round == 1; }
  [[nodiscard]] bool finished() const override { return finished_; }
  [[nodiscard]] std::span<const Individual> population() const override { return {&here_, 1}; }
  [[nodiscard]] Facts facts() const override { return {{"restarts", starts_ - 1}}; }

  void serialize(Archive& archive) override {
    archive.section("gradient", 1);
    archive(here_, best_, slope_, velocity_, rate_, starts_, finished_);
  }

 private:
  void start() {
    finished_ = settings_.restarts && starts_ > *settings_.restarts;
    if (finished_) return;
    Rng rng(context_.stream / starts_);
    here_ = {starts_ < context_.seeds.size() ? context_.seeds[starts_]
                                             : context_.problem.random(rng)};
    ++starts_;
    context_.evaluator.evaluate({&here_, 1}, settings_.cases);
    slope_.clear();
    velocity_.clear();
    rate_ = 0;
  }

  /// Returns false when the descent is over. Slopes and velocities are in units of the scales.
  bool step() {
    const std::vector<Parameter> parameters = context_.problem.parameters.get(here_.solution);
    if (slope_.empty()) slope_ = slope_at(parameters);
    double steepest = 0;
    for (const double slope : slope_) {
      if (!std::isfinite(slope)) return false;
      steepest = std::max(steepest, std::abs(slope));
    }
    if (steepest == 0) return false;
    if (rate_ == 0) rate_ = settings_.first_step / steepest;

    velocity_.resize(parameters.size());
    std::vector<double> values;
    values.reserve(parameters.size());
    for (std::size_t i = 0; const Parameter& p : parameters) {
      velocity_[i] = settings_.momentum * velocity_[i] - rate_ * slope_[i];
      values.push_back(std::clamp(p.value + p.scale * velocity_[i++], p.low, p.high));
    }
    Individual there = here_;
    context_.problem.parameters.set(there.solution, values);
    context_.evaluator.evaluate({&there, 1}, settings_.cases);
    if (!(there < here_)) {
      velocity_.clear();
      rate_ /= 2;
      return rate_ * steepest > settings_.tolerance;
    }
    here_ = std::move(there);
    ++context_.evaluator.tally().steps;
    slope_.clear();
    rate_ = std::min(1.1 * rate_, 1 / steepest);
    return true;
  }

  std::vector<double> slope_at(std::span<const Parameter> parameters) {
    if (!context_.problem.parameters.gradient) return central_differences(parameters);
    context_.evaluator.check_limit();
    std::vector<double> slope = context_.problem.parameters.gradient(here_.solution);
    ++context_.evaluator.tally().evaluations;
    for (std::size_t i = 0; i < slope.size(); ++i) slope[i] *= parameters[i].scale;
    return slope;
  }

  std::vector<double> central_differences(std::span<const Parameter> parameters) {
    constexpr std::size_t most_at_once = 64;
    std::vector<double> slope;
    for (std::size_t first = 0; first < parameters.size(); first += most_at_once) {
      std::vector<Individual> probes(2 * std::min(most_at_once, parameters.size() - first), here_);
      context_.evaluator.evaluate(probes, settings_.cases, [&](std::size_t slot) {
        std::vector<double> values(parameters.size());
        std::ranges::transform(parameters, values.begin(), &Parameter::value);
        const Parameter& p = parameters[first + slot / 2];
        const double shift = (slot % 2 == 0 ? 1 : -1) * settings_.difference * p.scale;
        values[first + slot / 2] = std::clamp(p.value + shift, p.low, p.high);
        context_.problem.parameters.set(probes[slot].solution, values);
      });
      for (std::size_t i = 0; i < probes.size(); i += 2)
        slope.push_back((probes[i].cost - probes[i + 1].cost) / (2 * settings_.difference));
    }
    return slope;
  }

  SearchContext context_;
  Settings settings_;
  Individual here_;
  Individual best_;
  std::vector<double> slope_;  ///< at here_; empty if not yet known
  std::vector<double> velocity_;
  double rate_ = 0;  ///< 0 until a descent's first slope sets it
  std::uint64_t starts_ = 0;
  bool finished_ = false;
};

}  // namespace

EngineEntry gradient_engine() {
  return {"gradient", "gradient descent with momentum and restarts", &Abilities::tunable,
          configure_engine<Gradient>};
}

}  // namespace strider
