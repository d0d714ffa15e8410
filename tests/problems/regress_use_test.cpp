// Tables as people have them, and what they do with a formula.

#include <fmt/format.h>

#include <cmath>

#include "gp/core/table_file.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

/// 40 rows from row(i, a, b), for which y = 2 a + 3 b is the usual law.
std::string rows_of(const std::function<std::string(int, double, double)>& row) {
  std::string text;
  for (int i = 0; i < 40; ++i)
    text += row(i, 1 + (i * 7 % 23) / 4.0, 2 + (i * 11 % 17) / 2.0) + '\n';
  return text;
}

std::string plane_rows(char separator) {
  return rows_of([&](int /*i*/, double a, double b) {
    return fmt::format("{1}{0}{2}{0}{3}", separator, a, b, 2 * a + 3 * b);
  });
}

class UsersTable : public testing::Test {
 protected:
  Finished fit(const std::string& table, const std::string& more = "") {
    return solve("regress " + scratch.write("a.txt", table) + " --generations 15 " + more);
  }

  Scratch scratch;
};

TEST_F(UsersTable, GivesTheCleanLaw) {
  const std::string named = rows_of([](int i, double a, double b) {
    return fmt::format("\"{}\" {} {} {}", i + 1, a, b, 2 * a + 3 * b);
  });
  for (const std::string& table :
       {"a,b,y\n1,,9\nNA,2,?\n" + plane_rows(','), "a,b,y\nm,s,kg\n" + plane_rows(','),
        "# Pendulum data\n# a b y\n" + plane_rows(' '),
        "a b y\n1 1 5\n#5 5 999\n# so far\n" + plane_rows(' '), "\"a\" \"b\" \"y\"\n" + named})
    EXPECT_EQ(fit(table).text("solution"), "2 * a + 3 * b") << table.substr(0, 40);
  EXPECT_EQ(fit("a,b,y\n1,,9\nNA,2,?\n" + plane_rows(',')).number("incomplete_rows"), 2);
  const std::string mixed = rows_of([](int i, double a, double b) {
    return fmt::format("{:.2f}   {}  {}\t\"car {}\"", 2 * a + 3 * b, a, b, i);
  });
  EXPECT_EQ(fit(mixed, "target_column=1").text("solution"), "2 * x2 + 3 * x3");
  expect_refusal(fit(mixed), "holds text, and not of two classes");
}

TEST_F(UsersTable, TellsAllItsFaultsAtOnce) {
  const Finished refused = fit("a,b,y\n1,2,8\n1x,2,3\n1,2,3 kg\n2x,2,3\n" + plane_rows(','));
  expect_refusal(refused,
                 "row 3, column 1 (\"a\"): \"1x\" is not a number (and 1 more in this column)");
  expect_refusal(refused, "row 4, column 3");
}

TEST_F(UsersTable, HasCategoriesDatesAndIdentifiersThatPredictReadsAlike) {
  const std::string table =
      "id,day,shift,a,y\n" + rows_of([](int i, double a, double /*b*/) {
        const int day = 1 + i * 5 % 28;
        return fmt::format("{},1970-01-{:02},{},{},{}", 100 + i, day, i % 3 == 0 ? "night" : "day",
                           a, 2 * a + (i % 3 == 0 ? 5 : 0) + 3 * (day - 1));
      });
  const Finished run = fit(table, "--out " + scratch / "run");
  EXPECT_EQ(run.text("solution"), "3 * day + 5 * shift_night + 2 * a");
  EXPECT_THAT(run.json("table_remarks"), HasSubstr("which is an identifier"));
  const std::string fresh = scratch.write(
      "new.csv", "a;shift;day\n1,5;night;1970-02-01\n;day;1970-01-01\n1;dusk;1970-01-01\n");
  EXPECT_EQ(run_strider({"predict", scratch / "run", fresh}).out,
            "a,shift,day,predicted "
            "y\n\"1,5\",night,1970-02-01,101\n,day,1970-01-01,\n1,dusk,1970-01-01,\n");
  EXPECT_THAT(run_strider({"predict", scratch / "run/best.txt", fresh}).out,
              HasSubstr("1970-02-01,101\n"));
  expect_refusal(run_strider({"predict", "2 * weight", fresh}), "lacks: \"weight\"");
  EXPECT_EQ(fit(table, "ignore=day ignore=shift").json("inputs"), R"([{"column":"a","name":"a"}])");
}

