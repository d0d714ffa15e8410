// Clusters: their launchers, and their file systems.

#include "gp/run/cluster.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "tests/support/support.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;

/// From here on flock() fails with ENOSYS, in this thread and the programs that it starts.
bool lose_flock() {
  std::array<sock_filter, 4> steps{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_flock, 0, 1),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog filter{steps.size(), steps.data()};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

std::unique_ptr<Running> start(const Words& arguments, bool has_flock) {
  std::unique_ptr<Running> running;
  std::thread([&] {
    EXPECT_TRUE(has_flock || lose_flock());
    running = std::make_unique<Running>(Words{command_path()} + arguments);
  }).join();
  return running;
}

const Words tsp{"solve", "tsp", "random:30", "--engine", "ga", "--threads", "1"};

TEST(NoFlock, TwoRunsStillNeverShareAFolderAndAKilledOneResumes) {
  for (const auto& [first, second] : {std::pair{false, false}, {true, false}, {false, true}}) {
    const Scratch scratch;
    const Words resume{"resume", scratch / "run", "--generations", "1"};
    const auto holder = start(tsp + Words{"--time", "1h", "--out", scratch / "run"}, first);
    ASSERT_TRUE(eventually([&] { return fs::exists(scratch / "run/best.txt"); }));
    const Finished refused = start(resume, second)->finish();
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("is in use"));
    holder->process().signal(SIGKILL);
    holder->finish();
    EXPECT_EQ(start(resume, second)->finish().status, 0);
  }
}

TEST(NoFlock, AClaimFromAnotherMachineStandsUnlessAFlockDisprovesIt) {
  const Scratch scratch;
  const Words resume{"resume", scratch / "run"};
  run_strider(tsp + Words{"--generations", "1", "--out", scratch / "run"});
  const std::string claim = scratch.write("run/lock.77@node.example", "");
  EXPECT_THAT(start(resume, false)->finish().err, HasSubstr("if it has ended, remove " + claim));
  EXPECT_EQ(start(resume, true)->finish().status, 0);
}

TEST(Launcher, RanksThatCannotBeJoinedDoNotRunAloneUnasked) {
  for (const Words& launch : {Words{"env", "PMI_RANK=1", "PMI_SIZE=2"},
                              Words{"env", "SLURM_PROCID=1", "SLURM_STEP_NUM_TASKS=2"}}) {
    const Scratch scratch;
    const Words search = launch + Words{command_path()} + tsp + Words{"--generations", "1"};
    const Finished refused = run_program(search + Words{"--islands", "2"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("--independent"));
    const Words own = search + Words{"--independent", "--json"};
    EXPECT_EQ(run_program(own + Words{"--seed", "7{rank}"}).number("seed"), 71);
    EXPECT_THAT(run_program(Words{"env", "-C", scratch / ""} + own + Words{"--solution", "s"}).err,
                HasSubstr("put {rank} in its name"));
  }
  EXPECT_EQ(run_program({"env", "PMI_RANK=0", "PMI_SIZE=1", command_path(), "solve", "queens", "8"})
                .status,
            0);
}

class Launched : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_mpi()) GTEST_SKIP() << "built without MPI";
  }

  /// Runs a script on each rank, in which $0 is the command.
  [[nodiscard]] Finished script(const std::string& ranks, const std::string& text) const {
    Words launcher{"env",   "-C",  scratch / "", "mpirun", "--oversubscribe",
                   "--mca", "btl", "self,vader", "-n",     ranks};
    if (::geteuid() == 0) launcher.emplace_back("--allow-run-as-root");
    return run_program(launcher + Words{"sh", "-ec", text, command_path()});
  }

  const Scratch scratch;
  const std::string search = "\"$0\" solve tsp random:30 --engine ga --threads 1 --generations 2 ";
};

TEST_F(Launched, EachRankCanHaveRunsOfItsOwn) {
  const Finished done = script("2", search + "--independent --seed {rank} --out run-{rank}; " +
                                        "\"$0\" resume --independent run-{rank} --generations 3");
  ASSERT_EQ(done.status, 0) << done.err;
  for (const std::string rank : {"0", "1"}) {
    run_strider(tsp + Words{"--generations", "3", "--seed", rank, "--solution", scratch / rank});
    EXPECT_EQ(read(scratch / "run-" + rank + "/best.txt"), read(scratch / rank));
  }
}

TEST_F(Launched, ASecondSearchInAScriptRunsOnOneRankAndSaysWhyNotOnMore) {
  const std::string twice = search + "--islands 2 --solution first; " + search + "--islands 2";
  EXPECT_EQ(script("1", twice).status, 0);
  fs::remove(scratch / "first");
  const Finished refused = script("2", twice);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("give each search its own mpirun"));
  EXPECT_TRUE(fs::exists(scratch / "first"));
}

}  // namespace
}  // namespace strider::test
