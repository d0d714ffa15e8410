#include <fmt/format.h>

#include <bit>

#include "gp/problems/bit_strings.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

constexpr int most_bits = 16;

std::vector<double> read_values(const Source& input, Stream instance) {
  if (const auto bits = random_size(input, {1, most_bits}, "a number of bits")) {
    Rng rng(instance);
    std::vector<double> values(std::size_t{1} << *bits);
    for (double& value : values) value = rng.below(1000) / 100.0;
    return values;
  }
  std::vector<double> values = read_reals(input);
  if (values.size() < 2 || values.size() > 1 << most_bits || !std::has_single_bit(values.size())) {
    input.fail(input.text.size(),
               fmt::format("expected 2, 4, 8 ... {} values, one for each corner; found {}",
                           1 << most_bits, values.size()));
  }
  return values;
}

/// A value for each corner of a cube. Corner 101 has the value at index 5.
///
/// It names no lowest cost, so that a chain goes on past the best corner and its visits settle.
class Hypercube : public BitStrings {
 public:
  struct Settings {
    BitStrings::Settings strings;
    Stream instance;

    static Settings read(Options& options) {
      return {BitStrings::Settings::read(options), read_instance(options)};
    }
  };

  class State : public FlipState<Hypercube> {
   public:
    State(const Hypercube& cube, const Bits& bits) : FlipState(cube, bits), cube_(cube) {}

    [[nodiscard]] std::size_t state_count() const { return cube_.values_.size(); }
    [[nodiscard]] std::size_t state_number() const { return cube_.index_[solution()[0]]; }

   private:
    const Hypercube& cube_;
  };

  Hypercube(const Source& input, const Settings& settings)
      : Hypercube(read_values(input, settings.instance), settings.strings) {}

  [[nodiscard]] static Measure measure() { return {.name = "value", .maximised = true}; }
  [[nodiscard]] double cost(const Bits& bits) const { return -values_[index_[bits[0]]]; }

  [[nodiscard]] double cost_after_flip(const Bits& bits, double /*cost*/, std::size_t bit) const {
    return -values_[index_[bits[0] ^ std::uint64_t{1} << bit]];
  }

 private:
  Hypercube(std::vector<double> values, const BitStrings::Settings& settings)
      : BitStrings(std::countr_zero(values.size()), settings),
        values_(std::move(values)),
        index_(values_.size()) {
    for (std::size_t word = 1; word < index_.size(); ++word)
      index_[word] = index_[word / 2] / 2 + word % 2 * (index_.size() / 2);
  }

  std::vector<double> values_;
  /// By a string's word. The first bit is the word's lowest, and the index's highest.
  std::vector<std::uint32_t> index_;
};

}  // namespace

ProblemEntry hypercube_problem() {
  return make_entry<Hypercube>(
      {.name = "hypercube",
       .summary = "the best corner of a cube, and how often each is visited",
       .input = "2^n values, such as 2,4.25,4,3,2.5,4.5,3,3.5; or random:n",
       .engine = "tabu",
       .default_seconds = 0.5,
       .largest_solution_file = megabyte});
}

}  // namespace strider
