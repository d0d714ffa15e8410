#include <fmt/format.h>

#include <cmath>

#include "gp/picture/painter.hpp"
#include "gp/problems/sat/sat.hpp"

namespace strider::sat {

/// The clauses in the order of the file, coloured by their true literals. In a large formula a cell
/// stands for several, and shows the weakest.
std::string Sat::picture(const Solution& values) const {
  constexpr int width = 600;
  constexpr int margin = 10;
  constexpr int legend_height = 56;
  constexpr std::uint32_t most_cells = 2400;
  const std::array<std::pair<Color, const char*>, 3> kinds{
      {{colors::red, "unsatisfied"},
       {mix(colors::blue, colors::white, 0.45), "one true literal"},
       {colors::faint, "two or more"}}};

  const std::uint32_t clauses = cnf_.clauses.size();
  if (clauses == 0) return "";
  const std::uint32_t per_cell = (clauses - 1) / most_cells + 1;
  std::vector<std::uint32_t> weakest((clauses - 1) / per_cell + 1, 2);
  for (std::uint32_t clause = 0; clause < clauses; ++clause) {
    std::uint32_t& count = weakest[clause / per_cell];
    count = std::min(count, cnf_.count_true(values, clause));
  }

  const int cells = static_cast<int>(weakest.size());
  const int columns = std::max(20, static_cast<int>(std::ceil(std::sqrt(1.5 * cells))));
  const double side = (width - 2.0 * margin) / columns;
  const int rows = (cells - 1) / columns + 1;
  const double bottom = margin + side * rows;
  Scene scene{width, static_cast<int>(bottom) + legend_height};
  for (int cell = 0; cell < cells; ++cell) {
    const int row = cell / columns;
    scene.add(Box{{margin + side * (cell % columns), margin + side * row},
                  side - 1,
                  side - 1,
                  kinds.at(weakest[cell]).first});
  }
  for (double x = margin; const auto& [color, label] : kinds) {
    scene.add(Box{{x, bottom + 10}, 12, 12, color});
    scene.add(Text{{x + 18, bottom + 16}, label});
    x += 160;
  }
  scene.add(Text{{margin, bottom + 39},
                 per_cell == 1 ? "Each cell is a clause."
                               : fmt::format("Each cell is the weakest of {} clauses.", per_cell),
                 14,
                 colors::muted});
  return to_svg(scene);
}

}  // namespace strider::sat
