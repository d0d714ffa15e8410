#include <algorithm>
#include <cmath>

#include "gp/engines/engines.hpp"
#include "gp/operators/breeding.hpp"

namespace strider {
namespace {

/// A solution's parameters, each scaled to lie from 0 to 1.
using Place = std::vector<double>;

double distance(double a, double b, int choices) {
  if (choices == 0) return std::abs(a - b);
  const auto choice = [&](double share) {
    return std::min(static_cast<int>(share * choices), choices - 1);
  };
  return choice(a) == choice(b) ? 0 : 1;
}

/// A mixture with a kernel at each of some places: a normal one along an ordered parameter, and
/// along a choice one that mostly keeps it.
class Parzen {
 public:
  /// `widths` are standard deviations, or for a choice the chance of a random one.
  Parzen(std::span<const Place> centres, std::span<const Parameter> axes,
         std::vector<double> widths)
      : centres_(centres), axes_(axes), widths_(std::move(widths)) {
    for (std::size_t k = 0; k < axes.size(); ++k) {
      const double width = widths_[k];
      charges_.push_back(axes[k].choices > 0 ? std::log1p((1 - width) * axes[k].choices / width)
                                             : 0.5 / (width * width));
    }
  }

  [[nodiscard]] Place sample(const Place& centre, Rng& rng) const {
    Place place = centre;
    for (std::size_t k = 0; k < place.size(); ++k) {
      if (axes_[k].choices == 0) {
        place[k] = std::clamp(place[k] + widths_[k] * rng.normal(), 0.0, 1.0);
      } else if (rng.chance(widths_[k])) {
        place[k] = rng.uniform();
      }
    }
    return place;
  }

  /// In kernels: each counts 1 at its centre.
  [[nodiscard]] double density(const Place& place) const {
    double sum = 0;
    for (const Place& centre : centres_) {
      double exponent = 0;
      for (std::size_t k = 0; k < place.size(); ++k) {
        const double gap = distance(place[k], centre[k], axes_[k].choices);
        exponent += charges_[k] * gap * gap;
      }
      sum += std::exp(-exponent);
    }
    return sum;
  }

 private:
  std::span<const Place> centres_;
  std::span<const Parameter> axes_;
  std::vector<double> widths_;
  std::vector<double> charges_;
};

/// Bergstra's tree-structured Parzen estimator, with kernels over all parameters at once. It thinks
/// long about each solution, and so is for objectives that are dear.
class Tpe final : public Engine {
 public:
  struct Settings {
    std::size_t founders;
    std::size_t batch;
    int candidates;

