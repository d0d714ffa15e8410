#include <fmt/format.h>

#include <algorithm>

#include "gp/core/text.hpp"
#include "render/race.hpp"
#include "tests/support/pictures.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;
using testing::Not;

constexpr double above_panel = 0.75;

Finished replay(const Words& arguments) {
  return run_program(Words{"env", "-u", "DISPLAY", command_path(), "replay"} + arguments);
}

class ExportVideo : public testing::TestWithParam<std::string> {};

TEST_P(ExportVideo, ShowsBothLegsMovingAsTheEpisodeSays) {
  const Scratch scratch;
  const std::string file = scratch / ("-a $(b) c." + GetParam());
  const Finished done = replay({reference_walker("hopper"), "--start", "3", "--out", file, "--size",
                                "640x300", "--begin", "2", "--length", "2", "--fps", "10"});
  ASSERT_EQ(done.status, 0) << done.err;
  const std::vector<Image> frames = decode(file);
  ASSERT_EQ(frames.size(), 20);
  EXPECT_EQ(frames[0].width, 640);

  // The second leg's height in the picture must follow its height in the simulation.
  const Recording recording = load_entrant(reference_walker("hopper")).record(3);
  std::vector<std::pair<double, double>> heights;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    EXPECT_GT(frames[i].find(first_leg, 0, above_panel).pixels, 30);
    const Image::Patch leg = frames[i].find(second_leg, 0, above_panel);
    ASSERT_GT(leg.pixels, 30);
    const auto& nodes = recording.frames[120 + 6 * i].positions;
    heights.emplace_back((nodes[0].y + nodes[2].y) / 2, leg.y);
  }
  const auto [lowest, highest] = std::ranges::minmax(heights);
  const double pixels_per_metre = (lowest.second - highest.second) / (highest.first - lowest.first);
  EXPECT_GT(pixels_per_metre, 30);
  for (const auto& [metres, row] : heights) {
    EXPECT_NEAR(row, lowest.second - pixels_per_metre * (metres - lowest.first), 15);
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, ExportVideo, testing::Values("gif", "mp4"));

TEST(Export, AStrobePictureShowsTheWalkerAcrossItsWidth) {
  const Scratch scratch;
  for (const std::string name : {"gait.png", "gait.svg"}) {
    ASSERT_EQ(replay({reference_walker("runner"), "--start", "1", "--out", scratch / name}).status,
              0);
    const Image picture = decode(scratch / name).at(0);
    EXPECT_GT(picture.find(0x1F2937, 0.15, 0.85).x, 0.8 * picture.width) << "the last body";
    const Image::Patch earlier = picture.find(0x8593A2, 0.15, 0.85);
    EXPECT_GT(earlier.pixels, 2000);
    EXPECT_LT(earlier.x, 0.5 * picture.width);
  }
}

TEST(Export, AFallIsShownAndNamed) {
  const Scratch scratch;
  const Finished done =
      replay({reference_walker("lucky"), "--start", "3", "--out", scratch / "a.gif", "--fps", "5"});
  EXPECT_THAT(done.out, HasSubstr("lucky: fell at "));
  const std::vector<Image> frames = decode(scratch / "a.gif");
  EXPECT_EQ(frames.front().find(alarm).pixels, 0);
  EXPECT_GT(frames.back().find(alarm, 0, 0.2).pixels, 1000) << "the notice";
  EXPECT_GT(frames.back().find(alarm, 0.4, 1).pixels, 100) << "the body";
}

TEST(Export, EveryRunnerOfARaceStaysInItsLane) {
  const Scratch scratch;
  replay({reference_walker("runner"), reference_walker("hopper"), "--start", "1", "--begin", "9",
          "--length", "0.04", "--out", scratch / "a.gif"});
  const Image frame = decode(scratch / "a.gif").at(0);
  const Image::Patch leader = frame.find(first_leg, 0, 0.43);
  const Image::Patch last = frame.find(first_leg, 0.44, 0.87);
  EXPECT_GT(leader.x, 0.6 * frame.width);
  EXPECT_LT(last.x, 0.3 * frame.width);
}

TEST(Export, TheCameraFindsTheWalkerOnAnyTerrain) {
  const Scratch scratch;
  const Words glimpse{"--start", "1", "--length", "0.04", "--out", scratch / "a.gif"};
  for (const Words& world : std::vector<Words>{
           {"--set", "terrain=slope", "--set", "slope=-0.3", "--begin", "0.8"},
           {"--set", "terrain=rough", "--begin", "0.8"},
           {"--set", "terrain=steps", "--begin", "0.8"},
       }) {
    ASSERT_EQ(replay(Words{reference_walker("runner")} + glimpse + world).status, 0);
    const Image frame = decode(scratch / "a.gif").at(0);
    EXPECT_GT(frame.find(first_leg, 0, above_panel).pixels, 50) << world[1];
    EXPECT_GT(frame.find(0x5FBF8B).pixels, frame.width / 2) << "the turf of " << world[1];
  }
}

