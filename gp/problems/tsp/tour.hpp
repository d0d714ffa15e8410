#pragma once

#include "gp/problems/tsp/cities.hpp"

namespace strider::tsp {

/// Reverses the path from `first` to `last`, which lies between `before` and `after`. It does not
/// matter which way round the tour runs.
struct Flip {
  City before;
  City first;
  City last;
  City after;

  [[nodiscard]] Flip inverse() const { return {before, last, first, after}; }
  void serialize(auto& archive) { archive(before, first, last, after); }
};

/// A tour on two levels: a list of blocks, each a run of one array that is read either way. A flip
/// takes time in proportion to the root of the count of cities, and each query constant time.
/// The first city stays first, so that all answers follow from order() alone.
class Tour {
 public:
  explicit Tour(Order order);

  [[nodiscard]] City size() const { return static_cast<City>(slots_.size()); }
  [[nodiscard]] Order order() const;

  [[nodiscard]] City position(City city) const {
    const Home home = homes_[city];
    return blocks_[home.block].offset + blocks_[home.block].step * home.slot;
  }

  /// The next city if `direction` is 1, and the previous one if it is -1.
  [[nodiscard]] City beside(City city, int direction) const {
    const Home home = homes_[city];
    const Block& block = blocks_[home.block];
    const City slot = home.slot + block.step * direction;
    if (slot >= block.low && slot <= block.high) return slots_[slot];
    const Block& other = blocks_[direction > 0 ? block.next : block.previous];
    return slots_[other.step == direction ? other.low : other.high];
  }

  void flip(const Flip& flip);

 private:
  struct Home {
    City slot;
    std::int32_t block;
  };

  /// The slots from `low` to `high`. A slot's position is offset + step * slot.
  struct alignas(32) Block {
    City offset;
    int step;
    City low;
    City high;
    std::int32_t previous;
    std::int32_t next;
  };

  void lay_out();
  void reverse(City first, City last);
  void cut(City city, int direction);

  std::vector<City> slots_;
  std::vector<Home> homes_;
  std::vector<Block> blocks_;
  City first_;
  std::size_t most_blocks_ = 0;
};

}  // namespace strider::tsp
