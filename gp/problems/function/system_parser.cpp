// Typed formulas with several objectives, constraints and bounds.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "gp/core/text.hpp"
#include "gp/problems/function/formula.hpp"
#include "gp/problems/function/system.hpp"

namespace strider {
namespace {

constexpr std::string_view separators = ";<>=";

/// `lesser` must not exceed `greater`.
struct Inequality {
  Formula lesser;
  Formula greater;
  double tolerance = 0;
};

class SystemReader {
 public:
  explicit SystemReader(const Source& input) : input_(input) {
    constexpr int most_signs = 1000;
    if (std::ranges::count_if(input.text, [](char c) { return separators.contains(c); }) >
        most_signs)
      input.fail(
          0, fmt::format("more than the limit of {} semicolons and comparison signs", most_signs));
    // Read as one sum, it gives all the variables.
    Source sum{input.name, input.text.substr(0, input.text.find_last_not_of("; \t\r\n") + 1)};
    std::ranges::replace_if(sum.text, [](char c) { return separators.contains(c); }, '+');
    variables = Formula::parse(sum).variables;
    lows.resize(variables.size());
    highs.resize(variables.size());
    for (const std::string_view part : split(input.text, ";")) {
      if (part.find_first_not_of(" \t\r\n") != std::string_view::npos) read_part(part);
    }
  }

  std::vector<std::string> variables;
  std::vector<std::string> names;  ///< of the objectives
  std::vector<Formula> objectives;
  std::vector<Inequality> constraints;
  std::vector<std::optional<double>> lows;
  std::vector<std::optional<double>> highs;

 private:
  /// Blanks stand in for what comes before it, so that an error has the right place.
  [[nodiscard]] Formula formula_in(std::string_view part) const {
    std::string text = input_.text.substr(0, part.data() - input_.text.data());
    std::ranges::replace_if(text, [](char c) { return c != '\n'; }, ' ');
    return Formula::parse({input_.name, text.append(part)}, variables);
  }

  void read_part(std::string_view part) {
    std::size_t sign = part.find_first_of(separators);
    Formula left = formula_in(part.substr(0, sign));
    if (sign == std::string_view::npos) {
      names.push_back(fmt::format("{}", fmt::join(split(part, " \t\r\n"), " ")));
      objectives.push_back(std::move(left));
      return;
    }
    while (sign != std::string_view::npos) {
      const std::size_t begin = sign + (part.substr(sign + 1).starts_with('=') ? 2 : 1);
      const std::size_t end = part.find_first_of(separators, begin);
      Formula right = formula_in(part.substr(begin, end - begin));
      constexpr double nearly = 1e-4;  // as in the CEC benchmarks
      const double tolerance = part[sign] == '=' ? nearly : 0;
      if (part[sign] != '>') add({left, right, tolerance});
      if (part[sign] != '<') add({right, left, tolerance});
      left = std::move(right);
      sign = end;
    }
  }

  /// One between a lone variable and a number is a bound.
  void add(Inequality inequality) {
    const auto is_number = [](const Formula& side) {
      return std::ranges::all_of(side.steps,
                                 [](const Formula::Step& step) { return step.variable < 0; });
    };
    const auto lone = [](const Formula& side) {
      return side.steps.size() == 1 ? side.steps[0].variable : -1;
    };
    const auto& [lesser, greater, tolerance] = inequality;
    if (const int i = lone(lesser); i >= 0 && is_number(greater)) {
      highs[i] = std::min(greater.value({}) + tolerance, highs[i].value_or(no_cost));
    } else if (const int j = lone(greater); j >= 0 && is_number(lesser)) {
      lows[j] = std::max(lesser.value({}) - tolerance, lows[j].value_or(-no_cost));
    } else {
      constraints.push_back(std::move(inequality));
    }
  }

  const Source& input_;
};

}  // namespace

System System::parse(const Source& input, Range<double> usual) {
  SystemReader reader(input);
  if (reader.objectives.empty())
    input.fail(0, "there is nothing to minimise; each part is a constraint");
  if (reader.objectives.size() > Measure::most_objectives)
    input.fail(0, fmt::format("more than the limit of {} objectives", Measure::most_objectives));
  System system{.measure = {function_of(reader.variables)}};
  if (reader.names.size() > 1)
    system.measure = {.name = reader.names[0], .objectives = reader.names};
  for (std::size_t i = 0; const std::string& name : reader.variables) {
    const auto [low, high] = system.bounds.emplace_back(reader.lows[i].value_or(usual.low),
                                                        reader.highs[i].value_or(usual.high));
    const bool is_sound = -1e100 <= low && low < high && high <= 1e100;
    if (!is_sound) {
      input.fail(
          0, fmt::format("{0} would run from {1} to {2}; give it both bounds, as in 0 <= {0} <= 5",
                         name, low, high));
    }
    ++i;
  }
  system.outcome = [objectives = std::move(reader.objectives),
                    constraints = std::move(reader.constraints)](std::span<const double> x) {
    Outcome outcome{objectives[0].value(x)};
    for (const Formula& formula : std::span(objectives).subspan(1))
      outcome.objectives.push_back(formula.value(x));
    for (const auto& [lesser, greater, tolerance] : constraints)
      outcome.violation +=
          std::max(comparable(lesser.value(x) - greater.value(x)) - tolerance, 0.0);
    const auto is_finite = [](double cost) { return std::isfinite(cost); };
    if (!is_finite(outcome.cost) || !std::ranges::all_of(outcome.objectives, is_finite))
      outcome.cost = outcome.violation = no_cost;
    return outcome;
  };
  return system;
}

}  // namespace strider
