#include "sim/profile.hpp"

#include <fmt/format.h>

#include "gp/core/error.hpp"
#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

/// Why a corner cannot come next; empty if it can. Box2D's floats and polygons set the limits.
std::string obstacle_to(Vector2 corner, const std::vector<Vector2>& before) {
  constexpr std::size_t most = 20'000;
  constexpr double farthest = 10'000;  // m
  constexpr double narrowest = 0.02;
  constexpr double steepest = 10;
  if (before.size() == most) return fmt::format("more than the limit of {} corners", most);
  if (std::max(std::abs(corner.x), std::abs(corner.y)) > farthest)
    return fmt::format("x and height must lie within {} m of 0", farthest);
  if (before.empty()) return "";
  const Vector2 step = corner - before.back();
  if (step.x < 0)
    return fmt::format("x goes back from {} to {}; sort by x", before.back().x, corner.x);
  if (step.x > 0 && step.x < narrowest * (1 - 1e-6))
    return fmt::format("corners must be {} m apart, or at the same x for a wall", narrowest);
  if (before.size() > 1 && before.end()[-2].x == corner.x)
    return "a third corner at the same x; a hurdle needs some thickness";
  if (std::abs(step.y) > steepest && std::abs(step.y) > step.x)
    return fmt::format("a cliff of more than the limit of {} m", steepest);
  return "";
}

std::vector<Vector2> listed_corners(const Source& source) {
  std::vector<Vector2> corners;
  for (const std::string_view both : split(source.text, "[,]")) {
    const std::vector<std::string_view> words = split(both, " \t\r\n");
    if (words.empty()) continue;
    const auto x = parse_real(words[0]);
    const auto height = words.size() == 2 ? parse_real(words[1]) : std::nullopt;
    if (!x || !height) source.fail(both, "expected an x and a height, and then a comma");
    if (const std::string cause = obstacle_to({*x, *height}, corners); !cause.empty())
      source.fail(both, cause);
    corners.push_back({*x, *height});
  }
  return corners;
}

std::vector<Vector2> tabled_corners(const Source& source) {
  const TableFile table(source);
  const bool is_bare = !table.has_header() && table.names().size() == 2;
  const std::size_t x = is_bare ? 0 : table.column("x");
  const std::size_t height = is_bare ? 1 : table.column("height");
  std::vector<Vector2> corners;
  for (const TableFile::Row& row : table.rows()) {
    const Vector2 corner{table.number(row, x), table.number(row, height)};
    if (const std::string cause = obstacle_to(corner, corners); !cause.empty())
      table.fail(row, cause);
    corners.push_back(corner);
  }
  return corners;
}

}  // namespace

Profile Profile::parse(const Source& source) {
  Profile profile{source.text.starts_with('[') ? listed_corners(source) : tabled_corners(source)};
  if (profile.corners.size() < 2)
    throw InputError(source.name + ": a profile needs at least two rows of x and height");
  return profile;
}

std::string Profile::print() const {
  constexpr std::size_t per_line = 6;
  std::string text = "[";
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (i > 0) text += i % per_line == 0 ? ",\n  " : ", ";
    text += fmt::format("{} {}", corners[i].x, corners[i].y);
  }
  return text + ']';
}

}  // namespace strider
