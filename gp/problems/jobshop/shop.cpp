#include "gp/problems/jobshop/shop.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

namespace strider {
namespace {

/// An operation, with the work that its job has before and after it.
struct Task {
  Time head;
  Time duration;
  Time tail;
};

/// Jackson's rule is exact for one machine that may be interrupted: it always works on the
/// available task with the longest tail.
Time preemptive_makespan(std::vector<Task> tasks) {
  std::ranges::sort(tasks, {}, &Task::head);
  std::priority_queue<std::pair<Time, Time>> available;  // tails, and the work that is left
  Time now = 0;
  Time makespan = 0;
  for (std::size_t next = 0; next < tasks.size() || !available.empty();) {
    if (available.empty()) now = std::max(now, tasks[next].head);
    for (; next < tasks.size() && tasks[next].head <= now; ++next)
      available.emplace(tasks[next].tail, tasks[next].duration);
    const auto [tail, left] = available.top();
    available.pop();
    const Time stint = next < tasks.size() ? std::min(left, tasks[next].head - now) : left;
    now += stint;
    if (stint < left) available.emplace(tail, left - stint);
    makespan = std::max(makespan, now + tail);
  }
  return makespan;
}

}  // namespace

Shop Shop::random(std::int32_t size, Rng rng) {
  Shop shop{size, size};
  std::vector<std::int32_t> route(size);
  std::iota(route.begin(), route.end(), 0);
  for (std::int32_t job = 0; job < size; ++job) {
    rng.shuffle(route);
    for (const std::int32_t machine : route)
      shop.operations.push_back({machine, 1 + rng.below(99), job});
  }
  return shop;
}

Time Shop::makespan(const Timetable& starts) const {
  Time end = 0;
  for (std::int32_t i = 0; i < size(); ++i) end = std::max(end, starts[i] + operations[i].duration);
  return end;
}

std::vector<std::int32_t> Shop::firsts() const {
  std::vector<std::int32_t> all(jobs + 1, size());
  for (std::int32_t i = size(); i-- > 0;) all[operations[i].job] = i;
  return all;
}

bool Shop::is_classic() const {
  std::vector<std::int32_t> visitors(machines, -1);
  return size() == jobs * machines && std::ranges::all_of(operations, [&](const Operation& one) {
           return std::exchange(visitors[one.machine], one.job) != one.job;
         });
}

std::vector<std::int32_t> Shop::order_of(const Timetable& starts) const {
  // One number sorts faster than three: the start, whether it takes time, and the operation.
  std::vector<std::uint64_t> keys(size());
  for (std::uint32_t i = 0; i < keys.size(); ++i)
    keys[i] = (2 * std::uint64_t(starts[i]) + (operations[i].duration > 0 ? 1 : 0)) << 32 | i;
  std::ranges::sort(keys);
  return {keys.begin(), keys.end()};
}

Timetable Shop::schedule(std::span<const std::int32_t> order) const {
  Timetable starts(size());
  std::vector<Time> job_free(jobs);
  std::vector<Time> machine_free(machines);
  for (const std::int32_t i : order) {
    const auto [machine, duration, job] = operations[i];
    starts[i] = std::max(job_free[job], machine_free[machine]);
    job_free[job] = machine_free[machine] = starts[i] + duration;
  }
  return starts;
}

Shop FlexibleShop::assigned(const Plan& plan) const {
  Shop shop = quickest;
  for (std::size_t i = 0; i < choices.size(); ++i)
    shop.operations[i] =
        *std::ranges::find(choices[i], plan[choices.size() + i], &Shop::Operation::machine);
  return shop;
}

Plan FlexibleShop::plan(const Shop& shop, std::span<const std::int32_t> order) const {
  Plan plan = shop.schedule(order);
  for (std::size_t i = 0; i < choices.size(); ++i) plan.push_back(shop.operations[i].machine);
  return plan;
}

Time FlexibleShop::lower_bound() const {
  std::vector<Time> heads(quickest.jobs);
  std::vector<Time> tails(quickest.jobs);
  for (const Shop::Operation& step : quickest.operations) tails[step.job] += step.duration;
  const Time work = std::reduce(tails.begin(), tails.end());
  Time bound =
      std::max(std::ranges::max(tails), (work + quickest.machines - 1) / quickest.machines);
  std::vector<std::vector<Task>> tasks(quickest.machines);
  for (std::size_t i = 0; const auto& [machine, duration, job] : quickest.operations) {
    tails[job] -= duration;
    if (!is_flexible() || choices[i++].size() == 1)
      tasks[machine].push_back({heads[job], duration, tails[job]});
    heads[job] += duration;
  }
  for (std::vector<Task>& own : tasks) bound = std::max(bound, preemptive_makespan(std::move(own)));
  return bound;
}

}  // namespace strider
