// Drives the real window on an X server of its own: keys in, pixels out.
#ifdef STRIDER_WINDOW

#include <csignal>

#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "sim/body_file.hpp"
#include "sim/entrant.hpp"
#include "tests/support/pictures.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;

class Window : public testing::Test {
 protected:
  void SetUp() override {
    const std::string number = scratch / "display";
    server_.emplace(Words{
        "sh", "-c", "exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1000x700x24 >\"$0\"",
        number});
    ASSERT_TRUE(eventually([&] { return fs::exists(number) && read(number).ends_with('\n'); }));
    display_ = ':' + std::string(split(read(number), "\n")[0]);
  }

  void TearDown() override {
    strider.reset();
    server_->process().signal(SIGTERM);  // so that it removes its socket
    server_->finish();
  }

  [[nodiscard]] Words on_display(const Words& command) const {
    return Words{"env", "-C", scratch / "", "DISPLAY=" + display_} + command;
  }

  std::string xdotool(const Words& words) const {
    return run_program(on_display(Words{"xdotool"} + words)).out;
  }

  void start(const Words& arguments) {
    strider.emplace(on_display(Words{command_path()} + arguments));
    ASSERT_TRUE(eventually([&] {
      window = xdotool({"search", "--onlyvisible", "--name", "^strider - "});
      return !window.empty();
    }));
    window.pop_back();
    xdotool({"windowmove", window, "0", "0", "windowfocus", "--sync", window});
  }

  void replay(const Words& arguments) {
    start(Words{"replay", "--size", "720x360", "--start", "1"} + arguments);
  }

  /// Presses keys, and waits for the title to show their effect.
  testing::AssertionResult press(const Words& keys, const std::string& effect) const {
    if (!keys.empty()) xdotool(Words{"key"} + keys);
    std::string title;
    const bool seen =
        eventually([&] { return (title = xdotool({"getwindowname", window})).contains(effect); });
    return testing::AssertionResult(seen) << title;
  }

  [[nodiscard]] Image grab() const {
    return decode(display_,
                  {"-f", "x11grab", "-draw_mouse", "0", "-window_id", window, "-t", "0.01"})
        .at(0);
  }

  bool shows(const std::function<bool(const Image&)>& condition) const {
    return eventually([&] { return condition(grab()); });
  }

  Scratch scratch;
  std::optional<Running> strider;
  std::string window;

 private:
  std::optional<Running> server_;
  std::string display_;
};

int leg_pixels(const Image& image) { return image.find(first_leg, 0, 0.8).pixels; }

TEST_F(Window, ABodyIsDrawnMirroredChangedSavedAndEvolved) {
  start({"draw", "mine.toml", "--size", "900x560", "--time", "1s", "--set", "seconds=0.5"});
  const auto at = [&](int x, int y) {
    return Words{"mousemove", std::to_string(x), std::to_string(y)};
  };
  const Words click{"click", "1"};
  const auto drag = [&](const Words& from, const Words& to) {
    xdotool(from + Words{"mousedown", "1"} + to + Words{"mouseup", "1"});
  };
  xdotool(at(315, 250) + click);
  ASSERT_TRUE(press({"3"}, "1 nodes"));
  drag(at(315, 250), at(415, 480));
  ASSERT_TRUE(press({"m"}, "3 nodes, 2 sticks"));
  xdotool(Words{"key", "4"} + at(365, 343) + click + at(265, 343) + click);
  ASSERT_TRUE(press({}, "1 hinges"));
  xdotool(at(820, 126) + click + Words{"type", "12,5\r"});
  xdotool(at(315, 250) + Words{"click", "3"});
  ASSERT_TRUE(press({}, "2 nodes, 0 sticks, 0 hinges"));
  ASSERT_TRUE(press({"ctrl+z", "Escape"}, "(changed) - 3 nodes")) << "it does not close yet";
  xdotool({"key", "e"});
  const Finished run = strider->finish();
  ASSERT_EQ(run.status, 0) << run.err;

  const Body body = parse_body(read_source(scratch / "mine.toml", megabyte));
  EXPECT_EQ(body.hinges.at(0).torque, 12.5);
  EXPECT_EQ(body.nodes[1].at.y, 0.105);
  EXPECT_EQ(body.nodes[1].at.x, -body.nodes[2].at.x);
  EXPECT_TRUE(load_entrant(fs::directory_iterator(scratch / "runs")->path()).physics.anatomy() ==
              body);
}

TEST_F(Window, PlaysPausesStepsAndScrubs) {
  replay({reference_walker("hopper")});
  const auto progress = [](const Image& image) { return image.find(timeline, 0.86, 0.88).pixels; };
  EXPECT_TRUE(shows([&](const Image& image) { return progress(image) > 100; })) << "it plays";
  ASSERT_TRUE(press({"space", "r"}, "paused at 0.00 s"));
  const Image standing = grab();
  EXPECT_GT(standing.find(first_leg, 0, 0.8).x, standing.find(second_leg, 0, 0.8).x + 10);
  EXPECT_EQ(progress(standing), 0);
  EXPECT_TRUE(press({"Right", "Right", "Right", "Right", "Left"}, "paused at 0.05 s"));
  ASSERT_TRUE(press({"shift+Right"}, "paused at 1.05 s"));
  EXPECT_LT(grab().find(first_leg, 0, 0.8).y, standing.find(first_leg, 0, 0.8).y - 20) << "a jump";
  xdotool({"mousemove", "100", "330", "mousedown", "1", "mousemove", "540", "330", "mouseup", "1"});
  EXPECT_TRUE(press({}, "paused at 7.50 s"));
  EXPECT_TRUE(press({"space", "Up", "Up", "Down"}, "speed x2"));
  EXPECT_TRUE(press({"n", "n", "p"}, "start 2"));
  xdotool({"key", "Escape"});
  EXPECT_EQ(strider->finish().status, 0);
}

