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

/// The start of each operation, job after job.
using Timetable = std::vector<Time>;

/// Jobs, each a sequence of operations on given machines.
struct Shop {
  static constexpr std::int64_t most_jobs = 1000;
  static constexpr std::int64_t most_operations = 100'000;
  /// Of all operations together, so that the sum of two times fits in a Time.
  static constexpr Time longest = 1'000'000'000;

  struct Operation {
    std::int32_t machine = 0;
    Time duration = 0;
    std::int32_t job = 0;
  };

  std::int32_t jobs = 0;
  std::int32_t machines = 0;
  std::vector<Operation> operations;

  /// As Taillard made his: random routes, and times from 1 to 99.
  static Shop random(std::int32_t size, Rng rng);

  [[nodiscard]] std::int32_t size() const { return static_cast<std::int32_t>(operations.size()); }
  /// The first operation of each job, and then size().
  [[nodiscard]] std::vector<std::int32_t> firsts() const;
  /// Whether each job visits every machine once.
  [[nodiscard]] bool is_classic() const;
  [[nodiscard]] Time makespan(const Timetable& starts) const;

  /// The operations by their start in a feasible schedule, so each comes after all that it awaits.
  [[nodiscard]] std::vector<std::int32_t> order_of(const Timetable& starts) const;

  /// Starts each operation in turn as early as its job and its machine allow. `order` must keep
  /// each job's steps in sequence.
  [[nodiscard]] Timetable schedule(std::span<const std::int32_t> order) const;
};

/// A Timetable, and after it, for a flexible shop, the machine of each operation.
using Plan = std::vector<std::int32_t>;

/// A shop in which operations may have a choice of machines.
struct FlexibleShop {
  enum class Layout : std::uint8_t { automatic, standard, taillard, flexible };

  Shop quickest;  ///< with each operation on its quickest machine
  std::vector<std::vector<Shop::Operation>> choices;  ///< by operation; empty if none has any
  std::int32_t first_machine = 0;                     ///< its number in a flexible file
  std::vector<std::string> doubts;                    ///< signs that the file may be cut short

  /// `pick` is the name of an instance or its number from 1, and may be empty if the file has only
  /// one.
  static FlexibleShop read(const Source& source, std::string_view pick, Layout layout);

  [[nodiscard]] bool is_flexible() const { return !choices.empty(); }

  /// With the machines of a plan.
  [[nodiscard]] Shop assigned(const Plan& plan) const;
  /// The reverse: that shop's Shop::schedule(), with its machines.
  [[nodiscard]] Plan plan(const Shop& shop, std::span<const std::int32_t> order) const;

  /// No schedule is shorter: the longest job, all work shared evenly, or the work that only one
  /// machine can do if it could be interrupted.
  [[nodiscard]] Time lower_bound() const;
};

/// Start times, job by job, each after its machine in a flexible shop; or, in a classic one, the
/// order of the jobs on each machine. An infeasible schedule is a failed check, not an InputError.
Plan read_schedule(const Source& source, const FlexibleShop& instance);

}  // namespace strider
