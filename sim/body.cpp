#include "sim/body.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace strider {

std::span<const Quantity<BodyNode>> quantities_of(const BodyNode& /*node*/) {
  static constexpr std::array<Quantity<BodyNode>, 3> all{
      {{"mass", &BodyNode::mass, {0.01, 1000}, "kg"},
       {"radius", &BodyNode::radius, {0, 2}, "m"},
       {"friction", &BodyNode::friction, {0, 10}, ""}}};
  return all;
}

std::span<const Quantity<Stick>> quantities_of(const Stick& /*stick*/) {
  static constexpr std::array<Quantity<Stick>, 5> all{
      {{"push", &Stick::push, {0, 1e4}, "N"},
       {"stiffness", &Stick::stiffness, {1, 1e5}, "N/m"},
       {"damping", &Stick::damping, {0, 1e4}, "N s/m"},
       {"shortest", &Stick::shortest, {0.05, 1}, ""},
       {"longest", &Stick::longest, {1, 5}, ""}}};
  return all;
}

std::span<const Quantity<Hinge>> quantities_of(const Hinge& /*hinge*/) {
  static constexpr std::array<Quantity<Hinge>, 4> all{
      {{"torque", &Hinge::torque, {0, 1e3}, "N m"},
       {"range", &Hinge::range, {0, 3.2}, "rad"},
       {"stiffness", &Hinge::stiffness, {0, 1e4}, "N m/rad"},
       {"damping", &Hinge::damping, {0, 1e3}, "N m s/rad"}}};
  return all;
}

std::vector<BodyPart> Body::muscles() const {
  std::vector<BodyPart> parts;
  parts.reserve(hinges.size() + sticks.size());
  for (std::size_t i = 0; i < hinges.size(); ++i) parts.push_back({BodyPart::hinge, i});
  for (std::size_t i = 0; i < sticks.size(); ++i) {
    if (sticks[i].has_program()) parts.push_back({BodyPart::stick, i});
  }
  return parts;
}

std::size_t Body::programs() const {
  return hinges.size() + std::ranges::count_if(sticks, &Stick::has_program);
}

std::optional<std::size_t> Body::stick_between(int first, int second) const {
  const auto found = std::ranges::find_if(sticks, [&](const Stick& stick) {
    return stick.ends == std::array{first, second} || stick.ends == std::array{second, first};
  });
  if (found == sticks.end()) return std::nullopt;
  return found - sticks.begin();
}

double Body::length(const Stick& stick) const {
  return (nodes[stick.ends[1]].at - nodes[stick.ends[0]].at).length();
}

double Body::rest_angle(const Hinge& hinge) const {
  if (hinge.rest) return *hinge.rest;
  const Vector2 first = nodes[hinge.at].at - nodes[hinge.arms[0]].at;
  const Vector2 second = nodes[hinge.at].at - nodes[hinge.arms[1]].at;
  return std::atan2(second.x * first.y - second.y * first.x,
                    second.x * first.x + second.y * first.y);
}

double Body::mass() const {
  double sum = 0;
  for (const BodyNode& node : nodes) sum += node.mass;
  return sum;
}

double Body::muscle() const {
  double sum = 0;
  for (const Hinge& hinge : hinges) sum += hinge.torque * 2 * hinge.range;
  for (const Stick& stick : sticks)
    sum += stick.push * length(stick) * (stick.longest - stick.shortest);
  return sum;
}

double Body::scale() const {
  std::vector<double> lengths(sticks.size());
  std::ranges::transform(sticks, lengths.begin(), [&](const Stick& one) { return length(one); });
  std::ranges::sort(lengths);
  return lengths.empty() ? 1 : lengths[lengths.size() / 2];
}

std::vector<double> Body::reaches() const {
  std::vector<double> far(nodes.size(), std::numeric_limits<double>::infinity());
  far[0] = 0;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Stick& stick : sticks) {
      auto [near, other] = stick.ends;
      if (std::isinf(far[near])) std::swap(near, other);
      if (std::isinf(far[near]) || !std::isinf(far[other])) continue;
      far[other] = far[near] + length(stick) * (stick.rigid ? 1 : stick.longest);
      grew = true;
    }
  }
  return far;
}

void Body::remove(BodyPart part) {
  const int gone = static_cast<int>(part.index);
  if (part.kind == BodyPart::hinge) hinges.erase(hinges.begin() + gone);
  if (part.kind == BodyPart::stick) sticks.erase(sticks.begin() + gone);
  if (part.kind == BodyPart::node)
    std::erase_if(sticks, [&](const Stick& one) { return std::ranges::contains(one.ends, gone); });
  std::erase_if(hinges, [&](const Hinge& hinge) {
    return !stick_between(hinge.at, hinge.arms[0]) || !stick_between(hinge.at, hinge.arms[1]);
  });
  if (part.kind != BodyPart::node) return;
  nodes.erase(nodes.begin() + gone);
  const auto renumber = [&](int& node) { node -= node > gone ? 1 : 0; };
  for (Stick& stick : sticks) std::ranges::for_each(stick.ends, renumber);
  for (Hinge& hinge : hinges) {
    renumber(hinge.at);
    std::ranges::for_each(hinge.arms, renumber);
  }
}

std::vector<std::string> Body::node_names() const {
  std::vector<std::string> names;
  names.reserve(nodes.size());
  for (const BodyNode& node : nodes)
    names.push_back(node.name.empty() ? fmt::format("node{}", names.size()) : node.name);
  return names;
}

std::vector<std::string> Body::program_names() const {
  std::vector<std::string> names;
  for (const auto [kind, index] : muscles()) {
    const bool turns = kind == BodyPart::hinge;
    const std::string& own = turns ? hinges[index].name : sticks[index].name;
    const std::size_t number = 1 + names.size() - (turns ? 0 : hinges.size());
    names.push_back(own.empty() ? fmt::format("{}{}", turns ? "angle" : "push", number) : own);
  }
  return names;
}

std::string Body::describe(BodyPart part) const {
  const auto named = [](const std::string& text, const std::string& name) {
    return name.empty() ? text : fmt::format("{} ({})", text, name);
  };
  if (part.kind == BodyPart::node)
    return named(fmt::format("node {}", part.index), nodes[part.index].name);
  if (part.kind == BodyPart::stick) {
    const Stick& stick = sticks[part.index];
    return named(fmt::format("the stick from node {} to node {}", stick.ends[0], stick.ends[1]),
                 stick.name);
  }
  const Hinge& hinge = hinges[part.index];
  return named(fmt::format("the hinge at node {} between nodes {} and {}", hinge.at, hinge.arms[0],
                           hinge.arms[1]),
               hinge.name);
}

}  // namespace strider
