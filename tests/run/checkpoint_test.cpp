// Contents that carry a right checksum and are still no checkpoint.

#include "gp/store/checkpoint.hpp"

#include "gp/core/archive.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

TEST(Checkpoint, ContentsCutAnywhereAreDamaged) {
  const std::string file = encode({.recipe = {"queens", "8"}, .islands = {{.state = "ab"}}});
  const std::string contents = file.substr(file.find('\n') + 1);
  EXPECT_EQ(decode(with_header(contents))->recipe.problem, "queens");
  for (std::size_t length = 0; length < contents.size(); ++length)
    EXPECT_FALSE(decode(with_header(contents.substr(0, length)))) << length;
}

TEST(Checkpoint, AVastLengthIsDamageAndAllocatesNothing) {
  for (const std::uint64_t length : {std::uint64_t{1} << 40, ~std::uint64_t{0}})
    EXPECT_FALSE(decode(with_header(to_bytes(length), 1)));
}

TEST(Checkpoint, AnyByteButZeroIsATrueFlag) {
  bool flag = false;
  from_bytes(to_bytes(std::uint8_t{2}), flag);
  EXPECT_EQ(to_bytes(flag), to_bytes(true));
}

}  // namespace
}  // namespace strider::test
