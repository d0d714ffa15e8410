#pragma once

#include <span>
#include <vector>

#include "gp/evaluate/validator.hpp"

namespace strider {

/// The successive champions of a search, oldest first. When it is full, the one that gained least
/// over its predecessor goes; the first and the last always stay.
class HallOfFame {
 public:
  static constexpr std::size_t capacity = 32;

  void add(Champion champion);
  [[nodiscard]] std::span<const Champion> members() const { return members_; }

  void serialize(auto& archive) { archive(members_); }

 private:
  std::vector<Champion> members_;
};

}  // namespace strider
