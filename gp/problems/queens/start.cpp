#include <algorithm>
#include <array>
#include <vector>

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
  std::vector<std::uint64_t> words_;
};

}  // namespace

// Fisher and Yates from the inside out. Places are drawn ahead, so that their loads overlap.
Queens::Solution shuffled_rows(std::int32_t n, Rng& rng) {
  constexpr std::int32_t batch = 64;
  Queens::Solution rows(n);
  std::array<std::int32_t, batch> places{};
  for (std::int32_t first = 0; first < n; first += batch) {
    const std::int32_t end = std::min(first + batch, n);
    for (std::int32_t row = first; row < end; ++row)
      __builtin_prefetch(&rows[places[row - first] = rng.below(row + 1)]);
    for (std::int32_t row = first; row < end; ++row) {
      rows[row] = rows[places[row - first]];
      rows[places[row - first]] = row;
    }
  }
  return rows;
}

// As in Sosic and Gu's QS4, columns are filled from the left with random unused rows whose
// diagonals are free, and the last few, which would take the most tries, are left to the search.
// A batch of columns is tried at a time, and a refused row is traded for the next unused one: the
// tries then do not wait for each other, and the rows are read in order.
void place_greedily(Queens::Solution& rows) {
  constexpr std::size_t widest_batch = 256;
  const std::size_t n = rows.size();
  const std::size_t left_over = std::min<std::size_t>(n / 16, 64);
  Diagonals diagonals(n);
  std::array<std::uint32_t, widest_batch> waiting{};
  std::size_t waiters = 0;
  std::size_t unused = 0;  // the rows from here on belong to no column yet
  std::size_t spare = 0;   // goes round among those
  for (std::size_t idle = 0; idle <= n - unused;) {
    const std::size_t batch = std::clamp<std::size_t>((n - unused) / 256, 1, widest_batch);
    while (waiters < batch && unused < n) waiting[waiters++] = unused++;
    if (n - unused < std::max(waiters, left_over)) return;
    if (spare < unused || spare + waiters > n) spare = unused;
    std::size_t refused = 0;
    for (std::size_t i = 0; i < waiters; ++i) {
      const std::uint32_t column = waiting[i];
      waiting[refused] = column;
      refused += diagonals.claim(column, rows[column]) ? 0 : 1;
    }
    for (std::size_t i = 0; i < refused; ++i) std::swap(rows[waiting[i]], rows[spare++]);
    idle = refused == waiters ? idle + 1 : 0;
    waiters = refused;
  }
}

}  // namespace strider
