#include "gp/problems/puzzle/puzzle.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <unordered_map>

#include "gp/core/text.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

constexpr int widest = 7;
const std::array<std::string, 4> direction_names{"up", "down", "left", "right"};

int cell_of(const Puzzle::Tiles& tiles, int tile) {
  return static_cast<int>(std::ranges::find(tiles, tile) - tiles.begin());
}

/// 0 unless there are 4, 9, 16 ... cells.
int side_for(std::size_t cells) {
  for (int side = 2; side <= widest; ++side) {
    if (std::cmp_equal(side * side, cells)) return side;
  }
  return 0;
}

Puzzle::Tiles in_order(std::size_t cells) {
  Puzzle::Tiles tiles(cells);
  std::iota(tiles.begin(), tiles.end(), 0);
  return tiles;
}

Puzzle::Tiles read_tiles(const Source& input) {
  const std::vector<std::string_view> words = items_of(input);
  if (side_for(words.size()) == 0) {
    input.fail(input.text.size(),
               fmt::format("expected 4, 9, 16 ... {} tiles, with 0 for the blank; found {}",
                           widest * widest, words.size()));
  }
  Puzzle::Tiles tiles;
  for (const std::string_view word : words) {
    const auto tile = read_integer(input, word, {0, std::ssize(words) - 1}, "a tile");
    if (std::ranges::contains(tiles, tile))
      input.fail(word, fmt::format("tile {} occurs twice", tile));
    tiles.push_back(static_cast<std::uint8_t>(tile));
  }
  return tiles;
}

/// The tiles of `random:N`, in order; nothing for another INPUT.
std::optional<Puzzle::Tiles> tiles_to_shuffle(const Source& input) {
  const auto n = random_size(input, {2, widest * widest - 1}, "a side or a number of tiles");
  if (!n) return std::nullopt;
  if (*n <= widest) return in_order(*n * *n);
  if (side_for(*n + 1) == 0)
    input.fail(0, "random:N takes a side from 2 to 7, or 8, 15, 24, 35 or 48 tiles");
  return in_order(*n + 1);
}

}  // namespace

Puzzle::Settings Puzzle::Settings::read(Options& options) {
  return {options.word("goal", "blank_first", {"blank_first", "blank_last"},
                       "the tiles in order, after the blank or before it") == "blank_last",
          read_instance(options)};
}

Puzzle::Puzzle(const Source& input, const Settings& settings) {
  const auto unshuffled = tiles_to_shuffle(input);
  start_ = unshuffled ? *unshuffled : read_tiles(input);
  goal_ = in_order(start_.size());
  if (settings.blank_last) std::rotate(goal_.begin(), goal_.begin() + 1, goal_.end());
  side_ = side_for(start_.size());
  for (int cell = 0; cell < side_ * side_; ++cell) {
    const int row = cell / side_;
    const int column = cell % side_;
    neighbours_.push_back({row > 0 ? cell - side_ : -1, row + 1 < side_ ? cell + side_ : -1,
                           column > 0 ? cell - 1 : -1, column + 1 < side_ ? cell + 1 : -1});
  }
  if (unshuffled) {
    Rng rng(settings.instance);
    do {
      rng.shuffle(start_);
    } while (!is_solvable());
  } else if (!is_solvable()) {
    input.fail(
        0,
        fmt::format("this puzzle is unsolvable: no moves lead to {}, which has the other parity{}",
                    fmt::join(goal_, ","), side_ % 2 == 0 ? "; see the option goal" : ""));
  }
}

int Puzzle::distance(int cell, int other) const {
  return std::abs(cell / side_ - other / side_) + std::abs(cell % side_ - other % side_);
}

/// Each move is one swap and takes the blank one step, so the two counts keep the same parity.
bool Puzzle::is_solvable() const {
  Tiles tiles = start_;
  int swaps = 0;
  for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
    if (tiles[cell] == goal_[cell]) continue;
    std::swap(tiles[cell], tiles[cell_of(tiles, goal_[cell])]);
    ++swaps;
  }
  return swaps % 2 == distance(cell_of(start_, 0), cell_of(goal_, 0)) % 2;
}

Puzzle::Solution Puzzle::random(Rng& rng) const {
  State state(*this, {});
  if (state.cost() == 0) return {};
  for (int steps = rng.below(4 * side_ * side_); steps > 0; --steps)
    state.apply(state.propose(rng));
  return state.solution();
}

double Puzzle::cost(const Solution& path) const {
  Tiles tiles = start_;
  int blank = cell_of(tiles, 0);
  for (const Direction direction : path) {
    const int from = std::exchange(blank, neighbour(blank, direction));
    std::swap(tiles[from], tiles[blank]);
  }
  int misplaced = 0;
  for (std::size_t cell = 0; cell < tiles.size(); ++cell)
    misplaced += tiles[cell] != 0 && tiles[cell] != goal_[cell] ? 1 : 0;
  return misplaced;
}

std::vector<double> Puzzle::features(const Solution& path) const {
  const State end(*this, path);
  double total = 0;
  for (int cell = 0; const std::uint8_t tile : end.tiles()) {
    if (tile != 0) total += distance(cell, cell_of(goal_, tile));
    ++cell;
  }
  return {static_cast<double>(end.cost()), total};
}

std::vector<std::string> Puzzle::words_for(const Solution& path) const {
  // From each position, go on from the last time that the path was there.
  State state(*this, {});
  std::vector<std::uint64_t> positions{state.fingerprint()};
  std::unordered_map<std::uint64_t, std::size_t> last_visit{{positions[0], 0}};
  for (const Direction direction : path) {
    state.apply(direction);
    last_visit[state.fingerprint()] = positions.size();
    positions.push_back(state.fingerprint());
  }
  std::vector<std::string> words;
  for (std::size_t i = last_visit[positions[0]]; i < path.size(); i = last_visit[positions[i + 1]])
    words.push_back(direction_names.at(path[i]));
  return words;
}

std::string Puzzle::print(const Solution& path) const { return join(words_for(path), " ") + '\n'; }
Datum Puzzle::datum(const Solution& path) const { return words_for(path); }

Puzzle::Solution Puzzle::parse(const Source& source) const {
  State state(*this, {});
  for (const std::string_view word : items_of(source)) {
    const std::string lower = lower_case(word);
    const auto* const name = std::ranges::find_if(direction_names, [&](const std::string& known) {
      return lower == known || lower == known.substr(0, 1);
    });
    if (name == direction_names.end())
      source.fail(word, fmt::format("{} is not up, down, left or right", in_quotes(word)));
    const auto direction = static_cast<Direction>(name - direction_names.begin());
    if (!state.allows(direction)) {
      source.fail(word, state.solution().size() < longest_path
                            ? fmt::format("the blank cannot move {} from here", *name)
                            : fmt::format("a path has at most {} moves", longest_path));
    }
    state.apply(direction);
  }
  return state.solution();
}

Puzzle::State::State(const Puzzle& puzzle, const Solution& path)
    : puzzle_(puzzle),
      tiles_(puzzle.start_),
      blank_(cell_of(tiles_, 0)),
      misplaced_(static_cast<int>(puzzle.cost({}))) {
  path_.reserve(path.size() + 1);
  for (const Direction direction : path) apply(direction);
}

ProblemEntry puzzle_problem() {
  return make_entry<Puzzle>(
      {.name = "puzzle",
       .summary = "slide the tiles of an 8-puzzle or a 15-puzzle into order",
       .input = "the tiles row by row, such as 7,2,4,5,0,6,8,3,1; or random:8",
       .engine = "explore",
       .largest_solution_file = 4 * megabyte});
}

}  // namespace strider
