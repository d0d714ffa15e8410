// Another program as the objective. The programs here are shell scripts, which start at once.

#include <csignal>
#include <set>

#include "gp/app/job.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/space/space.hpp"
#include "gp/search/make_entry.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

class OutsideCommand : public testing::Test {
 protected:
  /// `body` answers one question, whose x it has in $x. Each question is added to the file "asked".
  Words search(const std::string& body, const Words& more) {
    scratch.write("my program.sh",
                  "while read -r line; do\necho \"$line\" >> asked\nx=${line#*:}; x=${x%%,*}\n" +
                      body + "\ndone\n");
    const std::string space = scratch.write(
        "space.toml",
        "[variables]\nx = { low = 0, high = 99, integer = true }\nnoise = { low = 1, high = 2 }\n");
    return Words{"solve",
                 "command",
                 "sh 'my program.sh'",
                 "--set",
                 "space=" + space,
                 "--set",
                 "directory=" + scratch / "",
                 "--seed",
                 "1",
                 "--json",
                 "--out",
                 scratch / "run"} +
           more;
  }

  [[nodiscard]] std::size_t lines_in(const std::string& name) const {
    return split(read(scratch / name), "\n").size();
  }

  Scratch scratch;
  const std::string parabola = "echo $(( (x - 30) * (x - 30) ))";
};

TEST_F(OutsideCommand, FindsTheMinimumWithinAnExactBudgetOnAnyThreads) {
  const Finished run = run_strider(search(parabola, {"--evaluations", "101", "--threads", "3"}));
  EXPECT_EQ(run.number("solution/x"), 30);
  EXPECT_EQ(run.number("evaluations"), 101);
  EXPECT_EQ(lines_in("asked"), lines_in("run/evaluations.jsonl"));
  EXPECT_EQ(lines_in("asked"), run.number("program_evaluations"));
  EXPECT_THAT(lines_in("asked"), testing::AllOf(testing::Gt(90), testing::Le(101)));
}

TEST_F(OutsideCommand, ResumeAndReportRepeatNoEvaluationAndNeedNoSpaceFile) {
  ASSERT_EQ(run_strider(search(parabola, {"--evaluations", "21"})).status, 0);
  std::filesystem::remove(scratch / "space.toml");
  EXPECT_EQ(run_strider({"resume", scratch / "run", "--evaluations", "40", "--json"})
                .number("evaluations"),
            40);
  ASSERT_EQ(run_strider({"report", scratch / "run"}).status, 0);
  const std::string asked = read(scratch / "asked");
  const auto lines = split(asked, "\n");
  EXPECT_EQ(std::set(lines.begin(), lines.end()).size(), lines.size());
  EXPECT_THAT(lines.size(), testing::AllOf(testing::Gt(35), testing::Le(40)));
}

TEST_F(OutsideCommand, ThreadsThatMeetOneSolutionAskOnce) {
  const Words words = search("sleep 0.2; echo 1", {"--evaluations", "8", "--threads", "4"});
  scratch.write("space.toml", "[variables]\nx = { choices = [1] }\n");
  EXPECT_EQ(run_strider(words).number("evaluations"), 8);
  EXPECT_EQ(lines_in("asked"), 1);
}

TEST_F(OutsideCommand, ALogThatCannotBeWrittenCatchesUp) {
  const std::string body =
      "case $(wc -l < asked) in 1) mkdir run/evaluations.jsonl;; 4) rmdir run/evaluations.jsonl;; "
      "esac\n";
  const Finished run =
      run_strider(search(body + parabola, {"--evaluations", "8", "--threads", "1"}));
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("cannot write"));
  EXPECT_EQ(lines_in("run/evaluations.jsonl"), 8);
}

TEST_F(OutsideCommand, AKilledRunLosesNoAnswer) {
  Running running(Words{command_path()} +
                  search("[ $(wc -l < asked) -eq 11 ] && touch stuck && read -r more\n" + parabola,
                         {"--evaluations", "30", "--threads", "1"}));
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(scratch / "stuck"); }));
  running.process().signal(SIGKILL);
  running.finish();
  EXPECT_EQ(lines_in("run/evaluations.jsonl"), 10);
  const double logged =
      run_strider({"resume", scratch / "run", "--json"}).number("program_evaluations");
  EXPECT_EQ(lines_in("asked"), logged + 1);  // the one that was under way
}

TEST_F(OutsideCommand, ACrashAHangOrABadAnswerCostsOneEvaluation) {
  const Finished run =
      run_strider(search("case $(wc -l < asked) in 2) kill -SEGV $$;; 4) sleep 600;; 6) echo "
                         "oops;; 8) exit 3;; 10) echo nan;; *) " +
                             parabola + ";; esac",
                         {"--evaluations", "16", "--threads", "1", "--set", "time_limit=3"}));
  EXPECT_EQ(run.number("failures"), 5);
  EXPECT_EQ(lines_in("asked"), 16);
  for (const char* cause : {"ended by a signal", "no answer in 3 s", "oops", "status 3", "nan"}) {
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_THAT(read(scratch / "run/evaluations.jsonl"), HasSubstr(cause));
  }
}

