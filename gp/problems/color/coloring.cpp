#include "gp/problems/color/coloring.hpp"

#include <fmt/format.h>

#include <bit>

#include "gp/core/table_settings.hpp"
#include "gp/problems/color/state.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/tabu_defaults.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

Source open_graph(const std::string& argument) {
  return built_in_map(argument) ? Source{"INPUT", argument} : open_instance(argument);
}

LoadedGraph load(const Source& input, const Coloring::Settings& settings) {
  if (auto map = built_in_map(input.text)) return {std::move(*map)};
  if (const auto size = random_size(input, {1, 4000}, "a number of vertices"))
    return {Graph::random(static_cast<Vertex>(*size), settings.density, Rng(settings.instance))};
  LoadedGraph loaded =
      is_dimacs_graph(input) ? read_dimacs_graph(input) : read_edge_list(input, settings.header);
  if (loaded.graph.max_degree() > Graph::highest_degree) {
    input.fail(0, fmt::format("a vertex has {} neighbours, and the limit is {}",
                              loaded.graph.max_degree(), Graph::highest_degree));
  }
  return loaded;
}

}  // namespace

Coloring::Settings Coloring::Settings::read(Options& options) {
  return {options.optional_integer("colors", {1, Graph::highest_degree},
                                   "use this many, with the fewest conflicts; else the fewest"),
          options.choice("start", Start::dsatur, {"dsatur", "random"}, "the first colouring"),
          options.real("density", 0.5, {0, 1}, "the chance of each edge in random:N"),
          read_instance(options), TableSettings::read_header(options)};
}

Coloring::Coloring(const Source& input, const Settings& settings)
    : Coloring(load(input, settings), settings) {}

Coloring::Coloring(LoadedGraph loaded, const Settings& settings)
    : graph_(std::move(loaded.graph)),
      doubts_(std::move(loaded.doubts)),
      names_(std::move(loaded.names)),
      fixed_(settings.colors),
      start_(settings.start) {
  if (!seeks_fewest()) return;
  conflict_cost_ = 1 / static_cast<double>(std::bit_ceil(graph_.edge_count() + 1));
  lowest_cost_ = chromatic_bound(graph_);
}

Measure Coloring::measure() const {
  if (seeks_fewest()) return {.name = "colours", .rounded_up = true, .doubts = doubts_};
  return {.name = "conflicting edges", .all_or_nothing = true, .doubts = doubts_};
}

double Coloring::highest_cost() const {
  return seeks_fewest() ? 0 : static_cast<double>(graph_.edge_count());
}

void Coloring::suggest(Options& options) const {
  // A GA's founders are all coloured before the clock is looked at.
  const std::size_t work = 20 * graph_.size() + graph_.edge_count();
  options.suggest("population", std::to_string(std::clamp<std::size_t>(4'000'000 / work, 4, 100)));
  // Few colours make few evaluations a step; they are about a fifth of a random graph's degree.
  const std::int64_t colors = fixed_.value_or(2 + graph_.edge_count() * 2 / graph_.size() / 5);
  // With shorter searches, the pair draws together before it has found the best of a large graph.
  const std::int64_t vertices = graph_.size();
  const std::int64_t stall =
      std::max<std::int64_t>(2000, vertices * std::min<std::int64_t>(vertices, 1250) / 125);
  suggest_tabu(options,
               {.tenure = 0,
                .spread = 9,
                .tenure_per_cost = 0.6,
                .stall = 10'000'000,
                .round = std::min<std::int64_t>(40'000 * colors, 100'000'000)},
               {.population = 2,
                .survival = "children",
                .broods = 10,
                .stall = stall,
                .second_tenure = 3.5});
  if (!graph_.is_vast()) return;
  // There a cheap move at any conflict does more than the best move of many.
  options.suggest("engine", "anneal");
  if (options.is_given("temperature") || options.is_given("final_temperature")) return;
  options.suggest("anneal.temperature", fmt::to_string(0.45 * conflict_cost_));
  options.suggest("anneal.final_temperature", fmt::to_string(0.3 * conflict_cost_));
}

Partition Coloring::start_with(Hue colors, Rng& rng) const {
  if (start_ == Start::dsatur) return {color_greedily(graph_, colors, true, rng).colors, colors};
  Partition partition{std::vector<Hue>(graph_.size()), colors};
  for (Hue& color : partition.colors) color = rng.below(colors);
  return partition;
}

Coloring::Solution Coloring::random(Rng& rng) const {
  if (fixed_) return {start_with(*fixed_, rng)};
  return {color_greedily(graph_, Graph::highest_degree + 1, start_ == Start::dsatur, rng)};
}

Coloring::Solution Coloring::afresh(const Solution& best, Rng& rng) const {
  Solution fresh = may_descend(best) ? descended(best) : best;
  fresh.attempt = start_with(fresh.attempt.count, rng);
  if (seeks_fewest()) fresh.attempt.fill_empty_classes();
  return fresh;
}

double Coloring::cost(const Solution& solution) const {
  return cost_of(solution.attempt.count, graph_.conflicts(solution.attempt.colors));
}

bool Coloring::may_descend(const Solution& solution) const {
  return seeks_fewest() && solution.attempt.count > 1 &&
         !graph_.first_conflict(solution.attempt.colors);
}

Coloring::Solution Coloring::descended(const Solution& solution) const {
  return {without_smallest_class(graph_, solution.attempt), solution.attempt.colors};
}

void Coloring::mutate(Solution& solution, Rng& rng) const {
  if (may_descend(solution)) {
    solution = descended(solution);
    return;
  }
  Hue& color = rng.pick(solution.attempt.colors);
  color = rng.below(solution.attempt.count);
  if (seeks_fewest()) solution.attempt.fill_empty_classes();
}

/// The child attempts the level below the better of its parents' proper colourings.
void Coloring::cross(Solution& child, const Solution& other, Rng& rng) const {
  const auto level = [&](const Solution& parent) {
    return static_cast<Hue>(parent.attempt.count - (may_descend(parent) ? 1 : 0));
  };
  const Hue own = level(child);
  const Hue others = level(other);
  if (seeks_fewest()) child.proper = answer(own <= others ? child : other);
  child.attempt = cross_partitions(child.attempt, other.attempt, std::min(own, others), rng);
  if (seeks_fewest()) child.attempt.fill_empty_classes();
}

double Coloring::distance(const Solution& a, const Solution& b) {
  return partition_distance(a.attempt, b.attempt);
}

const std::vector<Hue>& Coloring::answer(const Solution& solution) const {
  const bool failed = seeks_fewest() && graph_.first_conflict(solution.attempt.colors);
  return failed ? solution.proper : solution.attempt.colors;
}

ProblemEntry color_problem() {
  return make_entry<Coloring>(
      {.name = "color",
       .summary = "colour a graph so that no neighbours match",
       .input = "a DIMACS graph, a list of edges, australia, usa, or random:N",
       .engine = "memetic",
       .largest_solution_file = 64 * megabyte,
       .open = open_graph});
}

}  // namespace strider
