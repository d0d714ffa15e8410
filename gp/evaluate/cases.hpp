#pragma once

#include "gp/core/options.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

/// The cases on which a batch is compared. To an exact problem only `wants_errors` matters.
struct Cases {
  Purpose purpose = Purpose::training;
  std::uint64_t first = 0;
  int count = 1;
  /// Racing: after 1, 2, 4... cases only this share of the field goes on. 1 tests everyone fully.
  double survivors = 1;
  double effort = 1;   ///< see Trial
  double caution = 1;  ///< the weight of penalties
  bool wants_errors = false;
};

/// The options with which an engine picks its training cases.
struct CaseSettings {
  Cases cases;
  bool fresh = false;  ///< new ones in each round

  /// Declares nothing for an exact problem.
  static CaseSettings read(Options& options, const Abilities& abilities) {
    if (!abilities.noisy) return {};
    const int count = options.integer("cases", 4, {1, 4096},
                                      "training cases (a walker's starts) for each solution");
    const bool fresh = options.flag("fresh_cases", true, "new training cases in each generation");
    const double survivors = options.real(
        "survivors", 0.3, {0.01, 1}, "share that goes on after 1, 2, 4... cases; 1 is no racing");
    return {{.count = count, .survivors = survivors}, fresh};
  }

  [[nodiscard]] Cases in_round(std::uint64_t round) const {
    Cases now = cases;
    now.first = fresh ? round * cases.count : 0;
    return now;
  }
};

}  // namespace strider
