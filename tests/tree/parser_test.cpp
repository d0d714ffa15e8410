#include <bit>

#include "gp/tree/printer.hpp"
#include "tests/support/support.hpp"
#include "tests/tree/fixtures.hpp"

namespace strider::test {
namespace {

TEST(Parser, ReadsBackWhatWasPrinted) {
  const Breeder breeder = walker_breeder();
  Rng rng(1);
  for (int i = 0; i < 500; ++i) {
    const Forest forest = awkward_forest(breeder, rng);
    const std::string text = to_sexpr(forest, walker_language());
    const Forest read = parse_forest({"test", text}, walker_language(), walker_roots);
    ASSERT_EQ(read, forest) << text;
    ASSERT_EQ(to_sexpr(read, walker_language()), text);
  }
}

TEST(Parser, KeepsEveryBitOfAConstant) {
  Rng rng(2);
  for (int i = 0; i < 5000; ++i) {
    const std::uint64_t bits = rng();
    if (!std::isfinite(std::bit_cast<double>(bits))) continue;
    const std::string text =
        to_sexpr(make_constant(0, std::bit_cast<double>(bits)), walker_language());
    ASSERT_EQ(std::bit_cast<std::uint64_t>(parse_real_tree(text)[0].value), bits) << text;
  }
}

TEST(Parser, ReadsProgramsAsPeopleTypeThem) {
  const Tree clean = parse_real_tree("(I(B true)(-(R -0.5)(R 0.0001))(+(R 1)(X(N 2))))");
  EXPECT_EQ(parse_real_tree("( i (b TRUE) ; why\r\n(\u2212 (r\u00A0\u2212.5) (R 1.0E-4)) # more\n\n"
                            "\t(+ (R +1) (x (n 2))) )"),
            clean);
}

TEST(Parser, NamesThePlaceAndCauseOfEachError) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"(R 0,5)", "test:1:4: \"0,5\" has a decimal comma"},
      {"(X\n (N 3))", "test:2:5: there is no node \"3\""},
      {"(+ (R 1))", "test:1:9: (+ ...) takes 2 arguments"},
      {"(+ (R 1) (R 2) (R 3))", "test:1:16: (+ ...) takes 2 arguments"},
      {"(+ (R 1) (B true))", "test:1:10: wrong type"},
      {"(B true)", "test:1:1: wrong type"},
      {"(+ (R 1) (R 2)", "test:1:1: unbalanced brackets"},
      {"(R 1))", "test:1:6: unbalanced brackets"},
      {"(+ (R \u22121) oops (R 2))", "test:1:11: stray text \"oops\""},
      {"(sin (R 1))", "test:1:2: \"sin\" is not one of"},
      {"(R nan)", "not a finite number"},
      {"(R 1e999)", "not a finite number"},
      {"(R)", "takes one value"},
      {"()", "must be followed by one of"},
      {"(R 1)(R 2)", "test:1:6: expected 1 program,"},
      {"", "found 0"}};
  for (const auto& sample : cases) {
    EXPECT_THAT(input_error([&] { parse_real_tree(sample.first); }), HasSubstr(sample.second));
  }
}

TEST(Parser, StopsAtTheLimitOfNesting) {
  const auto nested = [](int levels) {
    std::string text;
    for (int i = 1; i < levels; ++i) text += "(+(R 1)";
    return text + "(R 1)" + std::string(levels - 1, ')');
  };
  EXPECT_EQ(depth(parse_real_tree(nested(1000))), 1000);
  for (const int levels : {1001, 1'000'000}) {
    EXPECT_THAT(input_error([&] { parse_real_tree(nested(levels)); }), HasSubstr("limit of 1000"));
  }
}

}  // namespace
}  // namespace strider::test
