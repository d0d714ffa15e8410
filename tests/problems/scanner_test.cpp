#include "gp/problems/scanner.hpp"

#include <fmt/format.h>

#include "gp/problems/reading.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

TEST(Scanner, ReadsWordsAndLinesWhateverEndsALine) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const Source source{"f", fmt::format("c note{0}{0}NAME : a b {0} 12\t-2.5{0}x", end)};
    Scanner scanner(source);
    scanner.skip_comments('c');
    EXPECT_FALSE(scanner.accept("TYPE"));
    EXPECT_TRUE(scanner.accept("NAME"));
    EXPECT_EQ(scanner.rest_of_line(), ": a b");
    EXPECT_EQ(scanner.integer({0, 20}, "a count"), 12);
    EXPECT_FALSE(scanner.at_line_end());
    EXPECT_EQ(scanner.real("a length"), -2.5);
    EXPECT_TRUE(scanner.at_line_end());
    EXPECT_THAT(input_error([&] { scanner.integer({0, 9}, "a digit"); }), HasSubstr("f:5:1: "));
    EXPECT_EQ(input_error([&] { scanner.word("a city"); }),
              "f:5:2: the file ends where a city should follow");
  }
}

TEST(Scanner, RefusesAClaimThatCannotFitInTheFile) {
  const Source source{"f", "3 1 2 3"};
  Scanner scanner(source);
  scanner.word("a count");
  EXPECT_EQ(input_error([&] { scanner.require_room(3, "3 items"); }), "no error");
  EXPECT_THAT(input_error([&] { scanner.require_room(4, "4 items"); }), HasSubstr("cut short"));
}

TEST(Reading, RefusesCommasThatMayBeDecimal) {
  EXPECT_THAT(read_reals({"f", "(1.5; 2)"}), testing::ElementsAre(1.5, 2));
  EXPECT_THAT(input_error([] { read_reals({"f", "1,5;2,5"}); }),
              HasSubstr("f:1:2: beside semicolons"));
}

class Packed : public testing::TestWithParam<std::string> {
 protected:
  std::string packed(const std::string& text) {
    return run_program({GetParam(), "-c", scratch_.write("plain", text)}).out;
  }

  Scratch scratch_;
};

TEST_P(Packed, FileIsUnpackedWhateverItsName) {
  EXPECT_EQ(open_instance(scratch_.write("a.txt", packed("1 2\n"))).text, "1 2\n");
  EXPECT_EQ(open_instance(scratch_.write("two", packed("1 ") + packed("2\n"))).text, "1 2\n");
}

TEST_P(Packed, FileThatIsCutShortIsRefused) {
  std::string text;
  for (int i = 0; i < 60; ++i) text += std::to_string(i * i * 7919) + "\n";
  const std::string whole = packed(text);
  for (std::size_t size = 6; size < whole.size(); ++size) {
    EXPECT_THAT(input_error([&] { open_instance(scratch_.write("cut", whole.substr(0, size))); }),
                HasSubstr("damaged or cut short"))
        << size;
  }
}

TEST_P(Packed, LimitHoldsForTheUnpackedText) {
  const std::string path = scratch_.write("large", packed(std::string(2 * megabyte, '1')));
  EXPECT_THAT(input_error([&] { read_source(path, megabyte); }), HasSubstr("limit of 1 MB"));
}

INSTANTIATE_TEST_SUITE_P(Formats, Packed, testing::Values("gzip", "xz"));

}  // namespace
}  // namespace strider::test
