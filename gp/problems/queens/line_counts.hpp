#pragma once

#include <cstdint>
#include <vector>

namespace strider {

/// Counters that are nearly all 0 or 1. At two bits each, those of a large board stay in the cache.
class LineCounts {
 public:
  explicit LineCounts(std::size_t lines) : words_(lines / per_word + 1) {}

  /// The count, or 3 if it is higher.
  [[nodiscard]] std::uint64_t capped(std::uint32_t line) const {
    return words_[line / per_word] >> shift(line) & cap;
  }

  std::int64_t operator[](std::uint32_t line) const {
    const auto count = static_cast<std::int64_t>(capped(line));
    return excess_.empty() ? count : count + excess_[line];
  }

  /// Always inlined, as its callers must be: GCC drops a call that does nothing but prefetch.
  [[gnu::always_inline]] void prefetch(std::uint32_t line) const {
    __builtin_prefetch(&words_[line / per_word]);
  }

  /// For a line whose count is below 3.
  void add_below_cap(std::uint32_t line) {
    words_[line / per_word] += std::uint64_t{1} << shift(line);
  }

  void add(std::uint32_t line) {
    if (capped(line) < cap) return add_below_cap(line);
    excess_.resize(words_.size() * per_word);
    ++excess_[line];
  }

  void remove(std::uint32_t line) {
    if (!excess_.empty() && excess_[line] > 0) {
      --excess_[line];
    } else {
      words_[line / per_word] -= std::uint64_t{1} << shift(line);
    }
  }

 private:
  static constexpr std::uint32_t per_word = 32;
  static constexpr std::uint64_t cap = 3;

  static std::uint32_t shift(std::uint32_t line) { return line % per_word * 2; }

  std::vector<std::uint64_t> words_;
  std::vector<std::int32_t> excess_;  ///< over the cap; empty until some count passes it
};

}  // namespace strider
