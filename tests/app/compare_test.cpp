#include <algorithm>
#include <csignal>

#include "gp/app/compare/rank_test.hpp"
#include "gp/app/compare/standings.hpp"
#include "gp/core/table_file.hpp"
#include "gp/problems/problems.hpp"
#include "tests/support/pictures.hpp"

namespace strider::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;
using Numbers = std::vector<double>;

const Words queens{"compare", "queens",      "40", "--engines", "ga:population=20,hill",
                   "--set",   "start=random"};

TEST(RankTest, AgreesWithWorkedExamples) {
  // U = 17 against a mean of 10 and a variance of 5 * 4 * 10 / 12, so z = 6.5 / 4.0825.
  EXPECT_NEAR(mann_whitney(Numbers{19, 22, 16, 29, 24}, Numbers{20, 11, 17, 12}), 0.11135, 1e-5);
  // U = 1 against 4.5; ties of 2 and 3 make the variance 9 / 12 * (7 - 30 / 30), so z = 1.4142.
  EXPECT_NEAR(mann_whitney(Numbers{1, 1, 2}, Numbers{2, 2, 3}), 0.15730, 1e-5);
  EXPECT_EQ(mann_whitney(Numbers{1, 1}, Numbers{1, 1}), 1);
  EXPECT_THAT(ranks_of(Numbers{7, 3, 7, 9}), ElementsAre(2.5, 1, 2.5, 4));
  EXPECT_THAT(holm(Numbers{0.01, 0.04, 0.03, 0.005}),
              Pointwise(DoubleNear(1e-12), Numbers{0.03, 0.06, 0.06, 0.02}));
}

TEST(RankTest, EffectSizesAndFriedmansTestAgreeWithWorkedExamples) {
  // Of the 9 pairs, 7 are lower and 2 are ties.
  EXPECT_NEAR(chance_of_lower(Numbers{1, 1, 2}, Numbers{2, 2, 3}), 8.0 / 9, 1e-12);
  // Rank sums of 5, 8 and 11 give 12 / 48 * 210 - 48, and with 2 degrees of freedom p is exp(-x /
  // 2).
  const std::vector<Numbers> blocks{{1, 2, 3}, {1, 2, 3}, {2, 1, 3}, {1, 3, 2}};
  EXPECT_NEAR(friedman(blocks).chi_squared, 4.5, 1e-12);
  EXPECT_NEAR(friedman(blocks).p_value, std::exp(-2.25), 1e-12);
  // With one block tied, what is left is a sign test of 2 to 0.
  EXPECT_NEAR(friedman(std::vector<Numbers>{{1, 2}, {1.5, 1.5}, {1, 2}}).chi_squared, 2, 1e-12);
  EXPECT_EQ(friedman(std::vector<Numbers>{{1.5, 1.5}}).p_value, 1);
}

TEST(Compare, GivesWhatAPaperNeeds) {
  const Scratch scratch;
  const Finished run = run_strider({"compare", "function", "sphere:5", "x_1^2 + y^2 + 1",
                                    "ackley:5", "--engines", "random,de", "--evaluations", "2000",
                                    "--runs", "5", "--json", "--out", scratch / "c"});
  EXPECT_EQ(run.number("results/0/a12"), 1);
  EXPECT_EQ(run.number("ranks/0/mean_rank"), 2);
  EXPECT_EQ(run.number("friedman/chi_squared"), 3);
  EXPECT_NEAR(run.number("ranks/0/p_value"), run.number("friedman/p_value"), 1e-12);
  const TableFile curves(scratch / "c/curves.csv");
  EXPECT_EQ(curves.number(curves.rows().back(), curves.column("upper_quartile")),
            run.number("results/5/upper_quartile"));
  EXPECT_THAT(read(scratch / "c/curves-3.svg"), HasSubstr("<svg"));
  const std::string paper =
      scratch.write("paper.tex", "\\documentclass{article}\\begin{document}\n" +
                                     read(scratch / "c/tables.tex") + "\\end{document}\n");
  const Finished typeset =
      run_program({"latex", "-halt-on-error", "-output-directory", scratch / "", paper});
  EXPECT_EQ(typeset.status, 0) << typeset.out;
}

