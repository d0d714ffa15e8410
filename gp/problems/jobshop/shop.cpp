#include "gp/problems/jobshop/shop.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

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
      shop.operations.push_back({machine, 1 + rng.below(99)});
  }
  return shop;
}

Time Shop::makespan(const Timetable& starts) const {
  Time end = 0;
  for (std::int32_t i = 0; i < size(); ++i) end = std::max(end, starts[i] + operations[i].duration);
  return end;
}

Time Shop::lower_bound() const {
  std::vector<std::vector<Task>> tasks(machines);
  for (std::int32_t job = 0; job < jobs; ++job) {
    const auto steps = std::span(operations).subspan(job * machines, machines);
    Time head = 0;
    Time tail = 0;
    for (const Operation& step : steps) tail += step.duration;
    for (const auto& [machine, duration] : steps) {
      tasks[machine].push_back({head, duration, tail -= duration});
      head += duration;
    }
  }
  Time bound = 0;
  for (std::vector<Task>& own : tasks) bound = std::max(bound, preemptive_makespan(std::move(own)));
  return bound;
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
    const auto [machine, duration] = operations[i];
    starts[i] = std::max(job_free[i / machines], machine_free[machine]);
    job_free[i / machines] = machine_free[machine] = starts[i] + duration;
  }
  return starts;
}

}  // namespace strider
