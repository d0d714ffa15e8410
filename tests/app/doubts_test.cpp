// What casts doubt on an answer, and the lack of any answer, show in every form of output.

#include "gp/app/job.hpp"
#include "tests/support/instances.hpp"

namespace strider::test {
namespace {

using testing::IsEmpty;
using testing::Not;

struct Doubtful {
  std::string name;
  std::string problem;
  std::string text;
  std::string whole;  ///< the same instance, beyond doubt
  std::string doubt;
};

void PrintTo(const Doubtful& input, std::ostream* out) { *out << input.name; }

Doubtful unended(const std::string& name, const std::string& problem, const std::string& text) {
  return {name, problem, text, text + '\n', "the file has no line end after its"};
}

const std::string half_of_k4 = "e 1 2\ne 3 4\ne 1 3\n";

const std::vector<Doubtful> doubtful{
    unended("tsplib", "tsp",
            "TYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
            "1 0 0\n2 300 0\n3 0 4"),
    unended("points", "tsp", "x,y\n0,0\n300,0\n0,4"),
    unended("table", "regress", "a,y\n1,2\n2,4\n3,6\n4,8\n5,1"),
    unended("edge", "color", "p edge 12 2\ne 1 2\ne 3 1"),
    unended("matrix", "qap", "2\n0 1\n2 0\n0 3\n4 1"),
    unended("shop", "jobshop", "2 2\n0 3 1 2\n1 4 0 1"),
    unended("chain", "protein", "HPPH"),
    unended("row", "ant", "4 2\n ##\n  #"),
    {"header", "color", "p edge 4 6\n" + half_of_k4, "p edge 4 3\n" + half_of_k4,
     "the file lists 3 edges, and its header is taken to count each twice"},
    {"rows", "ant", "4 3\n ##\n", "4 3\n ##\n\n\n", "the file ends after 1 of the grid"}};

class Doubt : public testing::TestWithParam<Doubtful> {};

TEST_P(Doubt, ShowsInEveryOutputAndNoOptimumIsClaimed) {
  const auto& [name, problem, text, whole, doubt] = GetParam();
  const Scratch scratch;
  const std::string file = scratch.write("input", text);
  const std::string run = scratch / "run";
  const Words search{"solve", problem, file, "--seed", "1", "--generations", "2"};
  const std::string shown = run_strider(search + Words{"--out", run}).out;
  EXPECT_THAT(shown, HasSubstr("\ndoubt: " + file));
  EXPECT_THAT(shown, HasSubstr(doubt));
  EXPECT_THAT(shown, Not(HasSubstr("nothing can be better")));

  const Words check{"check", problem, file, run + "/best.txt"};
  const Words compare{"compare", problem,         file, "--engines", "hill", "--runs",
                      "1",       "--evaluations", "20"};
  for (const Words& command : {check, compare + Words{"--out", scratch / "cmp"}})
    EXPECT_THAT(run_strider(command).out, HasSubstr(doubt)) << command[0];
  for (const Words& command : {search, check, {"resume", run}}) {
    const Finished finished = run_strider(command + Words{"--json"});
    EXPECT_THAT(finished.text("doubts/0"), HasSubstr(doubt)) << command[0];
    EXPECT_THAT(finished.out, Not(HasSubstr("\"optimum\""))) << command[0];
  }
  EXPECT_THAT(run_strider(compare + Words{"--json"}).text("results/0/doubts/0"), HasSubstr(doubt));
  ASSERT_EQ(run_strider({"report", run}).status, 0);
  for (const char* page : {"run/report.html", "cmp/compare.html", "cmp/runs.csv"})
    EXPECT_THAT(read(scratch / page), HasSubstr(doubt)) << page;

  EXPECT_THAT(load_text(problem, whole)->measure.doubts, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Input, Doubt, testing::ValuesIn(doubtful),
                         [](const auto& input) { return input.param.name; });

TEST(Doubts, AreNotRaisedWhereNothingCanBeMissing) {
  for (const auto& [problem, text] : std::vector<std::pair<std::string, std::string>>{
           {"color", "p edge 12 2\ne 1 2\ne 3 2"},
           {"color", "p edge 12 1\ne 3 1\nc version 1"},
           {"jobshop", "2 2\n3 2\n4 1\n1 2\n2 1"},
           {"ant", "3 2\n ##\n..#"},
           {"sat", "p cnf 12 1\n1 0"},
           {"tsp", "DIMENSION: 1\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\nEOF"}}) {
    EXPECT_THAT(load_text(problem, text)->measure.doubts, IsEmpty()) << text;
  }
  for (const char* problem : {"tsp", "qap", "regress", "protein"})
    EXPECT_THAT(load(problem, "random:7")->measure.doubts, IsEmpty()) << problem;
  EXPECT_THAT(load("protein", "HPPH")->measure.doubts, IsEmpty());
}

TEST(Doubts, CoverATableOfBestKnownValues) {
  const Scratch scratch;
  const auto shown = [&](const std::string& table) {
    return run_strider({"compare", "onemax", "12", "--engines", "hill", "--evaluations", "9",
                        "--best-known", scratch.write("best.csv", table)})
        .out;
  };
  EXPECT_THAT(shown("instance,value\n12,1"), HasSubstr("best.csv:2:5: the file has no line end"));
  EXPECT_THAT(shown("instance,value\n12,12\n"), Not(HasSubstr("doubt")));
}

Result search(const std::string& problem, const std::string& input) {
  Registry registry;
  registry.problems = classic_problems();
  Request request{problem, input};
  request.options.give("generations=2");
  return Job::from(registry, request).run();
}

TEST(Doubts, ReachAProgramThatSearchesFromCode) {
  const Scratch scratch;
  const Result half = search("color", scratch.write("g", "p edge 4 6\n" + half_of_k4));
  EXPECT_THAT(half.doubts, testing::SizeIs(1));
  EXPECT_EQ(half.stop, Stop::bound);
  const Result whole = search("color", scratch.write("g", "p edge 4 3\n" + half_of_k4));
  EXPECT_THAT(whole.doubts, IsEmpty());
  EXPECT_EQ(whole.stop, Stop::optimum);
}

const std::string nowhere_defined = "sqrt(-1-x^2)";

TEST(NoSolution, IsSaidByASearchWhichWritesNone) {
  const Scratch scratch;
  for (const std::string engine : {"de", "cmaes", "gradient", "hill", "tempering", "ga", "tabu"}) {
    const std::string run = scratch / engine;
    const Finished shown =
        run_strider({"solve", "function", nowhere_defined, "--engine", engine, "--evaluations",
                     "500", "--out", run, "--solution", scratch / "x"});
    EXPECT_THAT(shown.out, testing::StartsWith("no solution found")) << engine;
    const Finished resumed =
        run_strider({"resume", run, "--evaluations", "900", "--json", "--solution", scratch / "x"});
    EXPECT_EQ(resumed.json("solved"), "false") << engine;
    EXPECT_THAT(resumed.out, Not(HasSubstr("\"solution\""))) << engine;
    EXPECT_FALSE(std::filesystem::exists(scratch / "x")) << engine;
    EXPECT_FALSE(std::filesystem::exists(run + "/best.txt")) << engine;
    ASSERT_EQ(run_strider({"report", run}).status, 0);
    EXPECT_THAT(read(run + "/report.html"), HasSubstr("no solution found")) << engine;
  }
  const Result result = search("function", nowhere_defined);
  EXPECT_TRUE(result.solution.empty());
  EXPECT_EQ(result.value, no_cost);
}

TEST(NoSolution, IsSaidByCompareAndCheck) {
  const Scratch scratch;
  const Words compare{"compare", "function", nowhere_defined, "--engines", "de,hill",
                      "--runs",  "3",        "--evaluations", "200"};
  const std::string shown = run_strider(compare + Words{"--out", scratch / "cmp"}).out;
  EXPECT_THAT(shown, HasSubstr("hill: no solution found in 3 of 3 runs"));
  EXPECT_THAT(shown, Not(HasSubstr("inf")));
  EXPECT_EQ(run_strider(compare + Words{"--json"}).number("results/1/runs_without_solution"), 3);
  for (const char* page : {"cmp/compare.html", "cmp/runs.csv"})
    EXPECT_THAT(read(scratch / page), HasSubstr("no solution found")) << page;

  const Finished check = run_strider({"check", "function", "sqrt(x)", scratch.write("x", "-1\n")});
  EXPECT_EQ(check.status, 1);
  EXPECT_THAT(check.out, HasSubstr("this is no solution"));
}

TEST(NoSolution, IsSaidByTheReportWhereQueensStillAttack) {
  const Scratch scratch;
  for (const auto& [size, solved] : {std::pair("3", false), {"4", true}}) {
    run_strider({"solve", "queens", size, "--evaluations", "1e4", "--out", scratch / size});
    ASSERT_EQ(run_strider({"report", scratch / size}).status, 0);
    const std::string page = read(scratch / size + "/report.html");
    EXPECT_EQ(!page.contains("no solution found"), solved);
  }
}

}  // namespace
}  // namespace strider::test
