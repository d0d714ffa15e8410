#include <map>
#include <set>

#include "gp/core/text.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;

/// What each part may include directly; it may also include whatever those may.
const std::map<std::string, Words> arrows{
    {"cli", {"render"}},
    {"python", {"render"}},
    {"render", {"sim"}},
    {"sim", {"gp/app"}},
    {"gp/app", {"gp/run", "gp/problems"}},
    {"gp/run", {"gp/engines", "gp/store", "gp/picture"}},
    {"gp/engines", {"gp/operators"}},
    {"gp/operators", {"gp/evaluate"}},
    {"gp/evaluate", {"gp/search"}},
    {"gp/store", {"gp/search"}},
    {"gp/problems", {"gp/search", "gp/tree", "gp/picture"}},
    {"gp/search", {"gp/core"}},
    {"gp/tree", {"gp/core"}},
    {"gp/picture", {"gp/core"}},
    {"gp/core", {}},
};

bool may_include(const std::string& part, std::string_view header) {
  if (header.starts_with(part + '/')) return true;
  if (part == "sim" && header.starts_with("box2d/")) return true;
  if (part == "render" && header.starts_with("SFML/")) return true;
  return std::ranges::any_of(arrows.at(part),
                             [&](const std::string& next) { return may_include(next, header); });
}

/// The project's own headers that a file includes, and those of Box2D and SFML.
Words watched_includes(const fs::path& file) {
  Words headers;
  const std::string text = read(file);
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with("#include \"") || line.starts_with("#include <box2d/") ||
        line.starts_with("#include <SFML/")) {
      headers.emplace_back(split(line, "\"<>")[1]);
    }
  }
  return headers;
}

TEST(Layout, IncludesRunOneWay) {
  int checked = 0;
  for (const auto& [part, unused] : arrows) {
    if (!fs::exists(source_path(part))) continue;
    for (const auto& file : fs::recursive_directory_iterator(source_path(part))) {
      if (!file.is_regular_file()) continue;
      for (const std::string& header : watched_includes(file)) {
        EXPECT_TRUE(may_include(part, header)) << file << " includes " << header;
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 100);
}

TEST(Layout, TheCheckRefusesArrowsThatRunBackwards) {
  EXPECT_FALSE(may_include("gp/search", "gp/problems/problems.hpp"));
  EXPECT_FALSE(may_include("gp/app", "box2d/box2d.h"));
  EXPECT_FALSE(may_include("sim", "SFML/Graphics.hpp"));
  EXPECT_FALSE(may_include("gp/core", "../tree/tree.hpp"));
}

}  // namespace
}  // namespace strider::test