TEST_F(OutsideCommand, AProgramThatEndsAfterOneAnswerIsStartedAgain) {
  EXPECT_EQ(run_strider(search(parabola + "; sleep 0.01; exit", {"--evaluations", "16"}))
                .number("failures"),
            0);
  EXPECT_EQ(lines_in("asked"), 16);
}

TEST_F(OutsideCommand, OnceEndsTheProgramsInput) {
  EXPECT_EQ(run_strider(search("cat; " + parabola, {"--evaluations", "5", "--set", "once=true"}))
                .number("failures"),
            0);
}

TEST_F(OutsideCommand, ASignalWaitsForNoAnswerAndKeepsTheBestSoFar) {
  // In the first generation, and in the second. Each answer is better than the last.
  for (const int answered : {5, 19}) {
    for (const char* name : {"run", "asked", "stuck"}) std::filesystem::remove_all(scratch / name);
    const std::string body = "n=$(wc -l < asked); [ $n -gt " + std::to_string(answered) +
                             " ] && touch stuck && sleep 3600\necho -$n";
    Running running(Words{command_path()} +
                    search(body, {"--evaluations", "300", "--threads", "1"}));
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(scratch / "stuck"); }));
    running.process().signal(SIGINT);
    EXPECT_EQ(running.finish().status, 128 + SIGINT);
    EXPECT_EQ(lines_in("run/evaluations.jsonl"), answered);
    EXPECT_EQ(read(scratch / "run/best.txt"),
              std::string(split(read(scratch / "asked"), "\n").at(answered - 1)) + '\n');
  }
}

TEST_F(OutsideCommand, ItsEndIsSeenThoughAChildHoldsItsOutput) {
  const Finished run =
      run_strider(search("sleep 3600 & [ $x -lt 50 ] && echo 1; exit", {"--evaluations", "10"}));
  EXPECT_THAT(run.number("failures"), testing::AllOf(testing::Gt(0), testing::Lt(10)));
  EXPECT_EQ(lines_in("asked"), 10);
}

TEST_F(OutsideCommand, AMendedProgramIsAskedAfresh) {
  EXPECT_EQ(run_strider(search("exit 1", {"--evaluations", "5"})).json("solved"), "false");
  search(parabola, {});
  EXPECT_EQ(run_strider({"resume", scratch / "run", "--json"}).number("program_evaluations"), 10);
  EXPECT_LT(run_strider({"resume", scratch / "run", "--json"}).number("value"), 70 * 70);
}

TEST_F(OutsideCommand, SeveralCostsAndAViolationGiveAFront) {
  const std::string body =
      R"sh(echo "{\"costs\": [$x, $((99 - x))], \"violation\": $((x - 2))}")sh";
  expect_refusal(run_strider(search(body, {})), "add --set objectives=2");
  std::filesystem::remove_all(scratch / "run");
  const Finished run =
      run_strider(search(body, {"--evaluations", "400", "--set", "objectives=2", "--set",
                                "population=20", "--set", "reference=3,100"}));
  EXPECT_EQ(run.number("hypervolume"), 1 + 2 + 3);
}

TEST_F(OutsideCommand, NoShellReadsItsWords) {
  Words words = search("", {"--evaluations", "2"});
  words[2] = "echo $(touch hacked) > hacked";
  EXPECT_THAT(run_strider(words).err, HasSubstr("$(touch hacked) > hacked"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "hacked"));
  std::filesystem::remove_all(scratch / "run");
  words[2] = "./absent";
  expect_refusal(run_strider(words), "cannot start ./absent");
  expect_refusal(run_strider({"solve", "command", "true"}), "--set space=");
}

struct Brittle : Space {
  static inline std::vector<double> seen;

  Brittle() : Space({Variable::real("x", 0, 1)}) {}
  [[nodiscard]] double cost(const Solution& x) const {
    if (seen.size() == 75) throw std::runtime_error("the licence has run out");
    return seen.emplace_back(real(x, "x"));
  }
};

TEST(OwnObjective, ItsExceptionLeavesTheBestSolutionSaved) {
  Registry registry;
  registry.problems.push_back(make_entry<Brittle>({.name = "brittle"}));
  for (const std::string engine : {"de", "ga"}) {  // the first generation of ga has 100
    const Scratch scratch;
    Brittle::seen.clear();
    Request request{"brittle"};
    request.options.give("engine", engine);
    const Job job = Job::from(registry, request);
    const auto folder = RunFolder::create(scratch / "run");
    ThreadPool pool(1);
    const Cluster alone;
    strider::Run run(job.plan, job.settings, pool, alone);
    run.keep_in(folder.get(), job.recipe);
    EXPECT_THROW(run.finish(), std::runtime_error);
    EXPECT_EQ(Brittle().parse({"best", read(scratch / "run/best.txt")})[0],
              std::ranges::min(Brittle::seen))
        << engine;
  }
}

}  // namespace
}  // namespace strider::test
