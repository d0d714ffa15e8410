// What every command does with its outputs: which it refuses, and what follows when one fails.

#include <fmt/format.h>

#include <map>

#include "gp/core/files.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;
using testing::Not;
using testing::StartsWith;

class Output : public testing::Test {
 protected:
  /// Runs a shell line in the scratch folder, where `strider` is the command.
  [[nodiscard]] Finished shell(const std::string& line) const {
    return run_program({"env", "-C", scratch / "", "sh", "-c",
                        R"(strider() { "$0" "$@"; }; )" + line, command_path()});
  }

  [[nodiscard]] std::map<std::string, std::string> all_files() const {
    std::map<std::string, std::string> files;
    for (const auto& file : fs::recursive_directory_iterator(scratch / "")) {
      if (file.is_regular_file()) files[file.path()] = read(file);
    }
    return files;
  }

  void expect_refused(const std::string& line, const std::string& cause) const {
    const auto before = all_files();
    const Finished refused = shell(line);
    EXPECT_EQ(refused.status, 2) << line;
    EXPECT_THAT(refused.err, HasSubstr(cause)) << line;
    EXPECT_TRUE(all_files() == before) << line;
  }

  const Scratch scratch;
  const std::string walker = scratch.write("walker.txt", "(R 0.4)(R 0)(R 0)\n====\nSeconds: 1\n");
  /// Only all ones is best, so the solution is known.
  const std::string onemax = "strider solve onemax 12 --seed 1 ";
  const std::string ones = "111111111111";
};

TEST_F(Output, NeverReplacesAFileOfAnyRun) {
  const std::string evolve = "strider evolve --from walker.txt --generations 1 --out ";
  ASSERT_EQ(shell(evolve + "a && cp -r a b && rm b/lock && ln -s a/best.txt link.png").status, 0);
  for (const std::string file :
       {"a/best.txt", "b/best.txt", "a/checkpoint", "a/checkpoint.previous", "a/settings.toml",
        "a/history.csv", "a/front.csv", "a/lock", "a/map", "a/from/1.txt",
        "a/hall-of-fame/gen-00000001.txt", "a/from/../best.txt", "link.png"}) {
    for (const std::string& command :
         {onemax + "--solution ", std::string("strider resume a --solution "),
          std::string("strider report a --out "),
          std::string("strider score walker.txt --steps-out ")})
      expect_refused(command + file, "it belongs to the run in");
  }
  expect_refused("strider replay walker.txt --out link.png", "it belongs to the run in");
  expect_refused(onemax + "--out a/map/", "belongs to the run in");
  EXPECT_EQ(shell(onemax + "--solution a/mine.txt && " + onemax + "--solution best.txt").status, 0);
}

TEST_F(Output, NeverReplacesAFileOfTheRunThatItStarts) {
  const Finished refused = shell("mkdir run; " + onemax + "--out run --solution run/checkpoint");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("it belongs to the run in"));
  EXPECT_EQ(shell(onemax + "--out run").status, 0) << "the folder can still be used";
}

TEST_F(Output, NeverReplacesAnInput) {
  scratch.write("a.cnf", "p cnf 2 1\n1 2 0\n");
  scratch.write("start.txt", "v -1 -2 0\n");
  scratch.write("c.toml", "seed = 1\n");
  const std::string solve = "strider solve sat a.cnf --from start.txt --config c.toml ";
  ASSERT_EQ(shell(solve + "--out run && ln -s walker.txt w.svg").status, 0);
  for (const std::string file : {"a.cnf", "start.txt"}) {
    expect_refused(fmt::format("{}--solution {}", solve, file), "it is an input");
    expect_refused("cd run; strider resume . --solution ../" + file, "it is an input");
    expect_refused("strider report run --out " + file, "it is an input");
  }
  expect_refused(solve + "--solution c.toml", "it is an input");
  expect_refused("strider replay walker.txt --out w.svg", "it is an input");
  expect_refused(
      "ln -s ../a.cnf run/report.html; strider report run; s=$?; "
      "rm run/report.html; exit $s",
      "it is an input");
}

TEST_F(Output, ARunWithAFullDiskGoesOnAndGivesItsResultElsewhere) {
  // The limit is 2 kB a file, which only the checkpoints exceed.
  const Finished full =
      shell("ulimit -f 4; " + onemax + "--engine ga --set population=2000 --out run --solution s");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("cannot write run/checkpoint: File too large"));
  EXPECT_THAT(full.out, HasSubstr(": 12\n"));
  EXPECT_THAT(read(scratch / "s"), StartsWith(ones));
  EXPECT_THAT(read(scratch / "run/best.txt"), StartsWith(ones));
}

TEST_F(Output, ASolutionThatNoFileTookIsPrintedHoweverLong) {
  const std::string long_ones(3000, '1');
  ASSERT_EQ(shell("strider solve onemax 3000 --out run && ln -sf /dev/full run/best.txt").status,
            0);
  for (const std::string line :
       {"strider resume run", "strider solve onemax 3000 --solution /dev/full"}) {
    const Finished full = shell(line);
    EXPECT_EQ(full.status, 1) << line;
    EXPECT_THAT(full.err, HasSubstr("No space left on device"));
    EXPECT_THAT(full.out, HasSubstr(long_ones));
    EXPECT_THAT(full.out, Not(HasSubstr("saved")));
  }
}

