#include "gp/problems/protein/state.hpp"

namespace strider {

Protein::State::State(const Protein& problem, const Solution& bonds) : is_h_(problem.is_h_) {
  // A move looks up to three sites beyond the fold.
  const Cell stride = is_h_.size() + 4;
  mask_ = std::bit_ceil(stride * stride) - 1;
  steps_ = {1, stride, wrap(-1), wrap(-stride)};
  grid_.resize(mask_ + 1);
  cells_.reserve(is_h_.size());
  for (std::size_t i = 0; i < is_h_.size(); ++i) {
    const Cell cell = i == 0 ? 0 : wrap(cells_.back() + steps_.at(bonds[i - 1]));
    if (is_h_[i] != 0) energy_ -= h_around(cell) - (i == 0 ? 0 : is_h_[i - 1]);
    grid_[cell] = taken + is_h_[i];
    cells_.push_back(cell);
  }
}

Protein::Solution Protein::State::solution() const {
  Solution bonds(cells_.size() - 1);
  for (std::size_t i = 0; i < bonds.size(); ++i)
    bonds[i] = std::ranges::find(steps_, wrap(cells_[i + 1] - cells_[i])) - steps_.begin();
  return bonds;
}

void Protein::State::apply(const Move& move) {
  energy_ += shift_h(move);
  std::array<Cell, 2> ahead{move.lead, move.second};
  for (int i = 0, residue = move.residue; i < move.length; ++i, residue += move.onward) {
    grid_[ahead[0]] += taken;
    grid_[cells_[residue]] -= taken;
    ahead = {ahead[1], std::exchange(cells_[residue], ahead[0])};
  }
}

}  // namespace strider
