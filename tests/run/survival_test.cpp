// What may happen to a run overnight.

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "gp/core/random.hpp"
#include "gp/run/cluster.hpp"
#include "gp/store/run_folder.hpp"
#include "sim/walker_file.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;

/// The default engine, made quick enough to go through many stints.
const Words brief{"evolve", "--seed",       "3",     "--set",  "seconds=1",
                  "--set",  "population=8", "--set", "stint=5"};
const Words frequent_checkpoints{"--set", "checkpoint_interval=1ms"};

Words strider(const Words& arguments) { return Words{command_path()} + arguments; }

class Survival : public testing::Test {
 protected:
  std::string unbroken_best(const Words& arguments) {
    EXPECT_EQ(run_strider(brief + arguments + Words{"--out", scratch / "unbroken"}).status, 0);
    return read(scratch / "unbroken/best.txt");
  }

  [[nodiscard]] bool has_champion() const {
    return eventually([&] { return fs::exists(run + "/best.txt"); });
  }

  void damage(const std::string& name) const {
    std::string bytes = read(run + '/' + name);
    bytes[bytes.size() / 2] ^= 1;
    scratch.write("run/" + name, bytes);
  }

  /// Resumes for a few more generations, and compares with a run that was never stopped.
  void expect_resumable(const Words& settings = {}) {
    const std::string end = std::to_string(find_checkpoint(run).checkpoint.generation + 12);
    ASSERT_EQ(run_strider({"resume", run, "--generations", end}).status, 0);
    EXPECT_EQ(read(run + "/best.txt"), unbroken_best(settings + Words{"--generations", end}));
  }

  const Scratch scratch;
  const std::string run = scratch / "run";
  const Words endless = brief + Words{"--time", "1h", "--out", run};
};

TEST_F(Survival, FiftyKillsChangeNothing) {
  Rng rng(1);
  for (int kill = 0; kill < 50; ++kill) {
    const bool begun = fs::exists(run + "/checkpoint") || fs::exists(run + "/checkpoint.previous");
    Running running(strider(begun ? Words{"resume", run} : endless + frequent_checkpoints));
    ASSERT_TRUE(kill != 25 || has_champion());
    std::this_thread::sleep_for(std::chrono::microseconds(rng.below(80'000)));
    running.process().signal(SIGKILL);
    const Finished killed = running.finish();
    ASSERT_EQ(killed.status, -SIGKILL) << killed.err;
    if (fs::exists(run + "/best.txt")) load_walker(run + "/best.txt");
  }
  expect_resumable();
}

TEST_F(Survival, SignalsStopItCleanly) {
  for (const int signal : {SIGINT, SIGTERM}) {
    fs::remove_all(run);
    fs::remove_all(scratch / "unbroken");
    Running running(strider(endless));
    ASSERT_TRUE(has_champion());
    running.process().signal(signal);
    const Finished stopped = running.finish();
    EXPECT_EQ(stopped.status, 128 + signal);
    EXPECT_THAT(stopped.out, HasSubstr("strider resume"));
    expect_resumable();
  }
}

TEST_F(Survival, ASignalAbandonsARoundThatWouldTakeHours) {
  Running running(
      strider({"evolve", "--engine", "ga", "--set", "population=20000", "--set", "seconds=3600",
               "--set", "substeps=100", "--set", "fall_height=0", "--out", run}));
  ASSERT_TRUE(eventually([&] { return fs::exists(run + "/settings.toml"); }));
  running.process().signal(SIGTERM);
  EXPECT_EQ(running.finish().status, 143);
  EXPECT_EQ(find_checkpoint(run).checkpoint.generation, 0);
}

TEST_F(Survival, GoesOnWithoutItsTerminalAndItsPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(::pipe2(ends.data(), O_CLOEXEC), 0);
  ::close(ends[0]);
  Process process(strider(brief + Words{"--generations", "150", "--out", run}),
                  {-1, ends[1], ends[1]});
  ::close(ends[1]);
  ASSERT_TRUE(has_champion());
  process.signal(SIGHUP);
  EXPECT_EQ(process.wait(), 0);
  EXPECT_EQ(find_checkpoint(run).checkpoint.generation, 150);
}

TEST_F(Survival, SleepDoesNotUseUpItsTime) {
  Running running(strider(brief + Words{"--time", "2s", "--out", run, "--json"}));
  ASSERT_TRUE(has_champion());
  running.process().signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::seconds(4));
  running.process().signal(SIGCONT);
  EXPECT_LT(running.finish().number("seconds"), 4);
}

TEST_F(Survival, ADamagedCheckpointFallsBackAndSaysSo) {
  run_strider(brief + frequent_checkpoints + Words{"--generations", "10", "--out", run});
  damage("checkpoint");
  const Finished resumed = run_strider({"resume", run, "--generations", "20"});
  EXPECT_THAT(resumed.err, HasSubstr("is damaged; falling back"));
  EXPECT_EQ(read(run + "/best.txt"), unbroken_best({"--generations", "20"}));
}

TEST_F(Survival, WithNoGoodCheckpointItRefusesAndKeepsItsFiles) {
  run_strider(brief + Words{"--generations", "5", "--out", run});
  const std::string best = read(run + "/best.txt");
  damage("checkpoint");
  fs::resize_file(run + "/checkpoint.previous", 10);
  const Finished resumed = run_strider({"resume", run});
  EXPECT_EQ(resumed.status, 2);
  EXPECT_THAT(resumed.err, HasSubstr("no good checkpoint"));
  EXPECT_EQ(read(run + "/best.txt"), best);
}

TEST_F(Survival, AFullDiskLeavesTheLastGoodFiles) {
  run_strider(brief + Words{"--generations", "5", "--out", run});
  const std::string checkpoint = read(run + "/checkpoint");
  const Finished full = run_program(Words{"sh", "-c", "ulimit -f 2; exec \"$@\"", "sh"} +
                                    strider({"resume", run, "--generations", "15"}));
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("cannot write " + run + "/checkpoint"));
  EXPECT_EQ(read(run + "/checkpoint"), checkpoint);
  EXPECT_NO_THROW(load_walker(run + "/best.txt"));
  expect_resumable();
}

TEST_F(Survival, NoOtherProcessTakesItsFolder) {
  Running running(strider(endless));
  ASSERT_TRUE(has_champion());
  for (const Words& second : {endless, Words{"resume", run}}) {
    const Finished refused = run_strider(second);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("in use"));
  }
  running.process().signal(SIGTERM);
  running.finish();
  EXPECT_THAT(run_strider(endless).err, HasSubstr("holds an earlier run"));
}

