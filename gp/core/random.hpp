#pragma once

#include <pcg_random.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

namespace strider {

/// Names a random stream by a path of numbers, such as seed / island / round / slot, so that what
/// a piece of work draws depends on its name alone, never on which thread runs it.
class Stream {
 public:
  constexpr explicit Stream(std::uint64_t seed) : key_(mix(seed)) {}

  constexpr Stream operator/(std::uint64_t branch) const { return Stream(key_ + branch); }
  [[nodiscard]] constexpr std::uint64_t key() const { return key_; }

 private:
  /// SplitMix64's output function.
  static constexpr std::uint64_t mix(std::uint64_t x) {
    x += 0x9E3779B97F4A7C15;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
  }

  std::uint64_t key_;
};

/// A generator that draws the same on every platform, which the standard distributions do not.
/// Saved scores depend on it: the walker's starts come from here.
class Rng {
 public:
  using result_type = std::uint64_t;

  explicit Rng(Stream stream) : engine_(Wide{stream.key()} << 64 | (stream / 0).key()) {}
  explicit Rng(std::uint64_t seed = 0) : Rng(Stream(seed)) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()() { return engine_(); }

  /// Uniform in [0, count). The bias, count / 2^64, is too small to be worth a branch.
  template <std::integral Integer>
  Integer below(Integer count) {
    return static_cast<Integer>(Wide{engine_()} * static_cast<std::uint64_t>(count) >> 64);
  }

  /// Uniform in [0, 1).
  double uniform() {
    return static_cast<double>(static_cast<std::int64_t>(engine_() >> 11)) * 0x1p-53;
  }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  bool chance(double probability) { return uniform() < probability; }

  /// Mean 0, standard deviation 1.
  double normal();

  /// An index, with a chance in proportion to its weight. Takes linear time.
  std::size_t weighted(std::span<const double> weights);

  decltype(auto) pick(auto&& items) { return items[below(std::size(items))]; }

  void shuffle(auto&& items) {
    for (std::size_t n = std::size(items); n > 1; --n) std::swap(items[n - 1], items[below(n)]);
  }

  void serialize(auto& archive) {
    auto words = std::bit_cast<std::array<std::uint64_t, 2>>(engine_);
    archive(words[0], words[1]);
    engine_ = std::bit_cast<pcg64_fast>(words);
  }

 private:
  using Wide = pcg_extras::pcg128_t;
  pcg64_fast engine_;
};

}  // namespace strider
