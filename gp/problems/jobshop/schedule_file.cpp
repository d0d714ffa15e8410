#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "gp/problems/crossover.hpp"
#include "gp/problems/jobshop/shop.hpp"
#include "gp/problems/reading.hpp"

namespace strider {
namespace {

/// The first rule that a schedule breaks.
std::optional<std::string> fault_of(const Shop& shop, const Timetable& starts,
                                    std::int32_t first_machine) {
  const std::vector<std::int32_t> firsts = shop.firsts();
  const auto step_of = [&](std::int32_t i) { return i - firsts[shop.operations[i].job]; };
  const auto name = [&](std::int32_t i) {
    return fmt::format("step {} of job {}", step_of(i), shop.operations[i].job);
  };
  const auto end = [&](std::int32_t i) { return starts[i] + shop.operations[i].duration; };
  std::vector<std::int32_t> last_on(shop.machines, -1);
  for (const std::int32_t i : shop.order_of(starts)) {
    const std::int32_t machine = shop.operations[i].machine;
    if (step_of(i) > 0 && starts[i] < end(i - 1)) {
      return fmt::format("{} starts at {}, and the step before it ends at {}", name(i), starts[i],
                         end(i - 1));
    }
    if (const std::int32_t last = last_on[machine]; last >= 0 && starts[i] < end(last)) {
      return fmt::format("{} starts at {}, and {} has machine {} until {}", name(i), starts[i],
                         name(last), first_machine + machine, end(last));
    }
    last_on[machine] = i;
  }
  return std::nullopt;
}

/// Whether the numbers list all jobs for each machine. If so, they now count from 0.
bool as_machine_orders(const Shop& shop, std::vector<std::int32_t>& numbers) {
  const auto [first, last] = std::ranges::minmax(numbers);
  if (first > 1 || last - first != shop.jobs - 1) return false;
  for (std::int32_t& number : numbers) number -= first;
  for (std::int32_t machine = 0; machine < shop.machines; ++machine) {
    if (!is_permutation(std::span(numbers).subspan(machine * shop.jobs, shop.jobs))) return false;
  }
  return true;
}

/// An order of the operations that keeps those of the machines; shorter if they deadlock.
std::vector<std::int32_t> merge(const Shop& shop, std::span<const std::int32_t> machine_orders) {
  std::vector<std::int32_t> order;
  std::vector<std::int32_t> steps(shop.jobs);
  std::vector<std::int32_t> served(shop.machines);
  for (std::size_t before = 1; std::exchange(before, order.size()) != order.size();) {
    for (std::int32_t job = 0; job < shop.jobs; ++job) {
      for (std::int32_t& step = steps[job]; step < shop.machines; ++step) {
        const std::int32_t machine = shop.operations[job * shop.machines + step].machine;
        if (machine_orders[machine * shop.jobs + served[machine]] != job) break;
        ++served[machine];
        order.push_back(job * shop.machines + step);
      }
    }
  }
  return order;
}

/// A machine and a start for each operation.
Plan read_pairs(const Source& source, const FlexibleShop& instance) {
  const std::size_t size = instance.choices.size();
  const auto numbers =
      read_integers(source, 2 * size, {0, Shop::longest}, "a machine or a start time");
  Plan plan(2 * size);
  for (std::size_t i = 0; i < size; ++i) {
    plan[i] = numbers[2 * i + 1];
    plan[size + i] = numbers[2 * i] - instance.first_machine;
    if (!std::ranges::contains(instance.choices[i], plan[size + i], &Shop::Operation::machine))
      source.fail(items_of(source)[2 * i], "this operation cannot run on that machine");
  }
  return plan;
}

}  // namespace

Plan read_schedule(const Source& source, const FlexibleShop& instance) {
  Plan numbers = instance.is_flexible() ? read_pairs(source, instance)
                                        : read_integers(source, instance.quickest.size(),
                                                        {0, Shop::longest}, "a start time");
  const Shop shop = instance.assigned(numbers);
  std::optional<std::string> fault = fault_of(shop, numbers, instance.first_machine);
  if (!fault) return numbers;
  if (!instance.is_flexible() && shop.is_classic() && as_machine_orders(shop, numbers)) {
    const std::vector<std::int32_t> order = merge(shop, numbers);
    if (std::ssize(order) == shop.size()) return shop.schedule(order);
    fault = "the machines' orders make jobs wait for each other in a circle";
  }
  throw std::runtime_error(fmt::format("{}: the schedule is infeasible: {}", source.name, *fault));
}

}  // namespace strider
