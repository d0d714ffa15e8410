#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "gp/problems/protein/protein.hpp"

namespace strider {

/// A fold on a grid, changed by the pull moves of Lesh, Mitzenmacher and Whitesides.
class Protein::State {
 public:
  /// x + stride * y, modulo the size of the grid. The grid is so large that no two sites near one
  /// fold share a cell, so a fold may drift anywhere.
  using Cell = std::uint32_t;

  /// One residue goes to `lead` and the next to `second`. Each further one takes the place of the
  /// one that was two ahead of it, until the chain is whole again.
  struct Move {
    std::int32_t residue = 0;
    std::int32_t onward = 1;  ///< 1 or -1: the way along the chain to those that follow
    std::int32_t length = 0;  ///< residues that move
    Cell lead = 0;
    Cell second = 0;
  };

  State(const Protein& problem, const Solution& bonds);

  [[nodiscard]] Solution solution() const;
  [[nodiscard]] int cost() const { return energy_; }

  /// Each possible pull is as likely as any other.
  [[nodiscard]] Move propose(Rng& rng) const {
    // The limit only guards against a fold that has no pull at all.
    for (int tries = 0; tries < 100 * slot_count(); ++tries) {
      if (const auto move = pull(rng.below(slot_count()))) return *move;
    }
    return {};
  }

  /// Each slot is as likely as any other. One pull undoes each pull, except where an end lands
  /// beside the site that its neighbour leaves.
  [[nodiscard]] std::optional<Move> propose_symmetric(Rng& rng) const {
    const int slot = rng.below(slot_count());
    const std::optional<Move> move = pull(slot);
    const bool hooks =
        move && slot < end_slots && touch(move->lead, cells_[move->residue + move->onward]);
    return hooks ? std::nullopt : move;
  }

  [[nodiscard]] int cost_after(const Move& move) {
    const int energy = energy_ + shift_h(move);
    for_each_change(move, [&](Cell cell, int change) { grid_[cell] -= change; });
    return energy;
  }

  void apply(const Move& move);

  void for_each_move(auto&& visit) {
    for (int slot = 0; slot < slot_count(); ++slot) {
      if (const auto move = pull(slot)) visit(*move, cost_after(*move));
    }
  }

 private:
  /// A cell holds `taken` for a residue, plus 1 for an H. So a sum of four has the Hs in its low
  /// bits.
  static constexpr int taken = 8;
  static constexpr int end_slots = 24;

  [[nodiscard]] int size() const { return static_cast<int>(cells_.size()); }
  [[nodiscard]] bool exists(int residue) const { return residue >= 0 && residue < size(); }
  [[nodiscard]] Cell wrap(Cell cell) const { return cell & mask_; }
  [[nodiscard]] bool is_free(Cell cell) const { return grid_[cell] == 0; }

  [[nodiscard]] bool touch(Cell one, Cell other) const {
    const Cell gap = std::min(wrap(one - other), wrap(other - one));
    return gap == 1 || gap == steps_[1];
  }

  [[nodiscard]] int h_around(Cell cell) const {
    int sum = 0;
    for (const Cell step : steps_) sum += grid_[wrap(cell + step)];
    return sum % taken;
  }

  /// Slots number the pulls that might be possible: four for each bond, and 12 for each end.
  [[nodiscard]] int slot_count() const { return 4 * (size() - 1) + end_slots; }

  [[nodiscard]] std::optional<Move> pull(int slot) const {
    if (slot < end_slots) return pull_end(slot);
    // One residue of a bond swings round the other, its anchor, to the left or to the right.
    const int bond = (slot - end_slots) / 4;
    const int forward = slot % 2;
    const int residue = bond + forward;
    const Cell anchor = cells_[bond + 1 - forward];
    const Cell along = wrap(cells_[bond + 1] - cells_[bond]);
    const bool level = along == 1 || along == mask_;
    const Cell aside = steps_[(level ? 1 : 0) + (slot & 2)];
    Move move{residue, 2 * forward - 1, 1, wrap(anchor + aside), wrap(cells_[residue] + aside)};
    if (!is_free(move.lead)) return std::nullopt;
    const int next = residue + move.onward;
    if (!exists(next) || cells_[next] == move.second) return move;
    return is_free(move.second) ? std::optional(with_followers(move)) : std::nullopt;
  }

  /// An end goes two steps ahead, and drags the chain after it.
  [[nodiscard]] std::optional<Move> pull_end(int slot) const {
    const bool first = slot % 2 == 0;
    const int residue = first ? 0 : size() - 1;
    const int direction = slot / 2 % 4;
    const int turn = slot / 8 + 3;
    const Cell second = wrap(cells_[residue] + steps_[direction]);
    const Cell lead = wrap(second + steps_[(direction + turn) % 4]);
    if (!is_free(second) || !is_free(lead)) return std::nullopt;
    return with_followers({residue, first ? 1 : -1, 2, lead, second});
  }

  [[nodiscard]] Move with_followers(Move move) const {
    move.length = 2;
    Cell ahead = move.second;
    for (int next = move.residue + 2 * move.onward; exists(next) && !touch(ahead, cells_[next]);
         next += move.onward) {
      ahead = cells_[next - 2 * move.onward];
      ++move.length;
    }
    return move;
  }

  /// Calls visit(cell, change) with the change, from -1 to 1, in the Hs on each cell of a move.
  void for_each_change(const Move& move, auto&& visit) const {
    // The cell for the next residue, and that for the one after it, with what they hold now.
    std::array<Cell, 2> cell{move.lead, move.second};
    std::array<int, 2> held{0, 0};
    for (int i = 0, residue = move.residue; i < move.length; ++i, residue += move.onward) {
      const int is_h = is_h_[residue];
      visit(cell[0], is_h - held[0]);
      cell = {cell[1], cells_[residue]};
      held = {held[1], is_h};
    }
    visit(cell[0], -held[0]);
    visit(cell[1], -held[1]);
  }

  /// Moves the Hs on the grid, and returns the change in energy. The bonds between Hs are pairs of
  /// neighbours before and after, so it is enough to count all such pairs.
  int shift_h(const Move& move) {
    int gained = 0;
    for_each_change(move, [&](Cell cell, int change) {
      gained += change * h_around(cell);
      grid_[cell] += change;
    });
    return -gained;
  }

  const std::vector<std::uint8_t>& is_h_;
  std::array<Cell, 4> steps_;  ///< for each direction
  Cell mask_;
  std::vector<std::int16_t> grid_;  ///< not bytes, since a write to those might change anything
  std::vector<Cell> cells_;         ///< by residue
  int energy_ = 0;
};

}  // namespace strider