TEST_F(Output, FilesAreWrittenThoughStandardOutputIsFullOrClosed) {
  const std::map<std::string, std::string> commands{
      {"s.txt", onemax + "--solution s.txt"},
      {"t.txt", onemax + "--engine ga --trace --solution t.txt"},
      {"run/best.txt", onemax + "--out run"},
      {"steps.csv", "strider score walker.txt --start 1 --steps-out steps.csv"},
      {"a.svg", "strider replay walker.txt --start 1 --out a.svg"},
      {"c/runs.csv", "strider compare onemax 12 --engines hill --runs 2 --evaluations 99 --out c"}};
  for (const std::string redirection : {" > /dev/full", " >&-", " <&- >&-"}) {
    for (const auto& [file, line] : commands) {
      const Finished failed = shell(fmt::format("rm -rf run c {}; {}{}", file, line, redirection));
      EXPECT_EQ(failed.status, 1) << line << redirection;
      EXPECT_THAT(failed.err, HasSubstr("cannot write standard output"));
      EXPECT_NE(read(scratch / file), "");
    }
    EXPECT_EQ(shell("strider --version" + redirection).status, 1);
  }
}

TEST_F(Output, NoFileTakesThePlaceOfAClosedStream) {
  EXPECT_EQ(shell(onemax + "--out a >&-").status, 1);
  EXPECT_EQ(shell(onemax + "--out b 2>&-").status, 0);
  EXPECT_EQ(read(scratch / "a/lock") + read(scratch / "b/lock"), "");
}

TEST_F(Output, TheScoreIsPrintedThoughItsFileFails) {
  const Finished full = shell("strider score walker.txt --start 1 --steps-out /dev/full");
  EXPECT_EQ(full.status, 1);
  EXPECT_EQ(full.out, shell("strider score walker.txt --start 1").out);
  EXPECT_THAT(full.err, Not(HasSubstr("Wrote")));
}

TEST_F(Output, AStreamIsAddedToAndNotWiped) {
  for (const std::string target :
       {"/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/7 7>> log", "log >> log"}) {
    scratch.write("log", "earlier\n");
    EXPECT_EQ(shell(onemax + "--solution " + target).status, 0);
    EXPECT_THAT(read(scratch / "log"), StartsWith("earlier\n")) << target;
    EXPECT_THAT(read(scratch / "log"), HasSubstr('\n' + ones)) << target;
  }
  expect_refused(onemax + "--solution /dev/fd/77", "/dev/fd/77");
}

TEST_F(Output, AVideoThatDoesNotFitIsAFailureAndLeavesTheOldOne) {
  for (const std::string name : {"a.gif", "a.mp4"}) {
    const std::string replay = "strider replay walker.txt --start 1 --length 0.2 --out ";
    scratch.write(name, "earlier");
    for (const std::string& line :
         {fmt::format("ulimit -f 2; {}{}", replay, name),
          fmt::format("ln -s /dev/full full-{0}; {1}full-{0}", name, replay)}) {
      const Finished full = shell(line);
      EXPECT_EQ(full.status, 1) << line;
      EXPECT_THAT(full.err, Not(HasSubstr("Wrote")));
    }
    EXPECT_EQ(read(scratch / name), "earlier");
  }
}

TEST_F(Output, AVideoGoesWhereItsLinkLeads) {
  scratch.write("target", "earlier");
  ASSERT_EQ(shell("chmod 600 target; ln -s target a.gif; "
                  "strider replay walker.txt --start 1 --length 0.1 --out a.gif")
                .status,
            0);
  EXPECT_TRUE(fs::is_symlink(scratch / "a.gif"));
  EXPECT_THAT(read(scratch / "target"), StartsWith("GIF89a"));
  EXPECT_EQ(fs::status(scratch / "target").permissions(), fs::perms{0600});
}

TEST_F(Output, AFailedWriteThroughALinkLeavesItsTarget) {
  scratch.write("target", "earlier");
  EXPECT_EQ(
      shell("ln -s target link; ulimit -f 2; strider solve onemax 3000 --solution link").status, 1);
  EXPECT_EQ(read(scratch / "target"), "earlier");
}

TEST(WriteFile, KeepsModesLinksAndNeighbours) {
  const Scratch scratch;
  const std::string file = scratch.write("a", "old");
  scratch.write("a.part", "mine");
  for (const fs::perms mode : {fs::perms{0600}, fs::perms{0664}, fs::perms{0755}}) {
    fs::permissions(file, mode);
    write_file(file, "new");
    EXPECT_EQ(fs::status(file).permissions(), mode);
  }
  EXPECT_EQ(read(scratch / "a.part"), "mine");

  fs::create_symlink("not-yet", scratch / "link");
  write_file(scratch / "link", "text");
  EXPECT_EQ(read(scratch / "not-yet"), "text");
  fs::create_symlink("loop", scratch / "loop");
  EXPECT_THROW(write_file(scratch / "loop", ""), std::system_error);
  write_file(scratch / std::string(255, 'x'), "text");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / ""), {}), 6);
}

}  // namespace
}  // namespace strider::test
