#include <fmt/format.h>

#include <cmath>

#include "gp/core/random.hpp"
#include "gp/core/statistics.hpp"
#include "gp/core/table_file.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

using Law = std::function<double(double a, double b, int row)>;

std::string table(const Law& law, const std::string& header = "a,b,y", int rows = 120) {
  Rng rng(3);
  std::string text = header + '\n';
  for (int row = 0; row < rows; ++row) {
    const double a = rng.uniform(-3, 3);
    const double b = rng.uniform(0.5, 4);
    text += fmt::format("{},{},{}\n", a, b, law(a, b, row));
  }
  return text;
}

double noise(int row) { return Rng(row).normal(); }
double plane(double a, double b, int /*row*/) { return 3 * a - b + 1; }

Finished regress(const std::string& text, const std::string& options = "--generations 15") {
  const Scratch scratch;
  return solve("regress " + scratch.write("t.csv", text) + ' ' + options);
}

TEST(Regress, RecoversLawsWithTheirConstants) {
  const std::string budget = "--generations 500";
  EXPECT_EQ(regress(table(plane), budget).text("solution"), "3 * a - b + 1");
  for (const Law& law : std::vector<Law>{
           [](double a, double b, int) { return 2.5 * std::sin(1.7 * a) + b * b; },
           [](double a, double b, int) { return 40 * a / (b + 1.3); },
           [](double a, double b, int) { return 1e9 + 1e3 * a * std::exp(-0.6 * b); }}) {
    const Finished found = regress(table(law), budget);
    EXPECT_GT(found.number("held_out_r2"), 1 - 1e-12) << found.text("solution");
  }
}

TEST(Regress, DoesNotFitNoise) {
  const Finished found =
      regress(table([](double a, double, int row) { return 2 * a + noise(row); }, "a,b,y", 400),
              "--generations 60");
  EXPECT_LE(found.number("size"), 7) << found.text("solution");
  const std::string few =
      table([](double a, double, int row) { return 9 * a + noise(row); }, "a,b,y", 12);
  std::vector<double> errors;
  for (int seed = 1; seed <= 5; ++seed)
    errors.push_back(regress(few, fmt::format("--generations 60 --seed {}", seed)).number("value"));
  EXPECT_GT(quantile(errors, 0.5), 0.01) << "nine rows are not interpolated";
}

TEST(Regress, HeldOutRowsSteerNothing) {
  const auto with_held_out = [](const std::string& line) {
    std::string text = table([](double a, double b, int row) { return a / b + noise(row); });
    for (int row = 0; row < 40; ++row) text += line;
    return regress(text, "split=last --generations 15");
  };
  const Finished one = with_held_out("1,2,3\n");
  const Finished other = with_held_out("-1e9,0,1e30\n");
  for (const char* key : {"solution", "value", "evaluations", "front/3/solution"})
    EXPECT_EQ(one.json(key), other.json(key));
  EXPECT_NE(one.json("held_out_error"), other.json("held_out_error"));
}

