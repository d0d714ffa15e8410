#pragma once

#include "gp/core/options.hpp"
#include "gp/problems/tsp/cities.hpp"

namespace strider::tsp {

/// Whether a tour comes back, and where it begins and ends.
struct Route {
  struct Settings {
    bool is_open;
    std::string first;
    std::string last;

    static Settings read(Options& options);
  };

  /// A stop that the instance lacks is an InputError.
  static Route of(const Settings& settings, const Cities& cities);

  bool is_open = false;
  City first = no_city;
  City last = no_city;
};

}  // namespace strider::tsp
