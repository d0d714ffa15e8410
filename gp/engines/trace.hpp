#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "gp/evaluate/evaluator.hpp"

namespace strider {

/// Shows the beginning of a search step by step, for teaching. It changes no result.
class Trace {
 public:
  static constexpr int most_lines = 1000;

  /// `problem` must outlive the trace.
  Trace(const AnyProblem& problem, std::function<void(std::string_view)> write)
      : problem_(problem), write_(std::move(write)) {}

  /// False once the trace is full.
  [[nodiscard]] bool is_open() const { return lines_ < most_lines; }

  void say(std::string_view line);
  void show(std::string_view event, const AnySolution& solution, double cost);

  /// The best few members.
  void show(std::uint64_t generation, std::span<const Individual> population);

 private:
  const AnyProblem& problem_;
  std::function<void(std::string_view)> write_;
  int lines_ = 0;
};

}  // namespace strider
