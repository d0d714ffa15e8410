#include <algorithm>
#include <array>

#include "gp/problems/queens/queens.hpp"

namespace strider {
namespace {

/// Which diagonals hold a queen. At a bit each, those of a large board stay in the cache.
class Diagonals {
 public:
  explicit Diagonals(std::uint32_t n) : n_(n), words_(n / 16 + 1) {}

  /// Takes the square if it is free. It has no branch, because the outcome is a toss-up.
  bool claim(std::uint32_t column, std::uint32_t row) {
    const std::uint32_t rising = row + column;
    const std::uint32_t falling = 3 * n_ + row - column;
    const std::uint64_t free =
        ~(words_[rising / 64] >> rising % 64 | words_[falling / 64] >> falling % 64) & 1;
    words_[rising / 64] |= free << rising % 64;
    words_[falling / 64] |= free << falling % 64;
    return free != 0;
  }

 private:
  std::uint32_t n_;
  LargeVector<std::uint64_t> words_;
};

}  // namespace

// As in Sosic and Gu's QS4, columns are filled from the left with random unused rows whose
// diagonals are free, and the last few, which would take the most tries, are left to the search.
// A batch of columns is tried at a time, and refused rows go to the back of a queue: the tries
// then do not wait for each other, and the rows are read in order.
void place_greedily(Queens::Solution& rows) {
  constexpr std::size_t widest_batch = 256;
  constexpr int most_idle_passes = 32;
  const std::size_t n = rows.size();
  const std::size_t left_over = std::min<std::size_t>(n / 16, 64);
  const std::size_t batch = std::clamp<std::size_t>(n / 256, 1, widest_batch);
  const auto next = [n](std::size_t i) { return i + 1 == n ? 0 : i + 1; };

  Diagonals diagonals(n);
  Queens::Solution queue = rows;  // a ring, from `front` to `back`
  std::size_t front = 0;
  std::size_t back = 0;
  std::array<std::uint32_t, widest_batch> waiting{};
  std::size_t waiters = 0;
  std::uint32_t column = 0;
  for (int idle = 0; waiters + (n - column) > left_over && idle < most_idle_passes;) {
    while (waiters < batch && column < n) waiting[waiters++] = column++;
    std::size_t refused = 0;
    for (std::size_t i = 0; i < waiters; ++i, front = next(front)) {
      const std::uint32_t waiter = waiting[i];
      const std::int32_t row = rows[waiter] = queue[front];
      const std::size_t fails = diagonals.claim(waiter, row) ? 0 : 1;
      queue[back] = row;
      waiting[refused] = waiter;
      refused += fails;
      back = back + fails == n ? 0 : back + fails;
    }
    idle = refused == waiters ? idle + 1 : 0;
    waiters = refused;
    // At the end the same rows would meet the same columns again.
    if (column == n && waiters > 0) std::rotate(&waiting[0], &waiting[1], waiting.data() + waiters);
  }
  for (std::size_t i = 0; i < waiters; ++i, front = next(front)) rows[waiting[i]] = queue[front];
  for (; column < n; ++column, front = next(front)) rows[column] = queue[front];
}

}  // namespace strider
