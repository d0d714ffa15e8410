#include "gp/problems/jobshop/jobshop.hpp"

#include <fmt/format.h>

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

FlexibleShop load(const Source& input, const JobShop::Settings& settings) {
  if (const auto size = random_size(input, {1, 300}, "a number of jobs and machines"))
    return {Shop::random(static_cast<std::int32_t>(*size), Rng(settings.instance))};
  return FlexibleShop::read(input, settings.pick, settings.layout);
}

/// A number for each operation, in a list for each job.
std::vector<std::vector<std::int64_t>> by_job(const Shop& shop, auto number_of) {
  std::vector<std::vector<std::int64_t>> jobs(shop.jobs);
  for (std::int32_t i = 0; i < shop.size(); ++i)
    jobs[shop.operations[i].job].push_back(number_of(i));
  return jobs;
}

/// Each operation's place on its machine.
std::vector<std::int32_t> places_of(const Shop& shop, const Timetable& starts) {
  std::vector<std::int32_t> places(shop.size());
  std::vector<std::int32_t> served(shop.machines);
  for (const std::int32_t i : shop.order_of(starts))
    places[i] = served[shop.operations[i].machine]++;
  return places;
}

}  // namespace

JobShop::Settings JobShop::Settings::read(Options& options) {
  return {
      options.text("pick", "", "which instance of a file of several: a name, or a number from 1"),
      options.choice("layout", FlexibleShop::Layout::automatic,
                     {"auto", "standard", "taillard", "flexible"}, "of the file"),
      read_instance(options)};
}

JobShop::JobShop(const Source& input, const Settings& settings)
    : instance_(load(input, settings)), lower_bound_(instance_.lower_bound()) {}

void JobShop::suggest(Options& options) const {
  const Shop& shop = instance_.quickest;
  // Other engines work out each move's cost in full, in linear time.
  options.suggest("round", std::to_string(1 + 1'000'000 / shop.size()));
  options.suggest("population", std::to_string(std::clamp(400'000 / shop.size(), 4, 100)));
  suggest_tabu(options,
               {.tenure = 4, .spread = 6, .stall = 1'000'000, .round = 2'000'000 / shop.jobs},
               {.population = shop.size() > 5000 ? 2 : 8, .broods = 10, .stall = 2000});
}

/// First come, first served, but each job is held up at random before each step. Of several
/// machines it takes the one that has the least work, counting its own several times.
Plan JobShop::random(Rng& rng) const {
  Shop shop = instance_.quickest;
  const std::vector<std::int32_t> firsts = shop.firsts();
  // Wild starts make a varied population, but a large shop has no time to mend them.
  const double wildness = std::min(4.0, 1600.0 / shop.size());
  const double spread = wildness * lower_bound_ / shop.machines;
  const auto hold_up = [&] { return spread * rng.uniform(); };
  std::priority_queue<std::pair<double, std::int32_t>> waiting;  // by minus the time of arrival
  for (std::int32_t job = 0; job < shop.jobs; ++job) waiting.emplace(-hold_up(), firsts[job]);
  std::vector<std::int32_t> order;
  std::vector<double> machine_free(shop.machines);
  std::vector<double> loads(shop.machines);
  while (!waiting.empty()) {
    const auto [earliness, i] = waiting.top();
    waiting.pop();
    order.push_back(i);
    Shop::Operation& operation = shop.operations[i];
    if (instance_.is_flexible()) {
      operation = std::ranges::min(instance_.choices[i], {}, [&](const Shop::Operation& choice) {
        return loads[choice.machine] + 8.0 * choice.duration;
      });
      loads[operation.machine] += operation.duration;
    }
    double& end = machine_free[operation.machine];
    end = std::max(end, -earliness) + operation.duration;
    if (i + 1 < firsts[operation.job + 1]) waiting.emplace(-end - hold_up(), i + 1);
  }
  return instance_.plan(shop, order);
}

/// An operation goes to a random place between its job's last and next step, on any of its
/// machines.
void JobShop::mutate(Plan& plan, Rng& rng) const {
  Shop shop = instance_.assigned(plan);
  std::vector<std::int32_t> order = shop.order_of(plan);
  const auto place = order.begin() + rng.below(shop.size());
  const std::int32_t moved = *place;
  const auto is_sibling = [&](std::int32_t i) {
    return shop.operations[i].job == shop.operations[moved].job;
  };
  const auto gap = order.erase(place);
  const auto low = std::find_if(std::reverse_iterator(gap), order.rend(), is_sibling).base();
  const auto high = std::find_if(gap, order.end(), is_sibling);
  order.insert(low + rng.below(high - low + 1), moved);
  if (instance_.is_flexible() && rng.chance(0.5))
    shop.operations[moved] = rng.pick(instance_.choices[moved]);
  plan = instance_.plan(shop, order);
}

/// The operations are ordered by a weighted mean of their starts in the parents. That keeps every
/// order on which the parents agree, and so those within jobs. Each takes either parent's machine.
void JobShop::cross(Plan& child, const Plan& other, Rng& rng) const {
  const std::size_t size = instance_.quickest.size();
  const std::int64_t weight = 30 + rng.below(41);  // of 100
  for (std::size_t i = 0; i < size; ++i)
    child[i] = static_cast<Time>(((100 - weight) * child[i] + weight * other[i]) / 100);
  for (std::size_t i = size; i < child.size(); ++i)
    child[i] = rng.below(100) < weight ? other[i] : child[i];
  child = instance_.plan(instance_.assigned(child), instance_.quickest.order_of(child));
}

double JobShop::distance(const Plan& a, const Plan& b) const {
  constexpr int other_machine = 4;
  const std::vector<std::int32_t> first = places_of(instance_.assigned(a), a);
  const std::vector<std::int32_t> second = places_of(instance_.assigned(b), b);
  double total = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    const bool has_moved = instance_.is_flexible() && a[first.size() + i] != b[first.size() + i];
    total += has_moved ? other_machine : std::abs(first[i] - second[i]);
  }
  return total;
}

std::string JobShop::print(const Plan& plan) const {
  const Shop shop = instance_.assigned(plan);
  std::string text;
  for (std::int32_t i = 0; const auto& [machine, duration, job] : shop.operations) {
    if (instance_.is_flexible()) text += fmt::format("{} ", instance_.first_machine + machine);
    text += std::to_string(plan[i++]);
    text += i < shop.size() && shop.operations[i].job == job ? ' ' : '\n';
  }
  return text;
}

Datum JobShop::datum(const Plan& plan) const {
  return by_job(instance_.quickest, [&](std::int32_t i) { return plan[i]; });
}

Remarks JobShop::remarks(const Plan& plan) const {
  if (!instance_.is_flexible()) return {};
  const auto machine = [&](std::int32_t i) {
    return instance_.first_machine + plan[instance_.choices.size() + i];
  };
  return {.facts = {{"machines", by_job(instance_.quickest, machine)}}};
}

ProblemEntry jobshop_problem() {
  return make_entry<JobShop>(
      {.name = "jobshop",
       .summary = "schedule jobs on machines so that all end soonest",
       .input = "a file in the standard, Taillard's or the flexible layout, or random:N",
       .engine = "memetic",
       .largest_solution_file = 4 * megabyte,
       .open = open_shop});
}

}  // namespace strider
