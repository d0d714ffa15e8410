#pragma once

#include <cmath>

namespace strider {

/// A point or a direction in the world, in m; y is up.
struct Vector2 {
  double x = 0;
  double y = 0;

  bool operator==(const Vector2&) const = default;
  Vector2 operator+(Vector2 other) const { return {x + other.x, y + other.y}; }
  Vector2 operator-(Vector2 other) const { return {x - other.x, y - other.y}; }
  Vector2 operator*(double factor) const { return {factor * x, factor * y}; }
  [[nodiscard]] double length() const { return std::hypot(x, y); }
  void serialize(auto& archive) { archive(x, y); }
};

}  // namespace strider
