// What shows evolution itself: breed, a generation, the film and the live formulas.

#include <format>
#include <set>

#include "render/listing.hpp"
#include "sim/offspring.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

constexpr std::uint32_t graft = 0x059669;
constexpr std::uint32_t cut_off = 0xC2410C;

TEST(Breed, TheChildIsTheFirstParentWithOneSubtreeOfTheSecond) {
  Options options;
  const BreederSettings settings = BreederSettings::read(options);
  std::set<std::string> children;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Offspring born(load_entrants({"sprinter", "Leaner"}), settings, seed);
    const auto [tree, at, from] = born.cut;
    Forest wanted = born.family[0].walker.programs;
    wanted[tree] =
        replace_subtree(wanted[tree], at, subtree(born.family[1].walker.programs[tree], from));
    EXPECT_EQ(born.family[2].walker.programs, wanted);
    children.insert(born.description());
  }
  EXPECT_GT(children.size(), 15);
}

TEST(Breed, DrawsTheTreesAndThenRaces) {
  const Scratch scratch;
  for (const Words& parents : {Words{"sprinter", "Sprinter7661"}, Words{"worm"}}) {
    const Finished bred = run_strider(Words{"breed"} + parents +
                                      Words{"--seconds", "0.5", "--fps", "2", "--out",
                                            scratch / "a.mp4", "--child", scratch / "child.txt"});
    EXPECT_THAT(bred.out, HasSubstr(parents.size() == 2 ? "crossover in" : "mutation in"));
    EXPECT_NE(load_entrant(scratch / "child.txt").walker.programs,
              load_entrant(parents[0]).walker.programs);
    const std::vector<Image> frames = decode(scratch / "a.mp4");
    const Image::Patch lost = frames[0].find(cut_off, 0.2, 1);
    EXPECT_GT(lost.pixels, 300);
    EXPECT_GT(frames[0].find(graft, 0.2, 1).x, lost.x + 400);
    EXPECT_GT(frames.back().find(first_leg).pixels, 100);
  }
}

TEST(Breed, RefusesUnlikeBodiesAndKeepsItsParents) {
  const Scratch scratch;
  const std::string parent = scratch.write("a.txt", "(R 1)(R 2)(R 3)");
  const Words out{"--out", scratch / "a.png"};
  expect_refusal(run_strider(Words{"breed", "worm", "sprinter"} + out),
                 "bodies with the same parts");
  expect_refusal(run_strider(Words{"breed", parent, parent} + out), "again");
  expect_refusal(run_strider(Words{"breed", parent, "--child", parent} + out), "it is an input");
}

class ARun : public testing::Test {
 protected:
  void SetUp() override {
    solve("walker --engine ga population=20 seconds=2 --generations 11 --out " + scratch / "run");
  }

  Finished show(const std::string& command, const Words& words) const {
    return run_strider(Words{command, scratch / "run"} + words);
  }

  Scratch scratch;
};

TEST_F(ARun, PlaysAWholeGenerationWithItsBestPickedOut) {
  const Words out{"--start", "1", "--out", scratch / "a.png"};
  const Finished first = show("replay", Words{"--generation", "1"} + out);
  EXPECT_THAT(first.out, HasSubstr("generation 1, on start 1: 20 walkers"));
  const Image crowd = decode(scratch / "a.png").at(0);
  EXPECT_GT(crowd.find(first_leg, 0.2, 0.8).pixels, 10);
  EXPECT_THAT(show("replay", Words{"--generation", "9"} + out).err, HasSubstr("so this is 8"));
  EXPECT_THAT(show("replay", Words{"--generation", "last"} + out).out, HasSubstr("generation 11,"));
  expect_refusal(show("replay", Words{"--generation", "12"} + out), "only come to 11");
}

TEST_F(ARun, HasAFilmThatAnUprightWalkerFills) {
  ASSERT_EQ(show("film", {"--out", scratch / "a.mp4", "--size", "360x640", "--fps", "2",
                          "--champions", "2"})
                .status,
            0);
  const std::vector<Image> frames = decode(scratch / "a.mp4");
  const auto legs = [](const Image& frame) {
    return frame.find(first_leg).pixels + frame.find(second_leg).pixels;
  };
  EXPECT_GT(legs(frames.back()), 1500);
  const auto curve = [](const Image& frame) { return frame.find(timeline, 0.72, 1).pixels; };
  EXPECT_GT(curve(frames.back()), curve(frames[0]) + 30);
  expect_refusal(run_strider({"film", scratch / "", "--out", scratch / "b.mp4"}), "has a champion");
}

TEST_F(ARun, ShowsItsProgressInAFile) {
  ASSERT_EQ(show("replay", {"--progress", "--formulas", "--out", scratch / "a.png"}).status, 0);
  const Image picture = decode(scratch / "a.png").at(0);
  const Image::Patch curve = picture.find(timeline, 0, 0.33);
  EXPECT_GT(curve.pixels, 300);
  EXPECT_GT(picture.find(0x5FBF8B, 0.1, 0.3).x, curve.x + 300) << "the spread, beside it";
}

TEST(Listing, GivesEachTermsValueAndTheBranchThatIsTaken) {
  const Walker walker = parse_walker(
      {"w.txt", "angle = 2 * body.y - (if body.y > 1 then 5 else body.x)\npush1 = 0\npush2 = 0"});
  const auto lines = listing_of(walker.programs, Physics().anatomy(), {.sensors = {7, 0, 0, 3}});
  std::string text;
  for (const ListingLine& line : std::span(lines).first(5))
    text += std::format("{}: {}{}\n", line.text, line.value, line.is_taken ? "" : ", idle");
  EXPECT_EQ(text, "angle: 1\n2 * body.y: 6\n- if body.y > 1: 1\nthen 5: 5\nelse body.x: 7, idle\n");
}

}  // namespace
}  // namespace strider::test
