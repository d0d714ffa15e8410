#include "gp/problems/bit_strings.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "gp/core/text.hpp"
#include "gp/problems/reading.hpp"

namespace strider {
namespace {

constexpr std::uint64_t all_ones = ~std::uint64_t{0};

std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

/// The lowest `count` bits, from 1 to 64.
std::uint64_t low_bits(std::size_t count) { return all_ones >> (64 - count); }

void take(std::uint64_t& word, std::uint64_t other, std::uint64_t mask) {
  word ^= (word ^ other) & mask;
}

std::size_t sum_of_popcounts(const Bits& bits) {
  std::size_t ones = 0;
  for (const std::uint64_t word : bits) ones += std::popcount(word);
  return ones;
}

}  // namespace

#ifdef __x86_64__
// The base instruction set has no population count, so the processor is asked at run time.
[[gnu::target("popcnt"), gnu::flatten]] static std::size_t count_in_hardware(const Bits& bits) {
  return sum_of_popcounts(bits);
}
#endif

std::size_t count_ones(const Bits& bits) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("popcnt")) return count_in_hardware(bits);
#endif
  return sum_of_popcounts(bits);
}

BitStrings::Settings BitStrings::Settings::read(Options& options) {
  return {read_string_crossover(options, Crossover::uniform),
          options.optional_real("flip_rate", {1e-12, 1},
                                "chance that a mutation flips each bit; one bit if not set")};
}

BitStrings::BitStrings(std::size_t length, const Settings& settings)
    : length_(length), settings_(settings) {}

Bits BitStrings::random(Rng& rng) const {
  Bits bits(words_for(length_));
  for (std::uint64_t& word : bits) word = rng();
  bits.back() &= low_bits((length_ - 1) % 64 + 1);
  return bits;
}

void BitStrings::mutate(Bits& bits, Rng& rng) const {
  if (!settings_.flip_rate) return flip(bits, rng.below(length_));
  // The gap to the next flip is geometric, which saves a draw for every bit.
  const double log_keep = std::log1p(-*settings_.flip_rate);
  const auto gap = [&] { return static_cast<std::size_t>(std::log1p(-rng.uniform()) / log_keep); };
  for (std::size_t i = gap(); i < length_; i += 1 + gap()) flip(bits, i);
}

void BitStrings::cross(Bits& child, const Bits& other, Rng& rng) const {
  if (settings_.crossover == Crossover::uniform) {
    Rng local = rng;  // stays in registers
    for (std::size_t i = 0; i < child.size(); ++i) take(child[i], other[i], local());
    rng = local;
    return;
  }
  const auto [begin, end] = Segment::draw(settings_.crossover, length_, rng);
  if (begin == end) return;
  const std::size_t first = begin / 64;
  const std::size_t last = (end - 1) / 64;
  for (std::size_t i = first; i <= last; ++i) {
    take(child[i], other[i],
         (i == first ? all_ones << begin % 64 : all_ones) &
             (i == last ? low_bits((end - 1) % 64 + 1) : all_ones));
  }
}

std::vector<double> BitStrings::features(const Bits& bits) const {
  return {static_cast<double>(count_ones(bits)) / static_cast<double>(length_)};
}

std::string BitStrings::print(const Bits& bits) const {
  std::string text(length_ + 1, '\n');
  for (std::size_t i = 0; i < length_; ++i) text[i] = bit_at(bits, i) ? '1' : '0';
  return text;
}

Bits BitStrings::parse(const Source& source) const {
  Bits bits(words_for(length_));
  std::size_t count = 0;
  for_each_item(source.text, [&](std::string_view word) {
    if (word.find_first_not_of("01") != std::string_view::npos)
      source.fail(word, fmt::format("{} is not made of the bits 0 and 1", in_quotes(word)));
    for (const char digit : word) {
      if (digit == '1' && count < length_) flip(bits, count);
      ++count;
    }
  });
  require_count(source, count, length_);
  return bits;
}

Datum BitStrings::datum(const Bits& bits) const {
  std::vector<std::int64_t> digits(length_);
  for (std::size_t i = 0; i < length_; ++i) digits[i] = bit_at(bits, i) ? 1 : 0;
  return digits;
}

}  // namespace strider
