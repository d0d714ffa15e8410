#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/crossover.hpp"
#include "gp/problems/function/formula.hpp"
#include "gp/problems/function/landscapes.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

constexpr std::int64_t most_dimensions = 10'000;

/// Minimise a function of a real vector within a box.
class RealFunction {
 public:
  using Solution = std::vector<double>;

  struct Settings {
    std::optional<double> low;
    std::optional<double> high;
    Crossover crossover;
    Stream instance;
    bool reflects;

    static Settings read(Options& options) {
      constexpr Range<double> bounds{-1e100, 1e100};
      // These two sample a distribution, and so need symmetric mutations.
      options.suggest("metropolis.reflect", "true");
      options.suggest("tempering.reflect", "true");
      return {options.optional_real("low", bounds, "bound of every variable; -10 for a formula"),
              options.optional_real("high", bounds, "bound of every variable; 10 for a formula"),
              read_string_crossover(options, Crossover::uniform), read_instance(options),
              options.flag("reflect", false,
                           "a mutation bounces off a bound, and does not stop at it")};
    }
  };

  RealFunction(const Source& input, const Settings& settings)
      : crossover_(settings.crossover), reflects_(settings.reflects) {
    if (const auto size = random_size(input, {1, most_dimensions}, "a size")) {
      use_random_bowls(*size, settings.instance);
    } else if (!use_standard(input)) {
      use_formula(input);
    }
    box_ = {settings.low.value_or(landscape_.bounds.low),
            settings.high.value_or(landscape_.bounds.high)};
    if (box_.low >= box_.high)
      throw InputError(fmt::format("--set: low, {}, must be below high, {}", box_.low, box_.high));
    const bool is_widened = box_.low < landscape_.bounds.low || box_.high > landscape_.bounds.high;
    if (is_widened && landscape_.name == "schwefel") lowest_ = -no_cost;
  }

  [[nodiscard]] Measure measure() const { return {"f(" + variables_ + ")"}; }
  [[nodiscard]] double lowest_cost() const { return lowest_; }

  [[nodiscard]] double cost(const Solution& x) const {
    const double value = landscape_.value(x);
    return std::isfinite(value) ? value : no_cost;  // the function is undefined there
  }

  [[nodiscard]] Solution gradient(const Solution& x) const { return landscape_.gradient(x); }

  [[nodiscard]] Solution random(Rng& rng) const {
    Solution x(size_);
    for (double& value : x) value = rng.uniform(box_.low, box_.high);
    return x;
  }

  /// Moves one coordinate. Step sizes span many powers of ten, so none has to be tuned.
  void mutate(Solution& x, Rng& rng) const {
    const double reach = width() * std::pow(1e-8, std::pow(rng.uniform(), 2));
    double& value = rng.pick(x);
    const double moved = value + reach * rng.uniform(-0.5, 0.5);
    const double within = std::clamp(moved, box_.low, box_.high);
    // Stopping at a bound finds a minimum there, but would pile samples on it.
    value = reflects_ ? within + (within - moved) : within;
  }

  void cross(Solution& child, const Solution& other, Rng& rng) const {
    cross_strings(crossover_, child, other, rng);
  }

  [[nodiscard]] std::vector<Parameter> parameters(const Solution& x) const {
    std::vector<Parameter> parameters;
    parameters.reserve(x.size());
    for (const double value : x) parameters.push_back({value, width() / 4, box_.low, box_.high});
    return parameters;
  }

  void set_parameters(Solution& x, std::span<const double> values) const {
    std::ranges::transform(values, x.begin(), [box = box_](double value) {
      return std::min(std::max(value, box.low), box.high);
    });
  }

  /// The mean and the mean square of the coordinates, measured from the middle of the box.
  [[nodiscard]] std::vector<double> features(const Solution& x) const {
    std::vector<double> moments(2);
    for (const double value : x) {
      const double offset = (value - box_.low) / width() - 0.5;
      moments[0] += offset / static_cast<double>(size_);
      moments[1] += offset * offset / static_cast<double>(size_);
    }
    return moments;
  }

  [[nodiscard]] static std::string print(const Solution& x) {
    return fmt::format("{}\n", fmt::join(x, " "));
  }

  [[nodiscard]] Solution parse(const Source& source) const {
    Solution x = read_reals(source);
    require_count(source, x.size(), size_);
    for (std::size_t i = 0; i < size_; ++i) {
      if (x[i] < box_.low || x[i] > box_.high)
        source.fail(items_of(source)[i],
                    fmt::format("{} is outside {} to {}", x[i], box_.low, box_.high));
    }
    return x;
  }

 private:
  [[nodiscard]] double width() const { return box_.high - box_.low; }

  /// Returns false if INPUT has not the form NAME or NAME:SIZE.
  bool use_standard(const Source& input) {
    const std::string_view text = input.text;
    const std::size_t colon = text.find(':');
    const std::string name = lower_case(text.substr(0, colon));
    const bool is_word =
        name.size() > 2 && std::ranges::all_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
    if (colon == std::string_view::npos && !is_word) return false;
    std::vector<std::string> names;
    for (const Landscape& landscape : standard_landscapes()) {
      if (names.emplace_back(landscape.name) == name) landscape_ = landscape;
    }
    if (!landscape_.value) {
      input.fail(0, fmt::format("{} is not one of {}{}", in_quotes(name), join(names, ", "),
                                hint(name, names)));
    }
    const Range<std::int64_t> sizes{name == "rosenbrock" ? 2 : 1, most_dimensions};
    size_ = colon == std::string_view::npos
                ? 2
                : read_integer(input, text.substr(colon + 1), sizes, "a size");
    return true;
  }

  /// Rastrigin's function with its minimum at a random place.
  void use_random_bowls(std::size_t size, Stream instance) {
    use_standard({"", fmt::format("rastrigin:{}", size)});
    Solution centre(size);
    Rng rng(instance);
    for (double& value : centre) value = rng.uniform(-4, 4);
    const auto shifted = [centre](const auto& function) {
      return [centre, function](std::span<const double> x) {
        Solution offset(x.size());
        std::ranges::transform(x, centre, offset.begin(), std::minus());
        return function(offset);
      };
    };
    landscape_.value = shifted(landscape_.value);
    landscape_.gradient = shifted(landscape_.gradient);
  }

  void use_formula(const Source& input) {
    const Formula formula = Formula::parse(input);
    size_ = formula.variables.size();
    if (size_ > most_dimensions)
      input.fail(0, fmt::format("more than the limit of {} variables", most_dimensions));
    if (size_ <= 10) variables_ = join(formula.variables, ", ");
    lowest_ = -no_cost;
    landscape_ = {input.text,
                  {-10, 10},
                  std::bind_front(&Formula::value, formula),
                  std::bind_front(&Formula::gradient, formula)};
  }

  Crossover crossover_;
  bool reflects_;
  Landscape landscape_;
  std::string variables_ = "x";
  std::size_t size_ = 0;
  double lowest_ = 0;
  Range<double> box_{};
};

}  // namespace

ProblemEntry function_problem() {
  return make_entry<RealFunction>(
      {.name = "function",
       .summary = "the minimum of a function of real numbers",
       .input = "sphere, rosenbrock, rastrigin, ackley, griewank or schwefel with a size, as in "
                "rastrigin:30; a formula, as in \"(1-x)^2 + 100*(y-x^2)^2\"; or random:N",
       .engine = "de",
       .default_seconds = 2,
       .largest_solution_file = megabyte});
}

}  // namespace strider
