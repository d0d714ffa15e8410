#include <atomic>
#include <cmath>

#include "gp/core/files.hpp"
#include "gp/core/options.hpp"
#include "gp/core/random.hpp"
#include "gp/core/statistics.hpp"
#include "gp/core/text.hpp"
#include "gp/core/thread_pool.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

TEST(Text, ReadsDurations) {
  EXPECT_EQ(parse_duration("90"), 90);
  EXPECT_EQ(parse_duration("250ms"), 0.25);
  EXPECT_EQ(parse_duration("1h30m"), 5400);
  EXPECT_EQ(parse_duration("1.5min"), 90);
  EXPECT_EQ(parse_duration("2d"), 172800);
  for (const char* bad : {"", "h", "8x", "1h30", "nan", "1,5h"})
    EXPECT_EQ(parse_duration(bad), std::nullopt) << bad;
}

TEST(Options, NameTheNearestValidKeyOrValue) {
  const auto error_of = [](const std::string& assignment) {
    return input_error([&] {
      Options options;
      options.give(assignment);
      options.integer("population", 100, {2, 1000}, "");
      options.real("rate", 0.5, {0, 1}, "");
      options.word("selection", "rank", {"rank", "roulette"}, "");
      options.refuse_unknown();
    });
  };
  EXPECT_EQ(error_of("Population=1e3"), "no error");
  EXPECT_THAT(error_of("populaton=5"), HasSubstr("the nearest is population"));
  EXPECT_THAT(error_of("population=1"), HasSubstr("the nearest valid value is 2"));
  EXPECT_THAT(error_of("population=2.5"), HasSubstr("not a whole number"));
  EXPECT_THAT(error_of("rate=nan"), HasSubstr("not a number"));
  EXPECT_THAT(error_of("selection=rulette"), HasSubstr("the nearest is roulette"));
  EXPECT_THAT(error_of("rate"), HasSubstr("expected key=value"));
}

TEST(Random, StreamsAreSplitMix64) {
  // The generator's well-known first output for the seed 1234567.
  EXPECT_EQ(Stream(1234567).key(), 6457827717110365317U);
}

TEST(Random, NeighbouringStreamsAreUnrelated) {
  std::vector<double> draws;
  std::vector<double> products;
  for (std::uint64_t slot = 0; slot < 20000; ++slot) {
    draws.push_back(Rng(Stream(1) / slot).uniform() - 0.5);
    products.push_back(draws.back() * (Rng(Stream(1) / (slot + 1)).uniform() - 0.5));
  }
  EXPECT_NEAR(mean(draws), 0, 4 * standard_error(draws));
  EXPECT_NEAR(standard_error(draws) * std::sqrt(20000), std::sqrt(1.0 / 12), 0.005);
  EXPECT_NEAR(mean(products), 0, 4 * standard_error(products));
}

TEST(ThreadPool, RunsEveryTaskOfNestedLoopsOnce) {
  ThreadPool pool(4);
  std::vector<int> runs(30 * 40);
  pool.for_each(30, [&](std::size_t outer) {
    pool.for_each(40, [&](std::size_t inner) { ++runs[outer * 40 + inner]; });
  });
  EXPECT_THAT(runs, testing::Each(1));
}

TEST(ThreadPool, UsesItsThreadsAtOnce) {
  ThreadPool pool(3);
  std::atomic<int> arrived = 0;
  pool.for_each(3, [&](std::size_t) {
    ++arrived;
    EXPECT_TRUE(eventually([&] { return arrived == 3; }));
  });
}

TEST(ThreadPool, PassesOnAnExceptionAndStillWorks) {
  ThreadPool pool(3);
  const auto fail_once = [](std::size_t i) {
    if (i == 17) throw std::range_error("17");
  };
  EXPECT_THROW(pool.for_each(100, fail_once), std::range_error);
  std::atomic<std::size_t> sum = 0;
  pool.for_each(100, [&](std::size_t i) { sum += i; });
  EXPECT_EQ(sum, 4950);
}

TEST(Files, AreWrittenThroughALink) {
  const Scratch scratch;
  std::filesystem::create_symlink(scratch.write("target", "old"), scratch / "link");
  write_file(scratch / "link", "new");
  EXPECT_EQ(read(scratch / "target"), "new");
}

}  // namespace
}  // namespace strider::test
