#pragma once

#include <limits>
#include <span>
#include <string>
#include <vector>

#include "gp/picture/scene.hpp"

namespace strider {

/// The range of one axis of a chart.
struct Axis {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  bool logarithmic = false;  ///< then all values must be positive

  /// Widens it to hold those of the values that are finite.
  void cover(std::span<const double> values);

  /// Leaves a little room at each end. Call it last.
  void pad();

  /// From 0 to 1 along it. What lies far outside stays just beyond the end.
  [[nodiscard]] double share(double value) const;

  /// Three to seven round values.
  [[nodiscard]] std::vector<double> ticks() const;
};

/// Two axes in a rectangle of a picture, with their numbers and titles.
class Axes {
 public:
  struct Style {
    double em = 13;  ///< the size of lettering, px
    Color lettering = colors::muted;
    Color grid = colors::faint;
  };

  /// Draws them.
  Axes(Scene& scene, Clip area, const Axis& x, const Axis& y, const std::string& x_title,
       const std::string& y_title, const Style& style);

  [[nodiscard]] Point operator()(double x, double y) const;

 private:
  Clip plot_;
  Axis x_;
  Axis y_;
};

}  // namespace strider
