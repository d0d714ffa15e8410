#include "gp/evaluate/hall_of_fame.hpp"

namespace strider {

void HallOfFame::add(Champion champion) {
  members_.push_back(std::move(champion));
  if (members_.size() <= capacity) return;
  const auto gain = [&](std::size_t i) { return members_[i - 1].cost - members_[i].cost; };
  std::size_t least = 1;
  for (std::size_t i = 2; i + 1 < members_.size(); ++i) {
    if (gain(i) < gain(least)) least = i;
  }
  members_.erase(members_.begin() + least);
}

}  // namespace strider
