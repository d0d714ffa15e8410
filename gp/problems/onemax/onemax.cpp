#include "gp/problems/bit_strings.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

/// As many ones as possible: the simplest landscape, with one peak and no traps.
class OneMax : public BitStrings {
 public:
  using State = FlipState<OneMax>;

  OneMax(const Source& input, const Settings& settings)
      : BitStrings(read_size(input, {1, 100'000'000}, "a number of bits"), settings) {}

  [[nodiscard]] static Measure measure() { return {.name = "ones", .maximised = true}; }
  [[nodiscard]] double lowest_cost() const { return -static_cast<double>(length()); }

  /// The last zero takes as many tries to find as there are bits.
  void suggest(Options& options) const {
    options.suggest("patience", std::to_string(20 * length()));
  }

  [[nodiscard]] static double cost(const Bits& bits) {
    return -static_cast<double>(count_ones(bits));
  }

  [[nodiscard]] static double cost_after_flip(const Bits& bits, double cost, std::size_t bit) {
    return cost + (2 * static_cast<int>(bit_at(bits, bit)) - 1);
  }
};

}  // namespace

ProblemEntry onemax_problem() {
  return make_entry<OneMax>({.name = "onemax",
                             .summary = "a string of N bits with as many ones as possible",
                             .input = "N",
                             .engine = "hill"});
}

}  // namespace strider