TEST(Regress, EveryFormulaGivesItsFiguresInPython) {
  if (!is_on_path("python3")) GTEST_SKIP() << "there is no python3";
  const std::string script = R"(
import csv, json, math, sys
result = json.load(open(sys.argv[2]))
rows = [[float(cell) for cell in row] for row in list(csv.reader(open(sys.argv[1])))[1:]]
names = [item["name"] for item in result["inputs"]]
held = set(result["held_out_rows"])
assert held == set(range(3, len(rows), 4)) and len(result["front"]) > 5
for entry in [result] + result["front"]:
    formula = eval("lambda %s: %s" % (",".join(names), entry["solution"]), dict(vars(math)))
    for key, is_held in ("training_r2", False), ("held_out_r2", True):
        part = [row for i, row in enumerate(rows) if (i in held) == is_held]
        mean = sum(row[-1] for row in part) / len(part)
        error = sum((formula(*row[:-1]) - row[-1]) ** 2 for row in part)
        r2 = 1 - error / sum((row[-1] - mean) ** 2 for row in part)
        assert math.isclose(r2, entry[key], abs_tol=1e-9), (entry, r2)
        assert is_held or math.isclose(error / len(part), entry["value"], rel_tol=1e-9)
)";
  const Law law = [](double a, double b, int row) {
    return std::sin(a * b) + a * a / b + noise(row) / 50;
  };
  for (const char* header : {"\"flow, in (m³/s)\",2nd dose %,y", "lambda,exp,y", "x,x,x", "R,e,y",
                             "Größe,温度 µ,y", "a b,a_b,y", "<b>,__import__('os'),y"}) {
    const Scratch scratch;
    const std::string data = scratch.write("t.csv", table(law, header));
    const Finished found =
        solve("regress " + data + " --generations 10 --solution " + scratch / "f.txt");
    const Finished python = run_program(
        {"python3", "-X", "utf8", "-c", script, data, scratch.write("r.json", found.out)});
    EXPECT_EQ(python.status, 0) << header << '\n' << python.err;
    const Finished checked = run_strider({"check", "regress", data, scratch / "f.txt", "--json"});
    EXPECT_EQ(checked.json("value"), found.json("value")) << header;
    EXPECT_EQ(checked.json("held_out_r2"), found.json("held_out_r2"));
  }
}

TEST(Regress, TheFrontGainsWithEverySize) {
  const Scratch scratch;
  const Finished found =
      solve("regress random:200 --generations 10 --islands 2 --out " + scratch / "run");
  for (int i = 0; i < 6; ++i) {
    const auto at = [&](int place, const char* key) {
      return found.number(fmt::format("front/{}/{}", place, key));
    };
    EXPECT_LT(at(i, "size"), at(i + 1, "size"));
    EXPECT_GT(at(i, "value"), at(i + 1, "value"));
  }
  ASSERT_EQ(run_strider({"report", scratch / "run"}).status, 0);
  EXPECT_THAT(read(scratch / "run/report.html"), HasSubstr(found.text("front/4/solution")));
}

TEST(Regress, ChoosesColumnsAndRows) {
  EXPECT_EQ(regress(table(plane), "target_column=B").text("solution"), "3 * a - y + 1");
  EXPECT_EQ(regress(table(plane), "target_column=2").text("target_column"), "b");
  const std::string named = ",who,x,y\n0,Ann,1,2\n1,Bo,2,4\n2,Cy,3,6\n3,Di,5,10\n4,Ed,8,16\n";
  EXPECT_THAT(regress(named).json("table_remarks"), HasSubstr("5 different texts"));
  EXPECT_EQ(regress(named, "ignore=who held_out=0").text("solution"), "2 * x");
  EXPECT_EQ(regress("x,,y\n1,,2\n2,,4\n3,,6\n5,,10\n8,,16\n", "held_out=0").text("solution"),
            "2 * x");
  expect_refusal(regress(named + ",Total,19,38\n", "ignore=who"),
                 ":7: \"Total\" looks like a summary");
  EXPECT_EQ(regress(table(plane), "training_rows=:100 held_out_rows=117:").json("held_out_rows"),
            "[117,118,119]");
  EXPECT_EQ(regress(table(plane), "split=random held_out=0.1").numbers("held_out_rows").size(), 12);
}

TEST(Regress, StartsFromAFormulaOfFarTooManyTerms) {
  std::string formula = "a";
  for (int i = 1; i < 900; ++i) formula += fmt::format(" + sin({} * b)", i / 100.0);
  const Scratch scratch;
  const Finished found =
      regress(table(plane), "--generations 100 --from " + scratch.write("f.txt", formula));
  EXPECT_GT(found.number("held_out_r2"), 0.999);
}