class Islands : public Survival {
 protected:
  static Words on_ranks(int ranks, const Words& arguments) {
    Words launcher{"mpirun", "--oversubscribe",    "--mca", "btl", "self,vader",
                   "-n",     std::to_string(ranks)};
    if (::geteuid() == 0) launcher.emplace_back("--allow-run-as-root");
    return launcher + strider(arguments + Words{"--threads", "1"});
  }

  const Words four{"--islands", "4", "--set", "migration_interval=3"};
  const Words twenty = four + Words{"--generations", "20"};
};

TEST_F(Islands, GiveOneResultOnAnyThreads) {
  run_strider(brief + twenty + Words{"--threads", "2", "--out", run});
  EXPECT_EQ(read(run + "/best.txt"), unbroken_best(twenty + Words{"--threads", "1"}));
}

TEST_F(Islands, TradeMembers) {
  const Words ga{"solve",  "queens", "200",           "--engine", "ga",
                 "--seed", "1",      "--generations", "60",       "--json"};
  EXPECT_NE(run_strider(ga + four).json("solution"),
            run_strider(ga + four + Words{"--set", "migrants=0"}).json("solution"));
}

TEST_F(Islands, GiveOneResultOnMpiRanksAndResumeOnOthers) {
  if (!has_mpi()) GTEST_SKIP() << "built without MPI";
  const Finished first =
      run_program(on_ranks(2, brief + four + Words{"--generations", "9", "--out", run, "--json"}));
  EXPECT_EQ(first.number("generations"), 9);
  EXPECT_EQ(run_program(on_ranks(3, {"resume", run, "--generations", "20"})).status, 0);
  EXPECT_EQ(read(run + "/best.txt"), unbroken_best(twenty));
}

TEST_F(Islands, AgreeOnAnAnswerWhenTheTimeEndsInTheFirstGeneration) {
  if (!has_mpi()) GTEST_SKIP() << "built without MPI";
  const Finished cut =
      run_program(on_ranks(2, Words{"solve", "onemax", "100000", "--engine", "ga", "--set",
                                    "population=100000", "--time", "10ms", "--out", run, "--json"} +
                                  four));
  EXPECT_EQ(cut.number("generations"), 0);
  EXPECT_EQ(std::ranges::count(read(run + "/best.txt"), '1'), cut.number("value"));
}

TEST_F(Islands, ResumeAfterARankIsKilled) {
  if (!has_mpi()) GTEST_SKIP() << "built without MPI";
  Running running(on_ranks(2, endless + four + frequent_checkpoints));
  ASSERT_TRUE(has_champion());
  const std::string launcher = std::to_string(running.process().id());
  std::istringstream ranks(read("/proc/" + launcher + "/task/" + launcher + "/children"));
  pid_t first = 0;
  pid_t second = 0;
  ASSERT_TRUE(ranks >> first >> second);
  ::kill(second, SIGKILL);
  EXPECT_NE(running.finish().status, 0);
  expect_resumable(four);
}

}  // namespace
}  // namespace strider::test
