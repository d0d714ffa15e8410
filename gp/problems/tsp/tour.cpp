#include "gp/problems/tsp/tour.hpp"

#include <algorithm>

namespace strider::tsp {

Tour::Tour(Order order) : slots_(std::move(order)), homes_(slots_.size()), first_(slots_[0]) {
  lay_out();
}

/// Flips split blocks and never merge them, so this is done again when there are too many.
void Tour::lay_out() {
  const double root = std::sqrt(size());
  const auto span = static_cast<City>(2 * root);
  const std::int32_t count = (size() - 1) / span + 1;
  blocks_.clear();
  for (std::int32_t block = 0; block < count; ++block) {
    const City end = std::min(size(), (block + 1) * span);
    blocks_.push_back(
        {0, 1, block * span, end - 1, (block + count - 1) % count, (block + 1) % count});
    for (City slot = block * span; slot < end; ++slot) homes_[slots_[slot]] = {slot, block};
  }
  most_blocks_ = static_cast<std::size_t>(count + 3 * root);
}

Order Tour::order() const {
  Order order(slots_.size());
  for (const Block& block : blocks_) {
    const auto begin = slots_.begin() + block.low;
    const auto end = slots_.begin() + block.high + 1;
    if (block.step > 0) {
      std::copy(begin, end, order.begin() + (block.offset + block.low));
    } else {
      std::reverse_copy(begin, end, order.begin() + (block.offset - block.high));
    }
  }
  return order;
}

void Tour::flip(const Flip& flip) {
  const auto [before, first, last, after] =
      beside(flip.before, 1) == flip.first ? flip
                                           : Flip{flip.after, flip.last, flip.first, flip.before};
  // Reversing the rest of the tour makes the same ring.
  if (first != first_ && position(first) <= position(last)) {
    reverse(first, last);
  } else {
    reverse(after, before);
  }
}

void Tour::reverse(City first, City last) {
  if (homes_[first].block == homes_[last].block) {
    const City one = homes_[first].slot;
    const City other = homes_[last].slot;
    for (City low = std::min(one, other), high = std::max(one, other); low < high; ++low, --high) {
      std::swap(slots_[low], slots_[high]);
      homes_[slots_[low]].slot = low;
      homes_[slots_[high]].slot = high;
    }
    return;
  }
  cut(first, -1);
  cut(last, 1);
  const City mirror = position(first) + position(last);
  const std::int32_t head = homes_[first].block;
  const std::int32_t tail = homes_[last].block;
  const std::int32_t before = blocks_[head].previous;
  const std::int32_t after = blocks_[tail].next;
  for (std::int32_t i = head; i != after; i = blocks_[i].previous) {
    Block& block = blocks_[i];
    block.offset = mirror - block.offset;
    block.step = -block.step;
    std::swap(block.previous, block.next);
  }
  blocks_[before].next = tail;
  blocks_[tail].previous = before;
  blocks_[head].next = after;
  blocks_[after].previous = head;
  if (blocks_.size() <= most_blocks_) return;
  slots_ = order();
  lay_out();
}

/// Splits a block beside a city. The smaller part becomes a new one.
void Tour::cut(City city, int direction) {
  const auto [slot, old_index] = homes_[city];
  const auto new_index = static_cast<std::int32_t>(blocks_.size());
  Block& rest = blocks_[old_index];
  const City upper = rest.step == direction ? slot + 1 : slot;  // the first slot above the cut
  if (upper == rest.low || upper > rest.high) return;
  Block part = rest;
  const bool takes_lower = upper - rest.low <= rest.high - upper;
  (takes_lower ? part : rest).high = upper - 1;
  (takes_lower ? rest : part).low = upper;
  if (takes_lower == (rest.step > 0)) {
    part.next = old_index;
    blocks_[part.previous].next = rest.previous = new_index;
  } else {
    part.previous = old_index;
    blocks_[part.next].previous = rest.next = new_index;
  }
  for (City moved = part.low; moved <= part.high; ++moved) homes_[slots_[moved]].block = new_index;
  blocks_.push_back(part);
}

}  // namespace strider::tsp
