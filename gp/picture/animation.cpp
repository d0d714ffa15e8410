#include "gp/picture/animation.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "gp/core/facts.hpp"
#include "gp/picture/painter.hpp"

namespace strider {
namespace {

Facts shape_facts(std::string kind, Color color, std::vector<double> numbers,
                  const std::vector<Point>& points = {}) {
  for (const Point& point : points) numbers.insert(numbers.end(), {point.x, point.y});
  std::vector<std::int64_t> tenths(numbers.size());
  std::ranges::transform(numbers, tenths.begin(), [](double x) { return std::llround(10 * x); });
  return {{"kind", std::move(kind)}, {"color", to_css(color)}, {"tenths", std::move(tenths)}};
}

struct Describe {
  Facts operator()(const Line& line) const {
    return shape_facts("line", line.color, {line.width}, line.points);
  }
  Facts operator()(const Polygon& polygon) const {
    return shape_facts("polygon", polygon.color, {}, polygon.points);
  }
  Facts operator()(const Box& box) const {
    return shape_facts("box", box.color,
                       {box.corner.x, box.corner.y, box.width, box.height, box.rounding});
  }
  Facts operator()(const Circle& circle) const {
    return shape_facts("circle", circle.color, {circle.center.x, circle.center.y, circle.radius});
  }
  Facts operator()(const Clip& clip) const {
    return shape_facts("clip", {}, {clip.corner.x, clip.corner.y, clip.width, clip.height});
  }
  Facts operator()(const Text& text) const {
    const double width = width_of(text);
    const Point start = text.start(width);
    Facts facts = shape_facts(
        "text", text.color,
        {start.x, start.y, text.size, width, text.bold ? 1.0 : 0, static_cast<double>(text.align)});
    facts.push_back({"text", text.text});
    return facts;
  }
};

}  // namespace

std::string animation_json(const std::vector<Scene>& frames, int frames_per_second) {
  const std::int64_t width = frames.at(0).width;
  const std::int64_t height = frames.at(0).height;
  std::vector<Facts> shapes;
  std::map<std::string, std::int64_t> places;  // a shape that comes again is stored once
  std::vector<std::vector<std::int64_t>> lists;
  const auto add = [&](const Shape& shape) {
    Facts facts = std::visit(Describe(), shape);
    const auto [entry, is_new] = places.try_emplace(to_json(facts), std::ssize(shapes));
    if (is_new) shapes.push_back(std::move(facts));
    lists.back().push_back(entry->second);
  };
  for (const Scene& frame : frames) {
    lists.emplace_back();
    add(Box{{}, static_cast<double>(width), static_cast<double>(height), frame.background});
    std::ranges::for_each(frame.shapes, add);
  }
  return to_json({{"width", width},
                  {"height", height},
                  {"rate", std::int64_t{frames_per_second}},
                  {"shapes", std::move(shapes)},
                  {"frames", std::move(lists)}});
}

}  // namespace strider
