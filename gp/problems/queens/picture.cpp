#include "gp/picture/painter.hpp"
#include "gp/problems/queens/board.hpp"
#include "gp/problems/queens/queens.hpp"

namespace strider {
namespace {

Polygon crown(Point centre, double size, Color color) {
  Polygon shape{{{-0.26, 0.3},
                 {-0.36, -0.2},
                 {-0.16, 0.02},
                 {0, -0.32},
                 {0.16, 0.02},
                 {0.36, -0.2},
                 {0.26, 0.3}},
                color};
  for (Point& point : shape.points) point = {centre.x + size * point.x, centre.y + size * point.y};
  return shape;
}

}  // namespace

/// Attacked queens are red. A large board has dots for crowns, and only a sample of the safe ones.
std::string Queens::picture(const Solution& rows) {
  constexpr int pixels = 480;
  constexpr int most_crowns = 40;
  constexpr int most_dots = 2000;
  const auto n = static_cast<int>(rows.size());
  const double cell = static_cast<double>(pixels) / n;
  Scene scene{pixels, pixels, mix(colors::white, colors::faint, 0.4)};
  for (int square = 0; n <= most_crowns && square < n * n; ++square) {
    const int row = square / n;
    if ((row + square % n) % 2 == 1)
      scene.add(Box{
          {cell * (square % n), cell * row}, cell, cell, mix(colors::faint, colors::muted, 0.3)});
  }
  const Board board(rows, false);
  for (int column = 0, attacked_dots = 0; column < n; ++column) {
    const bool attacked = board.is_attacked({column, rows[column]});
    const Point centre{cell * (column + 0.5), cell * (rows[column] + 0.5)};
    const Color color = attacked ? colors::red : colors::ink;
    if (n <= most_crowns) {
      scene.add(crown(centre, cell, color));
    } else if (column % (n / most_dots + 1) == 0 || (attacked && ++attacked_dots <= most_dots)) {
      scene.add(Circle{centre, std::max(0.4 * cell, 1.5), color});
    }
  }
  return to_svg(scene);
}

}  // namespace strider
