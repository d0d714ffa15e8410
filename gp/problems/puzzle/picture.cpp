#include <fmt/format.h>

#include "gp/picture/painter.hpp"
#include "gp/problems/puzzle/puzzle.hpp"

namespace strider {

/// The position before the moves and after them. Tiles that are out of place are orange.
std::string Puzzle::picture(const Solution& path) const {
  constexpr int board = 240;
  constexpr int margin = 24;
  const double cell = static_cast<double>(board) / side_;
  Scene scene{2 * board + 3 * margin, board + 3 * margin};
  const auto draw = [&](const Tiles& tiles, double left, const std::string& title) {
    scene.add(Text{{left + board / 2.0, margin}, title, 16, colors::ink, Align::center});
    scene.add(Box{{left - 3, 2 * margin - 3}, board + 6, board + 6, colors::faint, 8});
    for (int i = 0; i < side_ * side_; ++i) {
      if (tiles[i] == 0) continue;
      const int row = i / side_;
      const Point centre{left + cell * (i % side_ + 0.5), 2 * margin + cell * (row + 0.5)};
      scene.add(Box{{centre.x - cell / 2 + 3, centre.y - cell / 2 + 3},
                    cell - 6,
                    cell - 6,
                    tiles[i] == goal_[i] ? colors::blue : colors::orange,
                    6});
      scene.add(
          Text{centre, std::to_string(tiles[i]), 0.4 * cell, colors::white, Align::center, true});
    }
  };
  draw(start_, margin, "start");
  draw(State(*this, path).tiles(), board + 2 * margin,
       fmt::format("after {} moves", words_for(path).size()));
  return to_svg(scene);
}

}  // namespace strider
