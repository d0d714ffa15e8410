#pragma once

#include "gp/core/facts.hpp"
#include "gp/core/options.hpp"
#include "gp/problems/jobshop/shop.hpp"
#include "gp/search/concepts.hpp"
#include "gp/search/presenter.hpp"

namespace strider {

/// Schedule the jobs of a shop so that the last one ends soonest.
class JobShop {
 public:
  /// Always feasible.
  using Solution = Plan;
  class State;

  struct Settings {
    std::string pick;
    FlexibleShop::Layout layout;
    Stream instance;

    static Settings read(Options& options);
  };

  JobShop(const Source& input, const Settings& settings);

  [[nodiscard]] Measure measure() const { return {.name = "makespan", .doubts = instance_.doubts}; }
  [[nodiscard]] double lowest_cost() const { return lower_bound_; }
  void suggest(Options& options) const;

  [[nodiscard]] Plan random(Rng& rng) const;
  [[nodiscard]] double cost(const Plan& plan) const {
    return instance_.is_flexible() ? instance_.assigned(plan).makespan(plan)
                                   : instance_.quickest.makespan(plan);
  }
  void mutate(Plan& plan, Rng& rng) const;
  void cross(Plan& child, const Plan& other, Rng& rng) const;

  /// How far each operation's place on its machine differs, in all. Another machine counts as a few
  /// places.
  [[nodiscard]] double distance(const Plan& a, const Plan& b) const;

  /// A line of start times for each job; in a flexible shop, each after its machine.
  [[nodiscard]] std::string print(const Plan& plan) const;
  [[nodiscard]] Datum datum(const Plan& plan) const;
  /// The machines of a flexible shop.
  [[nodiscard]] Remarks remarks(const Plan& plan) const;
  [[nodiscard]] Plan parse(const Source& source) const { return read_schedule(source, instance_); }
  [[nodiscard]] std::string picture(const Plan& starts) const;
  /// The operations that the picture has.
  [[nodiscard]] PartList parts(const Plan& starts) const;

 private:
  FlexibleShop instance_;
  Time lower_bound_;
};

}  // namespace strider