TEST(Compare, RanksFrontsByTheirHypervolume) {
  const Finished run = run_strider({"compare", "function", "zdt1:5", "--engines", "nsga2,sde",
                                    "--generations", "20", "--runs", "1", "--json"});
  EXPECT_EQ(
      run.number("results/0/median"),
      run_strider({"solve", "function", "zdt1:5", "--generations", "20", "--seed", "1", "--json"})
          .number("hypervolume"));
}

TEST(Compare, RunsThatTieAtTheTargetRankByTheirEffort) {
  Registry registry;
  registry.problems = classic_problems();
  Heat heat = Comparison::from(registry, {"queens", {"8"}, {"hill,ga"}}).heats[0];
  for (const double seconds : {1, 2, 3}) {
    heat.contenders[0].attempts.push_back({.to_target = Effort{seconds, 1000}});
    heat.contenders[1].attempts.push_back({.to_target = Effort{10 * seconds, 10}});
  }
  const std::vector<Standing> by_time = standings_of(heat, &Effort::seconds);
  EXPECT_EQ(by_time[0].rank, 1);
  EXPECT_EQ(by_time[1].to_target->seconds, 20);
  EXPECT_NEAR(*by_time[1].p_value, 0.0809, 1e-4);  // z = 4 / sqrt(5.25)
  EXPECT_EQ(standings_of(heat, &Effort::evaluations)[0].rank, 2);
}

TEST(Compare, EachRunIsTheOneThatSolveMakesOnAnyNumberOfThreads) {
  const Words contest =
      queens + Words{"--evaluations", "300", "--runs", "3", "--seed", "5", "--json"};
  const Finished done = run_strider(contest + Words{"--threads", "3"});
  const Finished alone = run_strider(contest + Words{"--threads", "1"});
  for (const char* key : {"results/0/values", "results/1/values", "results/0/p_value"}) {
    EXPECT_EQ(done.json(key), alone.json(key)) << key;
  }
  Numbers values;
  for (const char* seed : {"5", "6", "7"}) {
    values.push_back(
        run_strider({"solve", "queens", "40", "--engine", "ga", "--set", "population=20", "--set",
                     "start=random", "--evaluations", "300", "--seed", seed, "--json"})
            .number("value"));
  }
  EXPECT_EQ(done.numbers("results/0/values"), values);
  std::ranges::sort(values);
  EXPECT_EQ(done.number("results/0/best"), values[0]);
  EXPECT_EQ(done.number("results/0/median"), values[1]);
  EXPECT_EQ(done.number("results/0/upper_quartile"), (values[1] + values[2]) / 2);
  EXPECT_EQ(done.number("results/0/success_rate"), 0);
}

TEST(Compare, MeasuresTheGapToTheBestKnownValue) {
  const Scratch scratch;
  const std::string table = scratch.write("best.tsv", "instance\tvalue\n40\t500\n");
  const Finished done = run_strider(
      queens + Words{"--evaluations", "100", "--runs", "3", "--best-known", table, "--json"});
  EXPECT_DOUBLE_EQ(done.number("results/1/gap_percent"), done.number("results/1/median") / 5 - 100);
  EXPECT_EQ(done.number("results/1/success_rate"), 1);
}

TEST(Compare, WritesEveryRunAndAChartThatOpens) {
  const Scratch scratch;
  const Finished done = run_strider({"compare", "queens", "3", "300", "--engines", "hill,ga",
                                     "--time", "20ms", "--runs", "2", "--out", scratch / "out"});
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.out, HasSubstr("0.02 s of CPU time"));
  EXPECT_THAT(done.out, HasSubstr("mean rank"));
  const TableFile runs(scratch / "out/runs.csv");
  ASSERT_EQ(runs.rows().size(), 8);
  EXPECT_GT(runs.number(runs.rows().back(), runs.column("seconds")), 0.01);
  const Browsed page = browse(scratch / "out/compare.html");
  EXPECT_EQ(page.console, "");
  EXPECT_GT(page.screenshot.find(second_leg).pixels, 300) << "the second engine's line";
}

