#include "gp/problems/crossover.hpp"

#include <set>

#include "gp/problems/bit_strings.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

using Items = std::vector<std::int32_t>;

// Eiben and Smith's examples, counted from 0.
const Items ordered{0, 1, 2, 3, 4, 5, 6, 7, 8};
const Items mixed{8, 2, 6, 7, 1, 5, 4, 0, 3};

TEST(Crossover, OrderGivesTheTextbookChild) {
  Items child = ordered;
  order_crossover(child, mixed, {3, 7});
  EXPECT_EQ(child, (Items{2, 7, 1, 3, 4, 5, 6, 0, 8}));
}

TEST(Crossover, PartiallyMappedGivesTheTextbookChild) {
  Items child = mixed;
  mapped_crossover(child, ordered, {3, 7});
  EXPECT_EQ(child, (Items{8, 2, 1, 3, 4, 5, 6, 0, 7}));
}

/// The numbers of changes of parent along children of all zeros and all ones.
std::set<int> cuts_made(Crossover kind) {
  const BitStrings strings(130, {kind});
  const Bits ones = strings.parse({"", std::string(130, '1')});
  Rng rng(1);
  std::set<int> counts;
  for (int i = 0; i < 500; ++i) {
    Bits child(ones.size());
    strings.cross(child, ones, rng);
    EXPECT_EQ(child.back() >> 2, 0);
    int cuts = 0;
    for (std::size_t bit = 1; bit < 130; ++bit)
      cuts += bit_at(child, bit) != bit_at(child, bit - 1) ? 1 : 0;
    counts.insert(cuts);
  }
  return counts;
}

TEST(Crossover, OfBitsCutsOnceTwiceOrEverywhere) {
  EXPECT_EQ(cuts_made(Crossover::one_point), std::set{1});
  EXPECT_EQ(*cuts_made(Crossover::two_point).rbegin(), 2);
  EXPECT_GT(*cuts_made(Crossover::uniform).begin(), 40);
}

TEST(Mutation, FlipsBitsAtTheGivenRate) {
  Rng rng(1);
  Bits bits(1000);
  BitStrings(64'000, {Crossover::uniform, 0.1}).mutate(bits, rng);
  EXPECT_NEAR(count_ones(bits), 6400, 300);
}

}  // namespace
}  // namespace strider::test
