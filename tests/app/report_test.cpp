#include <fmt/format.h>

#include <csignal>

#include "gp/app/page.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/solve.hpp"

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
  for (const char* part : {"<h2>Hall of fame", "hall-of-fame/gen-", "push1 =", "When each foot",
                           "mean size", "<td>seconds</td><td>2</td>", "<span>3.6</span>",
                           "leg crossings 5.4 a second", scored.c_str(), "&lt;b id=x&gt;"}) {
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

/// Runs a script in a copy of a run's report, in a frame of this width, since Chromium has no
/// window as narrow as a phone. Returns what it logs.
std::string try_report(const std::string& run, int width, const std::string& script,
                       const Words& flags = {}) {
  const Scratch scratch;
  run_strider({"report", run, "--out", scratch / "page.html"});
  scratch.write("page.html", read(scratch / "page.html") + R"(<script>onload = () => {
    const $ = (query) => document.querySelector(query);
    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth) console.log("too wide");
    for (const image of document.querySelectorAll(".lettered img, .animation canvas")) {
      const drawn = image.naturalWidth ?? image.width;
      if (image.offsetParent && image.clientWidth < 0.75 * drawn) console.log("too small");
    })" + script + "};</script>");
  const std::string console =
      browse(
          scratch.write("frame.html",
                        fmt::format(R"(<iframe src="page.html" width="{}" height="1700">)", width)),
          flags)
          .console;
  EXPECT_THAT(console, testing::Not(HasSubstr("too "))) << width;
  EXPECT_THAT(console, testing::Not(HasSubstr("Uncaught")));
  return console;
}

class ReportAtWidth : public testing::TestWithParam<int> {
 protected:
  std::string tried(const std::string& search, const std::string& script, const Words& flags = {}) {
    solve(search + " --out " + scratch / "run");
    return try_report(scratch / "run", GetParam(), script, flags);
  }

  Scratch scratch;
};

TEST_P(ReportAtWidth, ACellOfTheMapGivesItsFile) {
  const std::string console =
      tried("walker --engine map-elites seconds=11 side=2 --generations 1", R"(
    const cell = [...document.querySelectorAll(".cells button")].find((one) => one.ariaPressed != "true");
    cell.click();
    const text = $(".exhibit pre");
    text.dispatchEvent(new KeyboardEvent("keydown", {key: "a", ctrlKey: true, bubbles: true}));
    console.log("file", $(".exhibit .file").dataset.name, getSelection().toString().slice(0, 150));
    console.log("ground", getComputedStyle(document.body).backgroundColor);)",
            {"--blink-settings=preferredColorScheme=0"});
  const std::string name = console.substr(console.find("cell-"), 14);
  EXPECT_THAT(console, HasSubstr(read(scratch / "run/map/" + name).substr(0, 40)));
  EXPECT_THAT(console, HasSubstr("ground rgb(15, 23, 42)")) << "the dark theme";
}

TEST_P(ReportAtWidth, TheAnswerIsMarkedAndAnyFormulaCanBeChosen) {
  const std::string console = tried("regress random:60 --generations 5", R"(
    const list = $(".exhibit select");
    console.log(list.value, "is", $(".exhibit pre").textContent.trim());
    list.selectedIndex = 0;
    list.onchange();
    console.log("then", $(".exhibit .file").dataset.name);
    $(".legend input").click();
    console.log("shown", Chart.getChart($(".chart canvas")).isDatasetVisible(0));)");
  EXPECT_THAT(console, HasSubstr("the answer is " +
                                 std::string(split(read(scratch / "run/best.txt"), "\n")[0])));
  EXPECT_THAT(console, HasSubstr("then nodes-1.txt"));
  EXPECT_THAT(console, HasSubstr("shown false"));
}

TEST_P(ReportAtWidth, PointingAtABarNamesItsOperation) {
  // The best plan has job 0 on machine 0 from 0 to 30, which is the left half of the top row.
  const std::string console =
      tried("jobshop " + scratch.write("shop.txt", "2 2\n0 30 1 30\n1 20 0 20\n"), R"(
    const image = $(".parts img");
    const scale = image.width / image.naturalWidth;
    image.onpointermove({offsetX: 200 * scale, offsetY: 25 * scale});
    console.log($(".parts output").textContent);)");
  EXPECT_THAT(console, HasSubstr("job 0, machine 0, start 0, end 30"));
}

INSTANTIATE_TEST_SUITE_P(Pixels, ReportAtWidth, testing::Values(390, 980));

TEST(Report, ATourHasTheUsersOwnNumbersAndNames) {
  const Scratch scratch;
  const std::string cities =
      scratch.write("a.csv", "x,y,town\n0,0,Ash\n9,9,<b>Oak\n0,9,Elm\n9,0,Yew\n");
  const Finished run = run_strider({"solve", "tsp", cities, "--generations", "3"});
  EXPECT_THAT(run.out,
              HasSubstr("solution: 1 3 2 4\nstops: \"Ash\", \"Elm\", \"<b>Oak\", \"Yew\""));
  EXPECT_THAT(
      solve("tsp " + cities + " --generations 3 --out " + scratch / "run").numbers("solution"),
      testing::ElementsAre(0, 2, 1, 3));
  run_strider({"report", scratch / "run"});
  EXPECT_TRUE(
      read(scratch / "run/report.html").contains("<td>3</td><td>2</td><td>&#60;b&#62;Oak</td>"));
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
