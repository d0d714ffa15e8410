#include "gp/problems/jobshop/jobshop.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <queue>

#include "gp/problems/jobshop/state.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/tabu_defaults.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

Source open_shop(const std::string& argument) {
  return open_instance_within(argument, 16 * megabyte);
}

Shop load(const Source& input, const JobShop::Settings& settings) {
  if (const auto size = random_size(input, {1, 300}, "a number of jobs and machines"))
    return Shop::random(static_cast<std::int32_t>(*size), Rng(settings.instance));
  return Shop::read(input, settings.pick);
}

/// Each operation's place on its machine.
std::vector<std::int32_t> places_of(const Shop& shop, const Timetable& starts) {
  std::vector<std::int32_t> places(starts.size());
  std::vector<std::int32_t> served(shop.machines);
  for (const std::int32_t i : shop.order_of(starts))
    places[i] = served[shop.operations[i].machine]++;
  return places;
}

}  // namespace

JobShop::Settings JobShop::Settings::read(Options& options) {
  return {
      options.text("pick", "", "which instance of a file of several: a name, or a number from 1"),
      read_instance(options)};
}

JobShop::JobShop(const Source& input, const Settings& settings)
    : shop_(load(input, settings)), lower_bound_(shop_.lower_bound()) {}

void JobShop::suggest(Options& options) const {
  // Other engines work out each move's cost in full, in linear time.
  options.suggest("round", std::to_string(1 + 1'000'000 / shop_.size()));
  options.suggest("population", std::to_string(std::clamp(400'000 / shop_.size(), 4, 100)));
  suggest_tabu(options,
               {.tenure = 4, .spread = 6, .stall = 1'000'000, .round = 2'000'000 / shop_.jobs},
               {.population = shop_.size() > 5000 ? 2 : 8, .broods = 10, .stall = 2000});
}

/// First come, first served, but each job is held up at random before each step.
Timetable JobShop::random(Rng& rng) const {
  // Wild starts make a varied population, but a large shop has no time to mend them.
  const double wildness = std::min(4.0, 1600.0 / shop_.size());
  const double spread = wildness * lower_bound_ / shop_.machines;
  const auto hold_up = [&] { return spread * rng.uniform(); };
  std::priority_queue<std::pair<double, std::int32_t>> waiting;  // by minus the time of arrival
  for (std::int32_t job = 0; job < shop_.jobs; ++job)
    waiting.emplace(-hold_up(), job * shop_.machines);
  std::vector<std::int32_t> order;
  std::vector<double> machine_free(shop_.machines);
  while (!waiting.empty()) {
    const auto [earliness, i] = waiting.top();
    waiting.pop();
    order.push_back(i);
    double& end = machine_free[shop_.operations[i].machine];
    end = std::max(end, -earliness) + shop_.operations[i].duration;
    if ((i + 1) % shop_.machines != 0) waiting.emplace(-end - hold_up(), i + 1);
  }
  return shop_.schedule(order);
}

/// An operation goes to a random place between its job's last and next step.
void JobShop::mutate(Timetable& starts, Rng& rng) const {
  std::vector<std::int32_t> order = shop_.order_of(starts);
  const auto place = order.begin() + rng.below(shop_.size());
  const std::int32_t moved = *place;
  const auto is_sibling = [&](std::int32_t i) {
    return i / shop_.machines == moved / shop_.machines;
  };
  const auto gap = order.erase(place);
  const auto low = std::find_if(std::reverse_iterator(gap), order.rend(), is_sibling).base();
  const auto high = std::find_if(gap, order.end(), is_sibling);
  order.insert(low + rng.below(high - low + 1), moved);
  starts = shop_.schedule(order);
}

/// The operations are ordered by a weighted mean of their starts in the parents. That keeps every
/// order on which the parents agree, and so those within jobs.
void JobShop::cross(Timetable& child, const Timetable& other, Rng& rng) const {
  const std::int64_t weight = 30 + rng.below(41);  // of 100
  for (std::size_t i = 0; i < child.size(); ++i)
    child[i] = static_cast<Time>(((100 - weight) * child[i] + weight * other[i]) / 100);
  child = shop_.schedule(shop_.order_of(child));
}

double JobShop::distance(const Timetable& a, const Timetable& b) const {
  const std::vector<std::int32_t> first = places_of(shop_, a);
  const std::vector<std::int32_t> second = places_of(shop_, b);
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0, std::plus(),
                            [](std::int32_t x, std::int32_t y) { return std::abs(x - y); });
}

std::string JobShop::print(const Timetable& starts) const {
  std::string text;
  for (auto job = starts.begin(); job != starts.end(); job += shop_.machines)
    text += fmt::format("{}\n", fmt::join(job, job + shop_.machines, " "));
  return text;
}

Datum JobShop::datum(const Timetable& starts) const {
  std::vector<std::vector<std::int64_t>> jobs;
  for (auto job = starts.begin(); job != starts.end(); job += shop_.machines)
    jobs.emplace_back(job, job + shop_.machines);
  return jobs;
}

ProblemEntry jobshop_problem() {
  return make_entry<JobShop>({.name = "jobshop",
                              .summary = "schedule jobs on machines so that all end soonest",
                              .input = "a file in the standard layout or Taillard's, or random:N",
                              .engine = "memetic",
                              .largest_solution_file = 4 * megabyte,
                              .open = open_shop});
}

}  // namespace strider
