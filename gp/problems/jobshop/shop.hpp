#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gp/core/random.hpp"
#include "gp/core/source.hpp"

namespace strider {

using Time = std::int32_t;

/// The start of each operation, by its number: job * machines + step.
using Timetable = std::vector<Time>;

/// Jobs that each visit every machine once, in an order of their own.
struct Shop {
  static constexpr std::int64_t most_jobs = 1000;
  static constexpr std::int64_t most_operations = 100'000;
  /// Of all operations together, so that the sum of two times fits in a Time.
  static constexpr Time longest = 1'000'000'000;

  struct Operation {
    std::int32_t machine = 0;
    Time duration = 0;
  };

  std::int32_t jobs = 0;
  std::int32_t machines = 0;
  std::vector<Operation> operations;
  std::vector<std::string> doubts;  ///< signs that the file may be cut short

  /// The standard layout or Taillard's. `pick` is the name of an instance or its number from 1,
  /// and may be empty if the file has only one.
  static Shop read(const Source& source, std::string_view pick);

  /// As Taillard made his: random routes, and times from 1 to 99.
  static Shop random(std::int32_t size, Rng rng);

  [[nodiscard]] std::int32_t size() const { return jobs * machines; }
  [[nodiscard]] Time makespan(const Timetable& starts) const;

  /// No schedule is shorter: the longest job, or one machine's work if it could be interrupted.
  [[nodiscard]] Time lower_bound() const;

  /// The operations by their start in a feasible schedule, so each comes after all that it awaits.
  [[nodiscard]] std::vector<std::int32_t> order_of(const Timetable& starts) const;

  /// Starts each operation in turn as early as its job and its machine allow. `order` must keep
  /// each job's steps in sequence.
  [[nodiscard]] Timetable schedule(std::span<const std::int32_t> order) const;
};

/// Start times, job by job, or the order of the jobs on each machine. An infeasible schedule is a
/// failed check, not an InputError.
Timetable read_schedule(const Source& source, const Shop& shop);

}  // namespace strider
