#pragma once

#include <span>
#include <string>
#include <vector>

#include "gp/problems/crossover.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

/// All of a problem over a real vector within bounds, except its cost.
class RealBox {
 public:
  using Solution = std::vector<double>;

  static constexpr std::int64_t most_dimensions = 10'000;

  struct Settings {
    std::optional<double> low;
    std::optional<double> high;
    Crossover crossover;
    Stream instance;
    bool reflects;

    static Settings read(Options& options);

    /// The usual bounds, but for those that the options replace.
    [[nodiscard]] Range<double> bounds(Range<double> usual) const;
  };

  RealBox(std::vector<Range<double>> bounds, const Settings& settings)
      : bounds_(std::move(bounds)), crossover_(settings.crossover), reflects_(settings.reflects) {}

  [[nodiscard]] Solution random(Rng& rng) const;
  /// Moves one coordinate.
  void mutate(Solution& x, Rng& rng) const;
  void cross(Solution& child, const Solution& other, Rng& rng) const {
    cross_strings(crossover_, child, other, rng);
  }
  /// By simulated binary crossover.
  void blend(Solution& child, const Solution& other, Rng& rng) const;

  [[nodiscard]] std::vector<Parameter> parameters(const Solution& x) const;
  void set_parameters(Solution& x, std::span<const double> values) const {
    for (std::size_t i = 0; i < values.size(); ++i)
      x[i] = std::min(std::max(values[i], bounds_[i].low), bounds_[i].high);
  }

  /// The mean and the mean square of the coordinates, measured from the middle of the box.
  [[nodiscard]] std::vector<double> features(const Solution& x) const;

  [[nodiscard]] static std::string print(const Solution& x);
  [[nodiscard]] Solution parse(const Source& source) const;

 private:
  [[nodiscard]] double width(std::size_t i) const { return bounds_[i].high - bounds_[i].low; }

  std::vector<Range<double>> bounds_;
  Crossover crossover_;
  bool reflects_;
};

/// "f(x, y)", or "f(x)" where the variables are many or have no names.
std::string function_of(std::span<const std::string> variables);

}  // namespace strider
