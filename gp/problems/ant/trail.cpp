#include "gp/problems/ant/trail.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/problems/scanner.hpp"

namespace strider::ant {
namespace {

/// Lays straight legs at right angles that never touch each other, and takes some back when it is
/// stuck. A leg may begin with a gap, as the hard corners of the Santa Fe trail do.
class TrailLayer {
 public:
  TrailLayer(int side, Rng& rng) : trail_{side, side, std::vector<Cell>(side * side)}, rng_(rng) {
    trail_.cells[0] = Cell::gap;
  }

  bool lay(int pellets) {
    for (int tries = 0, failures = 0; tries < 50 * pellets && laid_ < pellets; ++tries) {
      if (add_leg(pellets)) continue;
      for (int back = ++failures % 4 == 0 ? 1 + rng_.below(6) : 0; back > 0 && !legs_.empty();
           --back)
        remove_leg();
    }
    return laid_ == pellets;
  }

  [[nodiscard]] const Trail& trail() const { return trail_; }

 private:
  struct Leg {
    int heading;
    std::vector<int> cells;
  };

  /// Whether a cell is empty, and so are its neighbours other than the one behind.
  [[nodiscard]] bool is_clear(int cell, int heading) const {
    const auto is_empty = [&](int at) { return trail_.cells[at] == Cell::empty; };
    return is_empty(cell) && std::ranges::all_of(std::array{3, 0, 1}, [&](int turn) {
             return is_empty(trail_.ahead(cell, (heading + turn) % 4));
           });
  }

  bool add_leg(int pellets) {
    const bool first = legs_.empty();
    Leg leg{first ? east : (legs_.back().heading + (rng_.chance(0.5) ? 1 : 3)) % 4};
    for (int length = 3 + rng_.below(6), at = first ? 0 : legs_.back().cells.back(); length > 0;
         --length) {
      at = trail_.ahead(at, leg.heading);
      if (!is_clear(at, leg.heading)) return false;
      leg.cells.push_back(at);
    }
    const double gap_chance = 0.5 * laid_ / pellets;  // the trail gets harder as it goes
    for (int gaps = 0; const int cell : leg.cells) {
      if (laid_ == pellets) break;
      gaps = gaps < 2 && rng_.chance(gap_chance) ? gaps + 1 : 0;
      trail_.cells[cell] = gaps > 0 ? Cell::gap : Cell::food;
      laid_ += gaps > 0 ? 0 : 1;
    }
    legs_.push_back(leg);
    return true;
  }

  void remove_leg() {
    for (const int cell : legs_.back().cells) {
      if (std::exchange(trail_.cells[cell], Cell::empty) == Cell::food) --laid_;
    }
    legs_.pop_back();
  }

  Trail trail_;
  Rng& rng_;
  std::vector<Leg> legs_;
  int laid_ = 0;
};

/// Takes a line, and its end, from the front of the text.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

/// The published Los Altos trail ends early too, so this cannot be an error.
std::vector<std::string> doubts_about_end(const Source& source, const Trail& trail, int rows) {
  const std::string place = source.place(source.text.size());
  if (rows < trail.height) {
    return {
        fmt::format("{}: the file ends after {} of the grid's {} rows, and may be cut short; "
                    "the rest are taken to be empty",
                    place, rows, trail.height)};
  }
  const auto unended =
      std::ssize(source.text) - 1 - static_cast<std::ptrdiff_t>(source.text.find_last_of("\r\n"));
  if (rows > trail.height || unended == 0 || unended >= trail.width) return {};
  return {place +
          ": the file has no line end after its last row, which may be cut short; if it is whole, "
          "add one"};
}

}  // namespace

Trail Trail::read(const Source& source) {
  constexpr Range<std::int64_t> sides{1, 1000};
  Scanner scanner(source);
  Trail trail;
  trail.width = static_cast<int>(scanner.integer(sides, "the grid's width"));
  scanner.require_on_line("the grid's height");
  trail.height = static_cast<int>(scanner.integer(sides, "the grid's height"));
  scanner.require_line_end("the grid's height");
  trail.cells.resize(trail.width * trail.height);
  std::string_view rest =
      std::string_view(source.text).substr(scanner.last().data() - source.text.data());
  take_line(rest);
  int row = 0;
  for (; !rest.empty(); ++row) {
    const std::string_view line = take_line(rest);
    if (const std::size_t odd = line.find_first_not_of("#. "); odd < line.size())
      source.fail(line.substr(odd), "a cell must be # for food, or a point or a blank for none");
    if (!line.empty() && (row >= trail.height || std::ssize(line) > trail.width)) {
      source.fail(line.substr(line.size() - 1),
                  fmt::format("this lies outside the grid of {} by {}", trail.width, trail.height));
    }
    if (line.empty()) continue;
    for (int at = row * trail.width; const char mark : line)
      trail.cells[at++] = mark == '#' ? Cell::food : mark == '.' ? Cell::gap : Cell::empty;
  }
  trail.missing_rows = std::max(trail.height - row, 0);
  trail.doubts = doubts_about_end(source, trail, row);
  if (trail.pellets() == 0) source.fail(source.text.size(), "the trail has no food, which is #");
  return trail;
}

Trail Trail::generate(int pellets, Rng rng) {
  for (int side = 12 + static_cast<int>(2.2 * std::sqrt(pellets));; ++side) {
    if (TrailLayer layer(side, rng); layer.lay(pellets)) return layer.trail();
  }
}

int Trail::ahead(int cell, int heading) const {
  const int x = cell % width + (heading == east ? 1 : heading == west ? width - 1 : 0);
  const int y = cell / width + (heading == south ? 1 : heading == north ? height - 1 : 0);
  return y % height * width + x % width;
}

int Trail::pellets() const { return static_cast<int>(std::ranges::count(cells, Cell::food)); }

}  // namespace strider::ant