TEST_F(UsersTable, HasWeightsThatCountAsRepeatedRows) {
  // A constant's best value is the weighted mean, and its error the weighted variance.
  const std::string table = scratch.write("w.csv", "x,w,s,y\n1,3,1,0\n2,1,1,4\n3,4,0.5,10\n");
  const auto error_of = [&](const std::string& option, const std::string& other) {
    return run_strider({"check", "regress", table, scratch.write("f.txt", "2"), "--json", "--set",
                        "held_out=0", "--set", option, "--set", "ignore=" + other})
        .number("value");
  };
  EXPECT_DOUBLE_EQ(error_of("weights=w", "s"), (3 * 4 + 4 + 4 * 64) / 8.0);
  EXPECT_DOUBLE_EQ(error_of("uncertainties=s", "w"), (4 + 4 + 4 * 64) / 6.0);
  const std::string doubtful =
      "a,b,s,y\n" + rows_of([](int i, double a, double b) {
        return fmt::format("{},{},{},{}", a, b, i % 5 == 2 ? 1e4 : 1,
                           2 * a + 3 * b + (i % 5 == 2 ? 50 : 0.01 * std::sin(i * i)));
      });
  EXPECT_EQ(fit(doubtful, "uncertainties=s").text("solution"), "2 * a + 3 * b");
}

TEST_F(UsersTable, WithTwoClassesGetsProbabilities) {
  const Finished run = fit("a,b,kind\n" + rows_of([](int /*i*/, double a, double b) {
                             return fmt::format("{},{},{}", a, b, a > 3.6 ? "tall" : "short");
                           }),
                           "--out " + scratch / "run");
  EXPECT_GE(run.number("held_out_accuracy"), 0.9);
  const TableFile answer(Source{"out", run_strider({"predict", scratch / "run",
                                                    scratch.write("new.csv", "a,b\n1.2,5\n6,5\n")})
                                           .out});
  const auto rows = answer.rows();
  EXPECT_LT(answer.number(rows[0], answer.column("probability of tall")), 0.1);
  EXPECT_EQ(answer.cell(rows[1], answer.column("predicted kind")), "tall");
}

TEST(ExportedFormula, RunsInEachLanguage) {
  const Scratch scratch;
  const std::string formula =
      "1/2 - E**2 * sqrt(abs(int)) / (3e-7 + exp(-omega_0)) - (E - log(omega_0))**-1.5 * -2";
  const double wanted = 0.5 - 9 * 2 / (3e-7 + std::exp(-2)) + 2 * std::pow(3 - std::log(2), -1.5);
  const auto as = [&](const std::string& dialect) {
    return run_strider({"export", formula, "--as", dialect}).out;
  };
  const auto printed = [](const Words& command) {
    const Finished run = run_program(command);
    EXPECT_EQ(run.status, 0) << run.err;
    return std::strtod(run.out.c_str(), nullptr);
  };
  // Debian's SymPy is for Debian's Python.
  EXPECT_NEAR(printed({"/usr/bin/python3", "-c", as("python") + "print(predict(3, -4, 2))"}),
              wanted, 1e-9);
  EXPECT_NEAR(printed({"/usr/bin/python3", "-c",
                       as("sympy") + "print(float(formula.subs({E: 3, int: -4, omega_0: 2})))"}),
              wanted, 1e-9);
  const std::string source = scratch.write(
      "a.c",
      as("c") + "#include <stdio.h>\nint main(void) { printf(\"%.17g\", predict(3, -4, 2)); }\n");
  EXPECT_NEAR(
      printed({"sh", "-c", R"(gcc -Wall -Werror "$0" -o "$0.out" -lm && "$0.out")", source}),
      wanted, 1e-9);
  const std::string latex = as("latex");
  EXPECT_THAT(
      latex,
      HasSubstr(
          R"(\frac{1}{2} - \frac{E^{2} \, \sqrt{\left|\mathrm{int}\right|}}{3 \times 10^{-7} + )"));
  printed({"pdflatex", "-halt-on-error", "-output-directory", scratch / "",
           scratch.write("a.tex", R"(\documentclass{article}\begin{document}$)" + latex +
                                      R"($\end{document})")});
}

}  // namespace
}  // namespace strider::test
