#pragma once

#include <string>
#include <vector>

#include "gp/picture/scene.hpp"

namespace strider::regress {

/// Rows of one kind, as dots.
struct Cloud {
  std::string label;
  Color color;
  std::vector<double> x;
  std::vector<double> y;
};

struct Plot {
  std::string x_title;
  std::string y_title;
  std::vector<Cloud> clouds;
  std::vector<Point> curve;  ///< in the units of the data; if empty, the line y = x is drawn
};

/// Plots side by side, under the legend of the first.
Scene draw_plots(const std::vector<Plot>& plots);

}  // namespace strider::regress
