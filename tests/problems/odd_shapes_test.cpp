// Instances whose shape could make the set-up take quadratic time or worse. Each needs under a
// second, and would need minutes; the limit on CPU time only ends such a run.

#include "tests/support/support.hpp"

namespace strider::test {
namespace {

/// Solves, for one generation, the instance that an awk program prints.
double first_value(const std::string& problem, const std::string& program) {
  const Scratch scratch;
  const std::string script =
      R"(awk "BEGIN { $1 }" > "$2"; ulimit -t 30; exec "$0" solve "$3" "$2" --generations 1 --json)";
  return run_program({"bash", "-c", script, command_path(), program, scratch / "f", problem})
      .number("value");
}

std::string tsplib(const std::string& type, const std::string& coordinates) {
  return R"(print "DIMENSION: 200000\nEDGE_WEIGHT_TYPE: )" + type +
         R"(\nNODE_COORD_SECTION"; for (i = 1; i <= 200000; ++i) print i, )" + coordinates;
}

TEST(OddShape, CitiesInAStraightRow) {
  EXPECT_NEAR(first_value("tsp", tsplib("EUC_2D", "10 * i, 0")), 2 * 1'999'990, 20'000);
}

TEST(OddShape, CitiesOnOneSite) {
  EXPECT_EQ(first_value("tsp", tsplib("EUC_2D", "5, 5")), 0);
  EXPECT_EQ(first_value("tsp", tsplib("GEO", "5, 5")), 200'000) << "GEO adds 1 to each distance";
}

TEST(OddShape, AUnitThatFalsifiesAllButOneLiteralOfALongClause) {
  EXPECT_EQ(first_value("sat", R"(n = 500000; print "p cnf", n, n
                                  for (i = 1; i <= n; ++i) print i; print 0
                                  for (i = 1; i < n - 1; ++i) print -i, n - 1, 0
                                  print 1 - n, 0)"),
            0);
}

}  // namespace
}  // namespace strider::test