TEST(Compare, AStopKeepsTheSeedsThatAreFinished) {
  const Scratch scratch;
  const std::string log = scratch.write("log", "");
  Running contest(Words{"sh", "-c", "exec \"$@\" 2>\"$0\"", log, command_path()} + queens +
                  Words{"--evaluations", "10000", "--runs", "100000", "--threads", "1"});
  ASSERT_TRUE(eventually([&] { return !read(log).empty(); }));
  contest.process().signal(SIGINT);
  const Finished stopped = contest.finish();
  EXPECT_EQ(stopped.status, 130);
  EXPECT_THAT(stopped.out, HasSubstr("leader"));
  EXPECT_THAT(stopped.out, testing::Not(HasSubstr("Seeds 1 to 100000")));
}

TEST(Compare, BadUsageIsRefusedBeforeAnyRun) {
  const Scratch scratch;
  scratch.write("mine.txt", "");
  for (const auto& [arguments, cause] : std::vector<std::pair<Words, std::string>>{
           {{"--engines", "hil"}, "the nearest is hill"},
           {{"--engines", "ga:populaton=5"}, "--engines ga:populaton=5: there is no option"},
           {{"--engines", "ga:population=9,elite"}, "no engine \"elite\""},
           {{"--engines", "ga:population=9,time=5"}, "the same seeds and budget"},
           {{"--engines", "ga:population"}, "expected key=value"},
           {{"--runs", "0"}, "--runs: 0 is outside"},
           {{"--out", scratch / ""}, "is not empty"},
       }) {
    const Finished refused = run_strider(queens + Words{"--time", "1h"} + arguments);
    EXPECT_EQ(refused.status, 2) << cause;
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
}

TEST(BestKnown, ReadsTablesAsSpreadsheetsSaveThem) {
  const Scratch scratch;
  const BestKnownTable table(
      TableFile(scratch.write("best.csv",
                              "\xEF\xBB\xBFValue,Instance,proven_optimal\r\n,,\r\n"
                              "7542,\"Berlin52\",yes\r\n-9, DSJC125.5\r\nNA,open,no")));
  EXPECT_EQ(table.find("data/berlin52.tsp.gz")->value, 7542);
  EXPECT_TRUE(table.find("berlin52")->is_optimal);
  EXPECT_EQ(table.find("DSJC125.5.col")->value, -9);
  EXPECT_FALSE(table.find("DSJC125.5")->is_optimal);
  EXPECT_FALSE(table.find("open"));
  EXPECT_FALSE(table.find("/"));
}

TEST(BestKnown, ErrorsNameTheLineAndTheCause) {
  const Scratch scratch;
  const auto error = [&](const std::string& text) {
    return input_error([&] { BestKnownTable(TableFile(scratch.write("a.tsv", text))); });
  };
  EXPECT_THAT(error("instance\tvalue\n\na\t1;5\n"), HasSubstr("a.tsv:3: row 3, column 2"));
  EXPECT_THAT(error("name\tvalue\n"), HasSubstr("a.tsv:1: the first row must name"));
  EXPECT_THAT(error("instance\tvalue\na\t1\na\t2"), HasSubstr("a.tsv:3: \"a\" has another value"));
  EXPECT_THAT(error("instance\tvalue\na\t1\t5\n"), HasSubstr("a.tsv:2: 3 cells"));
  EXPECT_THAT(error(""), HasSubstr("empty"));
}

TEST(Compare, TextInACsvStaysText) {
  EXPECT_EQ(csv_line({"=A1", "-1.5", "1,2", "a\"b", ""}), "'=A1,-1.5,\"1,2\",\"a\"\"b\",\n");
}

}  // namespace
}  // namespace strider::test
