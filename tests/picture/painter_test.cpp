#include "gp/picture/painter.hpp"

#include <set>

#include "gp/picture/labels.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

using testing::ElementsAre;

std::vector<int> pixel(const Scene& scene, int x, int y) {
  const auto pixels = to_pixels(scene);
  const auto first = pixels.begin() + 4 * (y * scene.width + x);
  return {first, first + 4};
}

TEST(Painter, PaintsEachShapeWhereItLiesAndLaterOnesOnTop) {
  Scene scene{100, 50, {0x102030}};
  scene.add(Box{{0, 0}, 20, 20, {0xFF0000}, 8});
  scene.add(Circle{{20, 10}, 5, {0x00FF00}});
  scene.add(Line{{{40, 10}, {60, 10}}, {0x0000FF}, 4});
  scene.add(Polygon{{{70, 0}, {100, 0}, {100, 30}}, {0xFFFFFF}});
  EXPECT_THAT(pixel(scene, 0, 0), ElementsAre(0x10, 0x20, 0x30, 255)) << "a rounded corner";
  EXPECT_THAT(pixel(scene, 10, 10), ElementsAre(255, 0, 0, 255));
  EXPECT_THAT(pixel(scene, 18, 10), ElementsAre(0, 255, 0, 255));
  EXPECT_THAT(pixel(scene, 50, 11), ElementsAre(0, 0, 255, 255));
  EXPECT_THAT(pixel(scene, 95, 5), ElementsAre(255, 255, 255, 255));
  EXPECT_THAT(pixel(scene, 75, 25), ElementsAre(0x10, 0x20, 0x30, 255));
}

TEST(Painter, SmoothsEdges) {
  Scene scene{4, 4, {0x000000}};
  scene.add(Box{{0, 0}, 1.5, 4, colors::white});
  EXPECT_NEAR(pixel(scene, 1, 1)[0], 128, 2);
}

TEST(Painter, PaintsTextThatIsNotUtf8) {
  Scene scene{40, 40};
  scene.add(Text{{20, 20}, "I\xFF", 40, {0x000000}, Align::center, true});
  EXPECT_THAT(pixel(scene, 20, 20), ElementsAre(0, 0, 0, 255));
}

TEST(Painter, WritesFilesInWhichTextIsNoMarkup) {
  Scene scene{64, 32};
  scene.add(Text{{0, 16}, "<script>"});
  EXPECT_THAT(to_svg(scene), HasSubstr("viewBox=\"0 0 64 32\""));
  EXPECT_THAT(to_svg(scene), testing::Not(HasSubstr("<script")));
  EXPECT_THAT(to_png(scene), testing::StartsWith("\x89PNG"));
}

TEST(Labels, ALongOneIsCutBetweenCharacters) {
  std::string word;
  for (int i = 0; i < 50; ++i) word += "ж";
  for (int width = 40; width < 100; ++width) {
    const Text cut = shortened({{}, word}, width);
    EXPECT_THAT(cut.text, testing::MatchesRegex("(ж)+…"));
    EXPECT_LE(width_of(cut), width);
  }
}

TEST(Painter, SeriesColorsDiffer) {
  std::set<std::uint32_t> seen;
  for (std::size_t i = 0; i < 100; ++i) seen.insert(series_color(i).rgb);
  EXPECT_EQ(seen.size(), 100);
}

}  // namespace
}  // namespace strider::test
