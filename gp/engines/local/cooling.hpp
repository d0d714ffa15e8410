#pragma once

#include <cstdint>

namespace strider {

enum class Schedule : std::uint8_t { geometric, linear, logarithmic, adaptive };

/// The temperatures of one annealing run, stage by stage.
struct Cooling {
  Schedule schedule = Schedule::geometric;
  double first = 1;
  double last = 1;    ///< where a linear schedule ends
  double factor = 1;  ///< from one geometric stage to the next
  std::uint64_t stages = 2;

  std::uint64_t stage = 0;
  double temperature = first;

  /// Goes to the next stage, after one that accepted this share of its moves. Returns false if
  /// that was the last.
  bool advance(double accepted);

  void serialize(auto& archive) {
    archive(schedule, first, last, factor, stages, stage, temperature);
  }
};

}  // namespace strider
