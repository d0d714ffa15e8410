// Input past a stated limit is refused with that limit, in little memory and little CPU time.

#include "tests/support/support.hpp"

namespace strider::test {
namespace {

struct Excess {
  std::string name;
  std::string make;     ///< a shell command that writes the file f; may be empty
  std::string command;  ///< strider's arguments
  std::string message;

  friend std::ostream& operator<<(std::ostream& out, const Excess& excess) {
    return out << excess.name;
  }
};

const std::vector<Excess> excesses{
    {"instance_file", "truncate -s 1025M f", "solve tsp f", "the limit of 1024 MB"},
    {"solution_file", "truncate -s 1025M f", "check queens 8 f", "the limit of 1024 MB"},
    {"config_file", "truncate -s 2M f", "solve queens 8 --config f", "the limit of 1 MB"},
    {"packed_config_file", "yes | head -c 20M | gzip -1 > f", "solve queens 8 --config f",
     "the limit of 1 MB"},
    {"endless_config_file", "", "solve queens 8 --config /dev/zero", "the limit of 1 MB"},
    {"config_nesting", "{ printf 'a = '; yes [ | head -n 100000; } > f",
     "solve queens 8 --config f", "depth of 256"},
    {"best_known_file", "truncate -s 65M f", "compare queens 8 --engines hill --best-known f",
     "the limit of 64 MB"},
    {"islands", "", "solve queens 8 --islands 4097", "1 to 4096"},
    {"threads", "", "solve queens 8 --threads 1025", "1 to 1024"},
    {"population", "", "solve queens 8 --engine ga --set population=10000001", "2 to 1e+07"},
    {"runs", "", "compare queens 8 --engines hill --runs 1000001", "1 to 1000000"},
};

class Limit : public testing::TestWithParam<Excess> {};

TEST_P(Limit, IsKeptUnderUlimit) {
  const Scratch scratch;
  const Excess& excess = GetParam();
  // 400 MB of address space, of which the shared libraries take a tenth, and 5 s of CPU time.
  const std::string script = "cd \"$1\"\n" + excess.make +
                             "\nulimit -v 400000\nulimit -t 5\nexec \"$0\" " + excess.command;
  const Finished refused = run_program({"bash", "-c", script, command_path(), scratch / "."});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr(excess.message));
}

INSTANTIATE_TEST_SUITE_P(Past, Limit, testing::ValuesIn(excesses));

}  // namespace
}  // namespace strider::test
