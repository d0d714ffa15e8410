#pragma once

#include <string>
#include <vector>

#include "gp/problems/circuit/truth_table.hpp"
#include "gp/problems/tree_problem.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

/// Find a tree of gates that computes a Boolean function. The value is the cases that it gets
/// right.
class CircuitProblem : public TreeProblem {
 public:
  struct Settings {
    std::vector<Gate> gates;
    BreederSettings breeding;
    std::optional<double> drift;

    /// `gates` is the default of that option.
    static Settings read(Options& options, std::string_view gates);
  };

  /// Input i is bit i of the function's argument. A hard function is sought by drift among
  /// circuits that are equally right.
  CircuitProblem(const std::vector<std::string>& inputs,
                 const std::function<bool(std::uint32_t)>& function, bool is_hard,
                 const Settings& settings);

  [[nodiscard]] static Measure measure() { return {.name = "cases right", .maximised = true}; }
  [[nodiscard]] double lowest_cost() const { return -static_cast<double>(table_.cases()); }
  void suggest(Options& options) const;

  void mutate(Forest& circuit, Rng& rng) const;

  [[nodiscard]] double cost(const Forest& circuit) const {
    return -static_cast<double>(table_.matches(circuit[0]));
  }

  [[nodiscard]] std::vector<double> errors(const Forest& circuit) const {
    return table_.errors(circuit[0]);
  }
  void parameters() = delete;  // gates have no constants

  /// Removes the gates that do not help, unless that would take long.
  void finish(Forest& circuit) const;

 private:
  TruthTable table_;
  bool is_hard_;
  double drift_;
};

}  // namespace strider
