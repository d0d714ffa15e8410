#include "gp/engines/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gp/operators/survival.hpp"

namespace strider {

void Trace::say(std::string_view line) {
  if (!is_open()) return;
  write_(fmt::format("{}\n", line));
  if (++lines_ == most_lines)
    write_(fmt::format("(the trace ends after {} lines; the search goes on)\n", most_lines));
}

void Trace::show(std::string_view event, const AnySolution& solution, double cost) {
  constexpr std::size_t widest = 100;
  if (!is_open()) return;
  std::string text = solution.length() > 10 * widest ? "..." : problem_.presenter.print(solution);
  std::ranges::replace(text, '\n', ' ');
  if (text.ends_with(' ')) text.pop_back();
  if (text.size() > widest) text = text.substr(0, widest) + "...";
  const Measure measure = problem_.measure;
  // A score comes only from unseen cases.
  const std::string name = problem_.objective.noisy ? "fitness" : measure.name;
  say(fmt::format("{:<14} {} {:<8.6g} {}", event, name, measure.value(cost), text));
}

void Trace::show(std::uint64_t generation, std::span<const Individual> population) {
  constexpr std::size_t most_members = 8;
  if (population.empty() || !is_open()) return;
  std::string heading = fmt::format("generation {}", generation);
  for (const std::size_t i : best_indices(population, most_members))
    show(std::exchange(heading, ""), population[i].solution, population[i].cost);
}

}  // namespace strider
