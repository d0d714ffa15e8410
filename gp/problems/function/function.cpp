#include <fmt/format.h>

#include "gp/core/text.hpp"
#include "gp/problems/function/formula.hpp"
#include "gp/problems/function/landscapes.hpp"
#include "gp/problems/function/system.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

constexpr Range<double> formula_bounds{-10, 10};

/// The one function that INPUT names or spells out.
struct Surface {
  Landscape landscape;
  std::size_t size = 0;
  std::vector<std::string> variables;  ///< a formula's

  /// Nothing if INPUT has not the form NAME or NAME:SIZE.
  static std::optional<Surface> standard(const Source& input) {
    const std::string_view text = input.text;
    const std::size_t colon = text.find(':');
    const std::string name = lower_case(text.substr(0, colon));
    const bool is_word =
        name.size() > 2 && std::ranges::all_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
    if (colon == std::string_view::npos && !is_word) return std::nullopt;
    const auto found = std::ranges::find(standard_landscapes(), name, &Landscape::name);
    if (found == standard_landscapes().end()) {
      std::vector<std::string> names;
      for (const Landscape& landscape : standard_landscapes()) names.push_back(landscape.name);
      input.fail(0, fmt::format("{} is not one of {}{}", in_quotes(name), join(names, ", "),
                                hint(name, names)));
    }
    if (colon == std::string_view::npos) return Surface{*found, 2};
    const Range<std::int64_t> sizes{name == "rosenbrock" ? 2 : 1, RealBox::most_dimensions};
    return Surface{*found, static_cast<std::size_t>(
                               read_integer(input, text.substr(colon + 1), sizes, "a size"))};
  }

  /// Rastrigin's function with its minimum at a random place.
  static Surface random_bowls(std::size_t size, Stream instance) {
    Surface surface = standard({"", fmt::format("rastrigin:{}", size)}).value();
    std::vector<double> centre(size);
    Rng rng(instance);
    for (double& value : centre) value = rng.uniform(-4, 4);
    const auto shifted = [centre](const auto& function) {
      return [centre, function](std::span<const double> x) {
        std::vector<double> offset(x.size());
        std::ranges::transform(x, centre, offset.begin(), std::minus());
        return function(offset);
      };
    };
    surface.landscape.value = shifted(surface.landscape.value);
    surface.landscape.gradient = shifted(surface.landscape.gradient);
    return surface;
  }

  static Surface of(const Source& input, Stream instance) {
    if (const auto size = random_size(input, {1, RealBox::most_dimensions}, "a size"))
      return random_bowls(*size, instance);
    if (auto surface = standard(input)) return *std::move(surface);
    const Formula formula = Formula::parse(input);
    return {{input.text, formula_bounds, std::bind_front(&Formula::value, formula),
             std::bind_front(&Formula::gradient, formula)},
            formula.variables.size(),
            formula.variables};
  }
};

/// Minimise a function of a real vector within a box.
class RealFunction : public RealBox {
 public:
  RealFunction(const Source& input, const Settings& settings)
      : RealFunction(Surface::of(input, settings.instance), settings) {}

  [[nodiscard]] Measure measure() const { return {function_of(surface_.variables)}; }
  [[nodiscard]] double lowest_cost() const { return lowest_; }

  [[nodiscard]] double cost(const Solution& x) const {
    const double value = surface_.landscape.value(x);
    return std::isfinite(value) ? value : no_cost;  // the function is undefined there
  }

  [[nodiscard]] Solution gradient(const Solution& x) const {
    return surface_.landscape.gradient(x);
  }

 private:
  RealFunction(const Surface& surface, const Settings& settings)
      : RealBox(std::vector(surface.size, settings.bounds(surface.landscape.bounds)), settings),
        surface_(surface) {
    const Range<double> usual = surface.landscape.bounds;
    const Range<double> box = settings.bounds(usual);
    const bool is_widened = box.low < usual.low || box.high > usual.high;
    if (!surface.variables.empty() || (is_widened && surface.landscape.name == "schwefel"))
      lowest_ = -no_cost;
  }

  Surface surface_;
  double lowest_ = 0;
};

/// The same with several objectives, constraints, or bounds for each variable.
class RealSystem : public RealBox {
 public:
  RealSystem(const System& system, const Settings& settings)
      : RealBox(system.bounds, settings), system_(system) {}

  [[nodiscard]] Measure measure() const { return system_.measure; }
  [[nodiscard]] Outcome cost(const Solution& x) const { return system_.outcome(x); }
  void cross(Solution& child, const Solution& other, Rng& rng) const { blend(child, other, rng); }

 private:
  System system_;
};

std::unique_ptr<AnyProblem> load_function(const RealBox::Settings& settings, const Source& input) {
  std::optional<System> system = System::standard(input);
  if (system && (settings.low || settings.high))
    input.fail(0, "its bounds are its own, so low and high cannot be set");
  if (!system && input.text.find_first_of(";<>=") != std::string::npos)
    system = System::parse(input, settings.bounds(formula_bounds));
  if (system) return std::make_unique<ProblemModel<RealSystem>>(*system, settings);
  return std::make_unique<ProblemModel<RealFunction>>(input, settings);
}

}  // namespace

ProblemEntry function_problem() {
  Abilities abilities = Abilities::of<RealFunction>();
  abilities.objectives = Measure::most_objectives;
  return {.name = "function",
          .summary = "the minimum of a function of real numbers, or the front of several",
          .input =
              "sphere, rosenbrock, rastrigin, ackley, griewank, schwefel, zdt1 to zdt4, zdt6 or "
              "dtlz1 to "
              "dtlz7 with a "
              "size, as in rastrigin:30; formulas, as in \"(1-x)^2 + 100*(y-x^2)^2\"; or random:N",
          .engine = "de",
          .default_seconds = 2,
          .largest_solution_file = megabyte,
          .abilities = abilities,
          .configure = [](Options& options) -> ProblemLoader {
            return std::bind_front(load_function, RealBox::Settings::read(options));
          }};
}

}  // namespace strider