    static Settings read(Options& options, const Abilities& /*abilities*/) {
      return {options.integer<std::size_t>("founders", 16, {2, 100'000},
                                           "random solutions to begin with"),
              options.integer<std::size_t>(
                  "batch", 8, {1, 100'000},
                  "solutions in a generation, and so the most threads that are busy"),
              options.integer("candidates", 24, {1, 100'000},
                              "samples of which the likeliest is evaluated")};
    }
  };

  Tpe(const SearchContext& context, const Settings& settings)
      : context_(context), settings_(settings) {
    Rng rng(context.stream);
    axes_ = context.problem.parameters.get(context.problem.random(rng));
    for (Parameter& axis : axes_) {
      if (!std::isfinite(axis.low)) axis.low = std::min(axis.value, axis.high) - 4 * axis.scale;
      if (!std::isfinite(axis.high)) axis.high = axis.value + 4 * axis.scale;
    }
  }

  void advance(const Round& round) override {
    constexpr std::size_t remembered = 400;
    const Stream stream = context_.stream / round.number;
    const std::vector<Individual> batch = tried_.empty() ? founders(stream) : proposals(stream);
    context_.note_births(batch);
    context_.evaluator.tally().steps += batch.size();
    receive_migrants(batch);
    tried_.resize(std::min(tried_.size(), remembered));
  }

  [[nodiscard]] double best_cost() const override {
    return tried_.empty() ? no_cost : tried_[0].feasible_cost();
  }
  [[nodiscard]] AnySolution best() const override { return tried_[0].solution; }
  [[nodiscard]] std::uint64_t best_id() const override { return tried_[0].origin.id; }
  [[nodiscard]] std::span<const Individual> population() const override { return tried_; }

  void receive_migrants(std::span<const Individual> migrants) override {
    for (const Individual& one : migrants)
      tried_.insert(std::upper_bound(tried_.begin(), tried_.end(), one), one);
  }

  void serialize(Archive& archive) override {
    archive.section("tpe", 1);
    archive(tried_);
  }

 private:
  std::vector<Individual> founders(Stream stream) {
    std::vector<Individual> batch(std::max(settings_.founders, context_.seeds.size()));
    context_.evaluator.evaluate(batch, {}, [&](std::size_t slot) {
      found(batch[slot], context_.seeds, slot, batch.size(), context_.problem, stream / slot);
    });
    return batch;
  }

  [[nodiscard]] Place place_of(const Individual& member) const {
    Place place;
    for (const Parameter& parameter : context_.problem.parameters.get(member.solution)) {
      const Parameter& axis = axes_.at(place.size());
      place.push_back(axis.low < axis.high ? (parameter.value - axis.low) / (axis.high - axis.low)
                                           : 0);
    }
    return place;
  }

  /// They follow the spread of the good places, but shrink no faster than knowledge grows.
  [[nodiscard]] std::vector<double> widths_for(std::span<const Place> good, Rng& rng) const {
    const double factor = 0.7 * std::exp(0.4 * rng.normal());
    const double least = 10 / static_cast<double>(tried_.size());
    const double new_choice = std::min(1 / static_cast<double>(axes_.size()), 0.5);
    std::vector<double> widths;
    std::vector<double> values(good.size());
    for (const Parameter& axis : axes_) {
      std::ranges::transform(good, values.begin(),
                             [&](const Place& place) { return place[widths.size()]; });
      const double spread = standard_error(values) * std::sqrt(values.size());
      widths.push_back(axis.choices > 0 ? new_choice : factor * std::max(spread, least));
    }
    return widths;
  }

  /// Of some samples around `centre`, the one that is most like the good places and least like the
  /// rest.
  [[nodiscard]] Place likeliest(const Place& centre, std::span<const Place> good,
                                std::span<const Place> rest, Rng& rng) const {
    constexpr double prior = 0.1;  // in kernels
    const std::vector<double> widths = widths_for(good, rng);
    const Parzen likely(good, axes_, widths);
    const Parzen unlikely(rest, axes_, widths);
    Place chosen = centre;
    double most = 0;
    for (int i = 0; i < settings_.candidates; ++i) {
      Place place = likely.sample(centre, rng);
      const double promise = likely.density(place) / (unlikely.density(place) + prior);
      if (promise > most) std::tie(most, chosen) = std::pair(promise, std::move(place));
    }
    return chosen;
  }

  std::vector<Individual> proposals(Stream stream) {
    std::vector<Place> places(tried_.size());
    std::ranges::transform(tried_, places.begin(),
                           [&](const Individual& member) { return place_of(member); });
    const std::size_t elite =
        std::min(std::clamp(places.size() * 15 / 100, 5UZ, 16UZ), places.size());
    const auto good = std::span(places).first(elite);
    const auto rest = std::span(places).subspan(elite);
    std::vector<Individual> batch(settings_.batch);
    context_.evaluator.evaluate(batch, {}, [&](std::size_t slot) {
      Rng rng(stream / slot);
      // The better a place, the more often it is the centre.
      const auto parent =
          static_cast<std::size_t>(std::pow(rng.uniform(), 2) * static_cast<double>(elite));
      Place place = likeliest(good[parent], good, rest, rng);
      // A parameter on which the good places agree would otherwise never be tried elsewhere.
      if (!place.empty() && rng.chance(0.25)) {
        const double reach = 0.5 * std::pow(0.03, rng.uniform());
        double& one = rng.pick(place);
        one = std::clamp(one + reach * rng.normal(), 0.0, 1.0);
      }
      for (std::size_t k = 0; k < place.size(); ++k)
        place[k] = std::lerp(axes_[k].low, axes_[k].high, place[k]);
      batch[slot].solution = tried_[parent].solution;
      batch[slot].origin = tried_[parent].heir((stream / slot).key(), Origin::tuning);
      context_.problem.parameters.set(batch[slot].solution, place);
    });
    return batch;
  }

  SearchContext context_;
  Settings settings_;
  std::vector<Parameter> axes_;
  std::vector<Individual> tried_;  ///< the best first
};

}  // namespace

EngineEntry tpe_engine() {
  return {"tpe", "the tree-structured Parzen estimator, for a few hundred dear evaluations",
          [](const Abilities& has) { return has.tunable && !has.noisy && !has.grows; },
          configure_engine<Tpe>, false};
}

}  // namespace strider