TEST_F(Window, ZoomsResizesHelpsAndSavesScreenshots) {
  replay({reference_walker("hopper")});
  ASSERT_TRUE(press({"space", "r"}, "paused at 0.00 s"));
  const int usual = leg_pixels(grab());
  xdotool({"key", "plus", "plus"});
  EXPECT_TRUE(shows([&](const Image& image) { return leg_pixels(image) > 2 * usual; }));

  xdotool({"windowsize", "--sync", window, "900", "600"});
  EXPECT_TRUE(shows([](const Image& image) { return image.find(0x3B4A60, 0.7, 1).x > 440; }));

  const std::string earlier = scratch.write("strider-001.png", "earlier");
  xdotool({"key", "s"});
  ASSERT_TRUE(eventually([&] { return fs::exists(scratch / "strider-002.png"); }));
  EXPECT_EQ(decode(scratch / "strider-002.png").at(0).height, 600);
  EXPECT_EQ(read(earlier), "earlier");

  xdotool({"key", "h"});
  EXPECT_TRUE(
      shows([](const Image& image) { return image.find(0x202838, 0.4, 0.6).pixels > 30000; }));
}

TEST_F(Window, ShowsTheFormulasAndFillsTheScreen) {
  replay({"sprinter"});
  xdotool({"key", "f"});
  EXPECT_TRUE(shows([](const Image& image) { return image.find(0x172033, 0, 0.8).x > 560; }));
  xdotool({"key", "F11"});
  EXPECT_TRUE(eventually([&] {
    return xdotool({"search", "--onlyvisible", "--name", "^strider - ", "getwindowgeometry"})
        .contains("1000x700");
  }));
}

TEST_F(Window, ShowsABreeding) {
  start({"breed", "sprinter", "hopper", "--seconds", "1", "--size", "800x450"});
  ASSERT_TRUE(press({"space", "r"}, "paused at 0.00 s"));
  EXPECT_TRUE(shows([](const Image& image) { return image.find(0xC2410C, 0.2, 1).pixels > 100; }));
  xdotool({"mousemove", "790", "440", "click", "1"});
  EXPECT_TRUE(shows([](const Image& image) { return leg_pixels(image) > 50; }));
}

TEST_F(Window, ReloadsASavedFileAndOutlivesAParseError) {
  const std::string file = scratch.write("mine.txt", read(reference_walker("hopper")));
  replay({file});
  scratch.write("mine.txt", "(R 1)(R 1,5)(R 0)");
  EXPECT_TRUE(shows([](const Image& image) {
    return image.find(alarm, 0, 0.05).pixels > 5000 && leg_pixels(image) > 50;
  }));
  scratch.write("mine.txt", read(reference_walker("lucky")));
  EXPECT_TRUE(shows([](const Image& image) {
    return image.find(alarm, 0, 0.01).pixels == 0 && image.find(alarm, 0.5, 0.8).pixels > 100;
  })) << "the error has gone, and the new walker has fallen";
}

TEST_F(Window, FollowsARunAndRacesItsChampions) {
  fs::create_directories(scratch / "run/hall-of-fame");
  scratch.write("run/lock", "");
  replay({scratch / "run", "--follow"});
  EXPECT_TRUE(press({"Right", "Tab", "n", "c"}, "waiting for the first champion"));
  write_file(scratch / "run/best.txt", read(reference_walker("hopper")));
  EXPECT_TRUE(press({}, "run - start 1"));
  write_file(scratch / "run/best.txt", read(reference_walker("lucky")));
  EXPECT_TRUE(shows([](const Image& image) { return image.find(alarm).pixels > 1000; }));

  for (int generation = 10; generation < 25; ++generation) {
    scratch.write("run/hall-of-fame/gen-000000" + std::to_string(generation) + ".txt",
                  "(R 0)(R 0)(R 0)");
  }
  EXPECT_TRUE(press({"c"}, "gen 10, gen 12, gen 14, gen 16, gen 18, gen 20, gen 22, gen 24 -"));
  EXPECT_TRUE(press({"c"}, "run - start 1"));
}

TEST_F(Window, ClosingItDoesNotEndTheRunThatItWatches) {
  start({"evolve", "--watch", "--time", "1h", "--threads", "1", "--seed", "1", "--set", "seconds=1",
         "--set", "checkpoint_interval=0.05", "--out", "run", "--json"});
  EXPECT_TRUE(press({}, "run - start "));
  xdotool({"key", "q"});
  ASSERT_TRUE(eventually([&] { return xdotool({"search", "--name", "^strider - "}).empty(); }));
  const std::string history = read(scratch / "run/history.csv");
  EXPECT_TRUE(eventually([&] { return read(scratch / "run/history.csv") != history; }));
  strider->process().signal(SIGTERM);
  const Finished run = strider->finish();
  EXPECT_EQ(run.status, 143);
  EXPECT_THAT(run.out, testing::StartsWith("{\"problem\""));
}

}  // namespace
}  // namespace strider::test

#endif