TEST(Regress, BadInputIsRefused) {
  expect_refusal(regress("x,y\n1,2\n2,\n3,4\n"), "left out: 1 of 3 rows, for a missing cell");
  expect_refusal(regress("x,y\n1,2\n2,3\n"), "2 training rows");
  expect_refusal(regress("x,y\n1,2\n2,2\n3,2\n"), "is 2 in every training row");
  expect_refusal(regress("x,y\n1,1e-170\n2,2e-170\n3,3e-170\n"), "varies by less than 1e-100");
  expect_refusal(solve("regress random:9 target_column=x1"), "go with a file");
  expect_refusal(regress("y\n1\n2\n3\n"), "columns");
  expect_refusal(regress(table(plane), "target_column=yy"), "the nearest is \"y\"");
  expect_refusal(regress(table(plane), "training_rows=0:60 held_out_rows=50:"), "overlap");
  expect_refusal(regress(table(plane), "training_rows=0:999"), "within 0:120");
  expect_refusal(regress(table(plane), "functions=mul,gamma"), "\"gamma\" is not one of");
}

TEST(Regress, SolvesPolisPolynomialOfTenInputs) {
  Rng rng(4);
  std::string text = "a,b,c,d,e,f,g,h,i,j,y\n";
  for (int row = 0; row < 500; ++row) {
    std::array<double, 10> x{};
    for (double& value : x) text += fmt::format("{},", value = rng.uniform(-1, 1));
    text += fmt::format(
        "{}\n", x[0] * x[1] + x[2] * x[3] + x[4] * x[5] + x[0] * x[6] * x[8] + x[2] * x[5] * x[9]);
  }
  EXPECT_LT(regress(text, "training_rows=:250 --generations 500").number("held_out_error"), 1e-20);
}

TEST(Regress, BeatsALineOnFriedmansFunction) {
  // A line explains about 0.72 of its variance, and the noise leaves 0.96.
  EXPECT_GT(solve("regress random:1000 --generations 50").number("held_out_r2"), 0.85);
}

TEST(Regress, AsksAboutAnAmbiguousTableAndReadsItAsTold) {
  for (const auto& [header, question, answer, law] : std::vector<std::array<std::string, 4>>{
           {"0,1,2", "--set header=1 or --set header=none", "header=1", "3 * _0 - _1 + 1"},
           {"# a,b,y\n# m,s,kg", "--set header=LINE", "header=1", "3 * a - b + 1"}}) {
    expect_refusal(regress(table(plane, header)), question);
    const Finished found = regress(table(plane, header), answer + " --generations 15");
    EXPECT_EQ(found.text("solution"), law);
    EXPECT_EQ(found.numbers("held_out_rows").back(), 119);
  }
  const std::string rents = "area;rent\n30;600\n40;800\n45;900\n50;1.000\n60;1.200\n70;1.400\n";
  expect_refusal(regress(rents), "--set decimal_mark=comma");
  EXPECT_EQ(regress(rents, "decimal_mark=comma --generations 15").text("solution"), "20 * area");
  const std::string summed = "x,y\n1,2\n2,4\n4,8\n8,16\n15,30\n";
  expect_refusal(regress(summed), "--set footer=1");
  EXPECT_EQ(regress(summed, "footer=1 split=last --generations 1").json("held_out_rows"), "[3]");
}

TEST(Regress, TheFrontsFileHoldsFormulasThatReadBackAndThatNoSpreadsheetRuns) {
  const Scratch scratch;
  const std::string data = scratch.write(
      "t.csv", table([](double a, double b, int row) { return -5 * a - b + noise(row) / 9; }));
  ASSERT_EQ(solve("regress " + data + " --generations 5 --out " + scratch / "run").status, 0);
  const TableFile front(scratch / "run/front.csv");
  int negative = 0;
  for (const TableFile::Row& row : front.rows()) {
    const std::string formula(front.cell(row, front.column("solution")));
    EXPECT_TRUE(formula.find_first_of("'=+-@") > 0 || parse_real(formula)) << formula;
    negative += formula.starts_with("(-") ? 1 : 0;
    const double error = front.number(row, 1);
    EXPECT_NEAR(cost_of(*load("regress", data), formula), error, 1e-9 * error) << formula;
  }
  EXPECT_GT(negative, 0);
}

}  // namespace
}  // namespace strider::test
