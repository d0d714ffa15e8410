#include "sim/walker_file.hpp"

#include "sim/scoring.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

std::vector<std::size_t> sizes(const Walker& walker) {
  return {walker.programs[0].size(), walker.programs[1].size(), walker.programs[2].size()};
}

const std::string programs = "(R 0.4)\n(R 0)\n(R 0)\n";

std::string error_of(const std::string& text) {
  return input_error([&] { parse_walker({"w.txt", text}); });
}

TEST(WalkerFile, ReadsTheLecturesPrograms) {
  const Walker leaner = load_walker(source_path("walkers/Leaner.txt"));
  EXPECT_THAT(sizes(leaner), testing::ElementsAre(29, 91, 72));
  EXPECT_THAT(sizes(load_walker(source_path("walkers/Sprinter7661.txt"))),
              testing::ElementsAre(76, 177, 1828));
  EXPECT_EQ(load_walker(source_path("tests/data/walkers/Leaner-wrapped.txt")).programs,
            leaner.programs);
  EXPECT_EQ(leaner.physics, Physics());
}

TEST(WalkerFile, RefusesBulletsInPlaceOfMinusSigns) {
  EXPECT_THAT(
      input_error([] { load_walker(source_path("tests/data/walkers/pasted-from-slides.txt")); }),
      HasSubstr("pasted-from-slides.txt:3:1: stray text \"•\""));
}

TEST(WalkerFile, ReadsAFileAsWindowsSavesIt) {
  const Scratch scratch;
  const Walker walker = load_walker(
      scratch.write("w.txt",
                    "\uFEFFMy walker (the best)\r\n\r\n(R 0.4)\r\n(R 0)\r\n(R 0)\r\n=====\r\n"
                    "body\u00A0mass:\u00A05 ; heavy\r\nAuthor: a model, at night\r\nTerrain: Slope "
                    "Slope: \u22120.1\r\n"));
  EXPECT_EQ(walker.programs, parse_walker({"", programs}).programs);
  EXPECT_EQ(walker.physics,
            (Physics{.terrain = TerrainKind::slope, .slope = -0.1, .body_mass = 5}));
}

TEST(WalkerFile, NamesThePlaceAndCauseOfEachError) {
  EXPECT_THAT(error_of("(R 1)\n(R 2)\n====\n"),
              HasSubstr("w.txt:3:1: expected 3 programs, found 2"));
  EXPECT_THAT(error_of(programs + "(R 1)"), HasSubstr("w.txt:4:1: expected 3 programs"));
  EXPECT_THAT(error_of(programs + "====\nGravty: 3"),
              HasSubstr("w.txt:5:1: there is no key \"Gravty\"; the nearest is gravity"));
  EXPECT_THAT(error_of(programs + "====\nGravity: 9,81"),
              HasSubstr("w.txt:5:10: gravity: \"9,81\" is not a number"));
  EXPECT_THAT(error_of(programs + "====\nBody mass: 0"),
              HasSubstr("the nearest valid value is 0.1"));
  EXPECT_THAT(error_of(programs + "====\nSlope: 0\nSlope: 1"),
              HasSubstr("w.txt:6:1: \"Slope\" is given twice"));
  EXPECT_THAT(error_of(programs + "====\nFormat: 3"), HasSubstr("newer strider"));
  EXPECT_THAT(error_of(programs + "====\nGravity 3"), HasSubstr("expected \"Key: value\""));
}

TEST(WalkerFile, TakesNoMisspeltSettingForANote) {
  const std::string head = programs + "====\n";
  for (const std::string line :
       {"Gravtiy: 3", "Secnods: 20", "Bdoy: worm", "Friction: 0.5", "Mass: 5", "Leg lengths: 1.1"})
    EXPECT_THAT(error_of(head + line), HasSubstr("there is no key")) << line;
  for (const std::string line : {"Note: 3 tries", "Date: 2027", "Name: Speedy", "Version: 2",
                                 "Size: 59", "Leg: the left one limps"})
    EXPECT_EQ(error_of(head + line), "no error");
}

TEST(WalkerFile, RefusesAFileOverTheLimit) {
  const Scratch scratch;
  const Finished run =
      run_strider({"score", scratch.write("big.txt", programs + std::string(16 * megabyte, ' '))});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("limit of 16 MB"));
}

TEST(WalkerFile, AloneReproducesItsScoreAndNoticesEdits) {
  ThreadPool pool(1);
  const Forest hopper =
      load_walker(source_path("tests/data/walkers/reference/hopper.txt")).programs;
  const Physics physics{.gravity = 7.7, .terrain = TerrainKind::rough, .seconds = 2};
  const Provenance provenance{.engine = "ga", .score = score_walker(hopper, physics, pool, 8)};
  std::string text = print_walker(hopper, physics, provenance);

  const Walker read = parse_walker({"", text});
  EXPECT_EQ(read.physics, physics);
  Score again = score_walker(read.programs, read.physics, pool, read.recorded->starts);
  EXPECT_EQ(score_discrepancy(*read.recorded, again), "");
  again.mean += 0.001;
  EXPECT_THAT(score_discrepancy(*read.recorded, again), HasSubstr("does not repeat"));
  EXPECT_TRUE(parse_walker({"", text.replace(text.find("Gravity: 7.7"), 12, "Gravity: 7.8")})
                  .recorded->edited);
}

}  // namespace
}  // namespace strider::test
