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
    {"xz_config_file", "yes | head -c 20M | xz -0 > f", "solve queens 8 --config f",
     "the limit of 1 MB"},
    {"bzip2_config_file", "yes | head -c 2M | bzip2 -1 > f", "solve queens 8 --config f",
     "the limit of 1 MB"},
    {"zstd_config_file", "yes | head -c 20M | zstd > f", "solve queens 8 --config f",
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
    {"body_nodes", "yes '[[nodes]]' | head -n 65 > f.toml", "evolve --set body=f.toml",
     "limit of 64"},
    {"pruned_nodes",
     "echo '(R 1)' > f; for i in {1..16}; do { echo '(+'; cat f f; echo ')'; } > g; mv g f; done; "
     "cat f f f > g",
     "show g --prune", "limit of 250000 nodes"},
    {"cities", "echo 'TYPE: TSP\nDIMENSION: 10000001' > f", "solve tsp f", "1 to 10000000"},
    {"claimed_matrix",
     "printf '%s\\n' DIMENSION:9999999 EDGE_WEIGHT_{TYPE:EXPLICIT,FORMAT:UPPER_ROW,SECTION} > f",
     "solve tsp f", "cannot fit"},
    {"coordinate",
     "echo 'DIMENSION: 1\nEDGE_WEIGHT_TYPE: ATT\nNODE_COORD_SECTION 1 0 300000001' > f",
     "solve tsp f", "±300000000"},
    {"matrix_cities", "yes $(yes 0 | head -n 5001 | paste -sd,) | head -n 5001 > f", "solve tsp f",
     "at most 5000 cities"},
    {"road_cities", "{ echo from,to,km; seq -f 'hub,t%g,1' 5000; } > f", "solve tsp f",
     "at most 5000 cities"},
    {"path_stops", "", "solve tsp random:5001 --set open=true", "at most 5000 stops"},
    {"tour_file", "truncate -s 257M f", "check tsp random:9 f", "limit of 256 MB"},
    {"tour_cities", "yes 1 | head -c 60M > f", "check tsp random:9 f",
     "more than the instance's 9"},
    {"sat_variables", "echo p cnf 20000001 1 > f", "solve sat f", "0 to 20000000"},
    {"weighted_variables", "echo h 20000001 0 > f", "solve sat f", "to 20000000"},
    {"soft_weights", "yes 5000000000000000000 1 0 | head -n 2 > f", "solve sat f", "2^63"},
    {"sat_literals", "", "solve sat random:16000000", "200 million literals"},
    {"assignment_file", "truncate -s 257M f", "check sat random:9 f", "limit of 256 MB"},
    {"vertices", "echo p edge 1000001 0 > f", "solve color f", "1 to 1000000"},
    {"named_vertices", "{ echo from,to; seq 1000002 | paste -d, - -; } > f", "solve color f",
     "limit of 1000000 vertices"},
    {"random_vertices", "", "solve color random:4001", "1 to 4000"},
    {"degree", "{ echo p edge 30002 30001; seq -f 'e 1 %g' 2 30002; } > f", "solve color f",
     "the limit is 30000"},
    {"color_counts",
     "{ echo p edge 1000000 0; for i in {1..269}; do seq -f \"e $i %g\" $i; done; } > f",
     "solve color f --threads 1", "limit of 268435456"},
    {"coloring_file", "truncate -s 65M f", "check color usa f", "limit of 64 MB"},
    {"facilities", "echo 1025 > f", "solve qap f", "1 to 1024"},
    {"qap_cost", "echo '1\n10000001\n10000000' > f", "solve qap f", "could pass 1e14"},
    {"qap_solution_file", "truncate -s 2M f", "check qap random:9 f", "limit of 1 MB"},
    {"jobs", "echo 1001 1 > f", "solve jobshop f", "1 to 1000"},
    {"operations", "echo 1000 101 > f", "solve jobshop f", "1 to 100"},
    {"flexible_operations",
     "{ echo 1000 2 1; yes 101 $(yes 1 1 1 | head -n 101) | head -n 1000; } > f", "solve jobshop f",
     "limit of 100000 operations"},
    {"shop_time", "echo '1 2\n0 1000000000 1 1' > f", "solve jobshop f", "limit of 1000000000"},
    {"shops", "yes '1 1\n0 1' | head -n 2002 > f", "solve jobshop f", "at most 1000 instances"},
    {"shop_file", "truncate -s 17M f", "solve jobshop f", "limit of 16 MB"},
    {"schedule_file", "truncate -s 5M f", "check jobshop random:3 f", "limit of 4 MB"},
    {"residues", "yes H | head -n 1001 > f", "solve protein f", "at most 1000 residues"},
    {"chain_file", "truncate -s 2M f", "solve protein f", "limit of 1 MB"},
    {"queens", "", "solve queens 100000001", "1 to 100000000"},
    {"queen_rows", "yes 1 | head -c 40M > f", "check queens 8 f", "expected 8 values"},
    {"bits", "", "solve onemax 100000001", "1 to 100000000"},
    {"corners", "", "solve hypercube random:17", "1 to 16"},
    {"tiles", "", "solve puzzle $(seq -s, 0 63)", "49 tiles"},
    {"puzzle_moves", "yes r d l u | head -n 25001 > f", "check puzzle 0,1,2,3 f",
     "at most 100000 moves"},
    {"tower_of_powers", "{ yes 'x1**' | head -n 150; echo x2; } > f", "check regress random:20 f",
     "nested deeper than the limit of 200"},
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
