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
    {"table_lines", "yes 1,2 | head -n 10000001 > f", "solve regress f", "limit of 10000000 lines"},
    {"table_cells", "yes $(seq -s, 1000 | tr -d 0-9)1 | head -n 50001 > f", "solve regress f",
     "limit of 50000000 cells"},
    {"table_columns", "seq -s, 100001 > f", "solve regress f", "limit of 100000 columns"},
    {"regress_columns", "seq -s, 1001 > f", "solve regress f", "2 to 1000 columns"},
    {"regress_rows", "", "solve regress random:1000001", "4 to 1000000"},
    {"formula_file", "truncate -s 2M f", "check regress random:9 f", "limit of 1 MB"},
    {"formula_factors", "yes 1 | head -n 50001 | paste -sd+ > f", "check regress random:9 f",
     "limit of 50000 factors"},
    {"formula_terms", "yes x1 | head -n 1001 | paste -sd+ > f", "check regress random:9 f",
     "limit of 1000"},
    {"formula_nesting", "yes '(' | head -n 201 > f", "check regress random:9 f", "limit of 200"},
    {"function_variables", "", "solve function x$(seq -s+x 10001)", "limit of 10000 variables"},
    {"function_size", "", "solve function sphere:10001", "1 to 10000"},
    {"trail_side", "echo 1001 1000 > f", "solve ant f", "1 to 1000"},
    {"circuit_inputs", "", "solve parity 21", "2 to 20"},
    {"program_nodes",
     "echo '(d0)' > f; for i in {1..21}; do { echo '(or'; cat f f; echo ')'; } > g; mv g f; done",
     "check parity 2 f", "limit of 4000000 nodes"},
    {"walker_file", "truncate -s 17M f", "score f", "limit of 16 MB"},
    {"walker_nesting", "yes '(+' | head -n 1001 > f", "show f", "limit of 1000"},
    {"walker_keys", "{ echo '(R 0)(R 0)(R 0)==='; yes 'Note: 1' | head -n 1001; } > f", "score f",
     "limit of 1000 keys"},
    {"pruned_nodes",
     "echo '(R 1)' > f; for i in {1..16}; do { echo '(+'; cat f f; echo ')'; } > g; mv g f; done; "
     "cat f f f > g",
     "show g --prune", "limit of 250000 nodes"},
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
