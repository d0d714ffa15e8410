#pragma once

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "gp/picture/color.hpp"

namespace strider {

/// In pixels from the top left corner; y is down.
struct Point {
  double x = 0;
  double y = 0;
};

/// A stroke through its points, with round ends and joins.
struct Line {
  std::vector<Point> points;
  Color color;
  double width = 1;
};

struct Polygon {
  std::vector<Point> points;
  Color color;
};

struct Box {
  Point corner;  ///< the top left one
  double width = 0;
  double height = 0;
  Color color;
  double rounding = 0;  ///< the radius of the corners
};

struct Circle {
  Point center;
  double radius = 0;
  Color color;
};

enum class Align : std::uint8_t { left, center, right };

/// One line in the system's sans-serif font. `at.y` is the middle of its capital letters.
struct Text {
  Point at;
  std::string text;
  double size = 14;
  Color color = colors::ink;
  Align align = Align::left;
  bool bold = false;

  /// The left end of its baseline, given its width.
  [[nodiscard]] Point start(double width) const {
    constexpr double capital_height = 0.73;  // of the font's size
    return {at.x - width * static_cast<int>(align) / 2, at.y + capital_height * size / 2};
  }
};

/// Confines the shapes that follow to a rectangle, until the next Clip.
struct Clip {
  Point corner;
  double width = 0;
  double height = 0;

  [[nodiscard]] double right() const { return corner.x + width; }
  [[nodiscard]] double bottom() const { return corner.y + height; }

  /// Without a margin all round.
  [[nodiscard]] Clip inset(double margin) const {
    return {{corner.x + margin, corner.y + margin},
            std::max(width - 2 * margin, 1.0),
            std::max(height - 2 * margin, 1.0)};
  }

  /// Cuts a strip off one side, and returns it.
  Clip take_top(double strip) {
    const Clip taken{corner, width, strip};
    corner.y += strip;
    height -= strip;
    return taken;
  }
  Clip take_bottom(double strip) {
    height -= strip;
    return {{corner.x, bottom()}, width, strip};
  }
  Clip take_right(double strip) {
    width -= strip;
    return {{right(), corner.y}, strip, height};
  }
};

using Shape = std::variant<Line, Polygon, Box, Circle, Text, Clip>;

/// A picture as plain shapes, from back to front. All but lines are filled and have no outline.
struct Scene {
  int width = 0;
  int height = 0;
  Color background = colors::white;
  std::vector<Shape> shapes;

  void add(auto shape) { shapes.emplace_back(std::move(shape)); }

  [[nodiscard]] Clip area() const { return {{}, 1.0 * width, 1.0 * height}; }

  /// Paints an area in one colour, and confines the shapes that follow to it.
  void fill(const Clip& part, Color color) {
    add(part);
    add(Box{part.corner, part.width, part.height, color});
  }
};

}  // namespace strider