TEST(Replay, PlaysTheMedianStartAndShowsTheDistanceThatScoringGives) {
  const Scratch scratch;
  const Words walker{reference_walker("hopper"), "--seconds", "1"};
  const std::vector<double> distances =
      run_strider(Words{"score", "--json"} + walker).numbers("distances");
  std::vector<double> sorted = distances;
  std::ranges::sort(sorted);
  const auto start = std::ranges::find(distances, sorted[127]) - distances.begin() + 1;
  EXPECT_EQ(replay(walker + Words{"--out", scratch / "a.png"}).out,
            fmt::format("hopper: {:.2f} m in 1.00 s on start {}, the median of 256\n", sorted[127],
                        start));
  EXPECT_THAT(replay(walker + Words{"--out", scratch / "a.png", "--start", "7"}).out,
              HasSubstr(fmt::format("{:.2f} m in 1.00 s on start 7\n", distances[6])));
}

TEST(Replay, ReplayAndScoreSayWhenARecordedScoreDoesNotRepeat) {
  const Scratch scratch;
  const Forest programs = load_walker(reference_walker("lucky")).programs;
  ThreadPool pool(1);
  Provenance provenance{.engine = "ga", .score = score_walker(programs, {}, pool)};
  const std::string honest = scratch.write("a.txt", print_walker(programs, {}, provenance));
  provenance.score->mean += 1;
  const std::string boasting = scratch.write("b.txt", print_walker(programs, {}, provenance));
  for (const Words& command : {Words{"score"}, Words{"replay", "--out", scratch / "a.png"}}) {
    EXPECT_THAT(run_strider(command + Words{honest}).err, Not(HasSubstr("recorded")));
    EXPECT_THAT(run_strider(command + Words{boasting}).err, HasSubstr("does not repeat"));
    EXPECT_THAT(run_strider(command + Words{boasting, "--seconds", "2"}).err,
                Not(HasSubstr("recorded")));
  }
}

TEST(Replay, TakesTheMedianOverNoMoreStartsThanItCanAfford) {
  const Scratch scratch;
  const Forest programs = load_walker(reference_walker("lucky")).programs;
  ThreadPool pool(1);
  std::string text =
      print_walker(programs, {}, Provenance{.score = score_walker(programs, {}, pool, 2)});
  text.replace(text.find("Starts: 2"), 9, "Starts: 1000000");
  const Words command{scratch.write("a.txt", text), "--out", scratch / "a.png"};
  EXPECT_THAT(replay(command).out, HasSubstr("the median of 256\n"));
  EXPECT_THAT(replay(command + Words{"--set", "substeps=96"}).out, HasSubstr("the median of 16\n"));
}

TEST(Replay, BadUsageNamesItsCause) {
  const Scratch scratch;
  const Words walker{reference_walker("lucky"), "--start", "1"};
  for (const auto& [arguments, cause] : std::vector<std::pair<Words, std::string>>{
           {{}, "--out walk.gif"},
           {{"--out", scratch / "a.avi"}, ".gif, .mp4, .png, .svg"},
           {{"--out", scratch / "none/a.png"}, "its folder does not exist"},
           {{"--out", scratch / "a.png", "--size", "640"}, "--size: \"640\" is not a size"},
           {{"--out", scratch / "a.gif", "--begin", "9"}, "--begin: it is over at"},
           {{"--out", scratch / "a.png", "--set", "terain=rough"}, "the nearest is terrain"},
           {{"--out", scratch / "a.png", "--fps", "10"}, "--fps: goes with a video"},
           {{"--follow"}, "name the folder of a run"},
           {{scratch / ""}, "has no best.txt"},
       }) {
    const Finished refused = replay(walker + arguments);
    EXPECT_EQ(refused.status, 2) << cause;
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
  EXPECT_TRUE(fs::is_empty(scratch / ""));
}

TEST(Replay, AnEmptyDisplayNameIsNoAbort) {
  const Scratch scratch;
  const Words unreachable{"env", "DISPLAY=", command_path()};
  EXPECT_EQ(run_program(unreachable + Words{"replay", reference_walker("lucky")}).status, 2);
  const Finished watch =
      run_program(unreachable + Words{"evolve", "--watch", "--out", scratch / "r"});
  EXPECT_EQ(watch.status, 2);
  EXPECT_THAT(watch.err, HasSubstr("--watch: "));
  EXPECT_FALSE(fs::exists(scratch / "r"));
}

TEST(Export, WithoutFfmpegAnEarlierVideoStays) {
  const Scratch scratch;
  const std::string file = scratch.write("a.gif", "earlier");
  const Finished failed = run_program({"env", "PATH=" + scratch / "", command_path(), "replay",
                                       reference_walker("lucky"), "--start", "1", "--out", file});
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("install the package ffmpeg"));
  EXPECT_EQ(read(file), "earlier");
}

}  // namespace
}  // namespace strider::test
