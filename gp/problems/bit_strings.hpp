#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gp/core/facts.hpp"
#include "gp/core/source.hpp"
#include "gp/problems/crossover.hpp"

namespace strider {

/// Bit i is bit i % 64 of word i / 64. The unused bits of the last word are 0.
using Bits = std::vector<std::uint64_t>;

inline bool bit_at(const Bits& bits, std::size_t i) { return (bits[i / 64] >> i % 64 & 1) != 0; }
inline void flip(Bits& bits, std::size_t i) { bits[i / 64] ^= std::uint64_t{1} << i % 64; }

std::size_t count_ones(const Bits& bits);

/// Everything but the cost, for a problem whose solutions are strings of bits.
class BitStrings {
 public:
  using Solution = Bits;

  struct Settings {
    Crossover crossover;
    std::optional<double> flip_rate;

    static Settings read(Options& options);
  };

  BitStrings(std::size_t length, const Settings& settings);

  [[nodiscard]] std::size_t length() const { return length_; }

  [[nodiscard]] Bits random(Rng& rng) const;
  void mutate(Bits& bits, Rng& rng) const;
  void cross(Bits& child, const Bits& other, Rng& rng) const;

  /// The share of ones.
  [[nodiscard]] std::vector<double> features(const Bits& bits) const;

  [[nodiscard]] std::string print(const Bits& bits) const;
  [[nodiscard]] Bits parse(const Source& source) const;
  [[nodiscard]] Datum datum(const Bits& bits) const;

 private:
  std::size_t length_;
  Settings settings_;
};

/// Moves by flipping one bit. P is a BitStrings with cost(bits) and
/// cost_after_flip(bits, their cost, index).
template <class P>
class FlipState {
 public:
  using Move = std::uint32_t;

  FlipState(const P& problem, Bits bits)
      : problem_(problem),
        length_(problem.length()),
        bits_(std::move(bits)),
        cost_(problem.cost(bits_)) {}

  [[nodiscard]] const Bits& solution() const { return bits_; }
  [[nodiscard]] double cost() const { return cost_; }
  [[nodiscard]] Move propose(Rng& rng) const { return rng.below(length_); }
  [[nodiscard]] double cost_after(Move bit) const {
    return problem_.cost_after_flip(bits_, cost_, bit);
  }
  [[nodiscard]] static Move inverse(Move bit) { return bit; }

  void apply(Move bit) {
    cost_ = cost_after(bit);
    flip(bits_, bit);
  }

  [[nodiscard]] std::uint64_t move_count() const { return length_; }
  void for_each_move(auto&& visit) const {
    for (Move bit = 0; bit < length_; ++bit) visit(bit, cost_after(bit));
  }

  [[nodiscard]] std::uint64_t attribute_count() const { return length_; }
  static void for_each_lost(Move bit, auto&& ban) { ban(bit); }
  [[nodiscard]] static bool is_tabu(Move bit, auto&& is_banned) { return is_banned(bit); }
  [[nodiscard]] static std::uint64_t hash_change(Move bit) { return Stream(bit).key(); }

 private:
  const P& problem_;
  Move length_;
  Bits bits_;
  double cost_;
};

}  // namespace strider
