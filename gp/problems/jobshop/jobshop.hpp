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
  using Solution = Timetable;
  class State;

  struct Settings {
    std::string pick;
    Stream instance;

    static Settings read(Options& options);
  };

  JobShop(const Source& input, const Settings& settings);

  [[nodiscard]] Measure measure() const { return {.name = "makespan", .doubts = shop_.doubts}; }
  [[nodiscard]] double lowest_cost() const { return lower_bound_; }
  void suggest(Options& options) const;

  [[nodiscard]] Timetable random(Rng& rng) const;
  [[nodiscard]] double cost(const Timetable& starts) const { return shop_.makespan(starts); }
  void mutate(Timetable& starts, Rng& rng) const;
  void cross(Timetable& child, const Timetable& other, Rng& rng) const;

  /// How far each operation's place on its machine differs, in all.
  [[nodiscard]] double distance(const Timetable& a, const Timetable& b) const;

  /// A line of start times for each job.
  [[nodiscard]] std::string print(const Timetable& starts) const;
  [[nodiscard]] Datum datum(const Timetable& starts) const;
  [[nodiscard]] Timetable parse(const Source& source) const { return read_schedule(source, shop_); }
  [[nodiscard]] std::string picture(const Timetable& starts) const;
  /// The operations that the picture has.
  [[nodiscard]] PartList parts(const Timetable& starts) const;

 private:
  Shop shop_;
  Time lower_bound_;
};

}  // namespace strider
