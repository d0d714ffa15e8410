#include <fmt/format.h>

#include <csignal>

#include "gp/app/page.hpp"
#include "tests/support/pictures.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;

const std::string markup = "<b id=x><img src=y onerror=console.error(1)>\"'";

TEST(Report, AWalkerMovesInTheBrowserWithoutAnError) {
  const Scratch scratch;
  const std::string run = scratch / markup;
  ASSERT_EQ(run_strider({"evolve", "--engine", "cmaes", "--generations", "2", "--seed", "1",
                         "--set", "seconds=2", "--from", reference_walker("hopper"), "--out", run})
                .status,
            0);
  fs::create_directory(run + "/map");
  scratch.write(markup + "/map/index.csv",
                "file,column,row,side,value,air,<b id=y>\n"
                "a.txt,0,1,2,12.5,0.1,0.9\n"
                "javascript:<b id=z>.txt,1,0,2,3,0.6,0.2\n");
  for (const char* cell : {"/map/a.txt", "/map/javascript:<b id=z>.txt"})
    fs::copy(run + "/best.txt", run + cell);
  // The map shows this, and not the training fitness of 12.5 m.
  const std::string scored =
      fmt::format("map/a.txt: {:.2f} m", run_strider({"score", run, "--json"}).number("score"));
  ASSERT_EQ(run_strider({"report", run}).status, 0);
  // A copy, away from the run's folder, whose film is held at one frame by its slider.
  const auto browse_at = [&](const std::string& frame) {
    return browse(scratch.write("alone.html", read(run + "/report.html") + R"(<script>
      const slider = document.querySelector(".animation input");
      if (slider.previousSibling.textContent != "Pause") console.error("it does not play");
      slider.value = )" + frame + "; slider.oninput();</script>"));
  };

  const Browsed page = browse_at("0");
  EXPECT_EQ(page.console, "");
  for (const char* part :
       {"<h2>Hall of fame", "hall-of-fame/gen-", "push1 =", "When each foot", "mean size",
        "<td>seconds</td><td>2</td>", "href=\"./map/a.txt\"", scored.c_str(), "&lt;b id=x&gt;"}) {
    EXPECT_TRUE(page.dom.contains(part)) << part;
  }
  for (const char* part : {"<b id=\"", "src=\"http", "href=\"javascript"}) {
    EXPECT_TRUE(!page.dom.contains(part)) << part;
  }
  EXPECT_GT(page.screenshot.find(0x059669, 0.75, 1).pixels, 100) << "a chart's third line";
  const auto leg_row = [](const Browsed& shown) {
    return shown.screenshot.find(second_leg, 0.15, 0.345).y;
  };
  EXPECT_LT(leg_row(browse_at("31")), leg_row(page) - 20) << "a jump";
}

TEST(Report, ServesAnyProblemWhileItsRunGoesOn) {
  const Scratch scratch;
  Running search({command_path(), "solve", "queens", "3", "--engine", "ga", "--time", "1h",
                  "--threads", "1", "--set", "checkpoint_interval=0.05", "--out", scratch / "run"});
  const std::string history = scratch / "run/history.csv";
  ASSERT_TRUE(
      eventually([&] { return exists(fs::path(history)) && read(history).contains("\n1,"); }));
  const Finished report = run_strider({"report", scratch / "run"});
  search.process().signal(SIGTERM);
  EXPECT_EQ(search.finish().status, 143);
  ASSERT_EQ(report.out, scratch / "run/report.html\n") << report.err;
  const std::string html = read(scratch / "run/report.html");
  for (const char* part : {"<h1>queens 3: run</h1>", "<h2>The solution", "class=\"chart\""}) {
    EXPECT_TRUE(html.contains(part)) << part;
  }
}

TEST(Report, RefusesAFolderThatIsNoRun) {
  const Scratch scratch;
  const Finished refused = run_strider({"report", scratch / ""});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("not a run's folder"));
}

TEST(Report, TextCannotEndAScript) {
  Page page("title");
  page.chart({"</script><b>"});
  page.animation({Scene{10, 10, {}, {Text{{}, "</script><b>"}}}}, 1);
  EXPECT_TRUE(!page.html().contains("</script><b>"));
}

TEST(Report, TheBrowserCheckHearsErrors) {
  const Scratch scratch;
  EXPECT_THAT(browse(scratch.write("a.html", "<script>missing()</script>")).console,
              HasSubstr("missing is not defined"));
}

}  // namespace
}  // namespace strider::test
