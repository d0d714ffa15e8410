#include "render/editor/draft.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "gp/core/files.hpp"
#include "sim/body_file.hpp"

namespace strider {

Draft::Draft(std::filesystem::path file, Body otherwise)
    : file_(std::move(file)), needs_backup_(exists(file_)), body_(std::move(otherwise)) {
  if (!needs_backup_) return;
  const Source source = read_source(file_, largest_body_file);
  saved_ = body_ = parse_body(source, Drawing::unfinished);
  const std::string& text = source.text;
  for (std::size_t at = 0;
       (at = text.find_first_not_of(" \t\r\n", at)) < text.size() && text[at] == '#';) {
    at = text.find('\n', at);
    heading_ = text.substr(0, at) + '\n';
  }
}

void Draft::change(Body body, bool continues) {
  if (body == body_) return;
  if (!continues) earlier_.push_back(body_);
  later_.clear();
  body_ = std::move(body);
}

void Draft::undo() {
  if (earlier_.empty()) return;
  later_.push_back(std::exchange(body_, earlier_.back()));
  earlier_.pop_back();
}

void Draft::redo() {
  if (later_.empty()) return;
  earlier_.push_back(std::exchange(body_, later_.back()));
  later_.pop_back();
}

void Draft::save() {
  if (is_saved() && exists(file_)) return;
  write_file(file_, heading_ + print_body(body_), needs_backup_ ? file_.string() + '~' : "");
  needs_backup_ = false;
  saved_ = body_;
}

std::optional<Body> with_mirrored_limb(Body body, int node) {
  const std::vector<double> reaches = body.reaches();
  const auto inward = std::ranges::find_if(body.sticks, [&](const Stick& stick) {
    return std::ranges::contains(stick.ends, node) &&
           reaches[stick.ends[0] + stick.ends[1] - node] < reaches[node];
  });
  if (inward == body.sticks.end()) return std::nullopt;
  const double axis = body.nodes[inward->ends[0] + inward->ends[1] - node].at.x;

  std::vector<int> copy(body.nodes.size());
  std::ranges::iota(copy, 0);
  const Body before = body;
  for (std::vector<int> waiting{node}; !waiting.empty();) {
    const int original = waiting.back();
    waiting.pop_back();
    if (copy[original] != original) continue;
    copy[original] = static_cast<int>(body.nodes.size());
    BodyNode& image = body.nodes.emplace_back(before.nodes[original]);
    image.at.x = std::round(1e6 * (2 * axis - image.at.x)) / 1e6;
    image.name.clear();
    for (int other = 0; other < std::ssize(copy); ++other) {
      if (reaches[other] > reaches[original] && before.stick_between(original, other))
        waiting.push_back(other);
    }
  }
  for (const Stick& stick : before.sticks) {
    Stick image = stick;
    image.ends = {copy[stick.ends[0]], copy[stick.ends[1]]};
    image.name.clear();
    if (image.ends != stick.ends) body.sticks.push_back(image);
  }
  for (const Hinge& hinge : before.hinges) {
    Hinge image = hinge;
    image.at = copy[hinge.at];
    image.arms = {copy[hinge.arms[0]], copy[hinge.arms[1]]};
    image.rest = hinge.rest.transform(std::negate());
    image.name.clear();
    if (image.at != hinge.at || image.arms != hinge.arms) body.hinges.push_back(image);
  }
  return body;
}

}  // namespace strider
