#include "sim/body_faults.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strider {
namespace {

using Fault = std::optional<BodyFault>;

BodyFault blame(const Body& body, BodyPart part, const std::string& cause) {
  return {part, body.describe(part) + ' ' + cause};
}

Fault node_fault(const Body& body) {
  const std::vector<double> reaches = body.reaches();
  for (std::size_t i = 0; i < body.nodes.size(); ++i) {
    const BodyNode& node = body.nodes[i];
    if (node.at.y < node.radius) {
      return blame(body, {BodyPart::node, i},
                   fmt::format("reaches below the ground: its y is {:g} and its radius {:g}",
                               node.at.y, node.radius));
    }
    if (std::isinf(reaches[i]))
      return blame(body, {BodyPart::node, i}, "is not connected to node 0 by sticks");
  }
  return std::nullopt;
}

Fault stick_fault(const Body& body) {
  constexpr double least_length = 0.05;  // m
  for (std::size_t i = 0; i < body.sticks.size(); ++i) {
    const Stick& stick = body.sticks[i];
    const BodyPart part{BodyPart::stick, i};
    if (body.length(stick) < least_length)
      return blame(body, part, fmt::format("is shorter than the least of {} m", least_length));
    if (body.stick_between(stick.ends[0], stick.ends[1]) != i)
      return blame(body, part, "is there twice");
    if (stick.rigid && stick.has_program()) return blame(body, part, "is rigid, and cannot push");
  }
  return std::nullopt;
}

Fault hinge_fault(const Body& body) {
  for (std::size_t i = 0; i < body.hinges.size(); ++i) {
    const Hinge& hinge = body.hinges[i];
    const BodyPart part{BodyPart::hinge, i};
    if (hinge.arms[0] == hinge.arms[1]) return blame(body, part, "needs two different arms");
    for (const int arm : hinge.arms) {
      if (!body.stick_between(hinge.at, arm))
        return blame(body, part, fmt::format("has no stick to node {}", arm));
    }
  }
  return std::nullopt;
}

/// Names that are not given count too, since formulas use them.
Fault shared_name(const Body& body) {
  for (std::vector<std::string> names : {body.node_names(), body.program_names()}) {
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end())
      return BodyFault{{}, "two parts have the name " + *twice};
  }
  return std::nullopt;
}

/// At most how far a hinge turns when each of its three nodes moves, in rad/m.
using Levers = std::array<std::pair<int, double>, 3>;

Levers levers_of(const Body& body, const Hinge& hinge) {
  const auto lever = [&](int arm) {
    const Stick& stick = body.sticks[body.stick_between(hinge.at, arm).value()];
    return 1 / (body.length(stick) * (stick.rigid ? 1 : stick.shortest));
  };
  const double first = lever(hinge.arms[0]);
  const double second = lever(hinge.arms[1]);
  return {{{hinge.arms[0], first}, {hinge.arms[1], second}, {hinge.at, first + second}}};
}

/// A hinge's spring and damper are explicit, so they are stable only while one step takes away less
/// than twice the motion. Hinges that share a node add up, which Gershgorin's bound allows for.
Fault unstable_hinge(const Body& body, double step) {
  std::vector<Levers> levers;
  std::vector<double> shared(body.nodes.size());
  for (const Hinge& hinge : body.hinges) {
    for (const auto& [node, lever] : levers.emplace_back(levers_of(body, hinge)))
      shared[node] += lever;
  }
  for (std::size_t i = 0; i < body.hinges.size(); ++i) {
    const Hinge& hinge = body.hinges[i];
    double mobility = 0;  // 1/(kg m^2)
    for (const auto& [node, lever] : levers[i])
      mobility += lever * shared[node] / body.nodes[node].mass;
    const double most_damping = 2 / (mobility * step) - hinge.stiffness * step / 2;
    if (hinge.damping <= most_damping) continue;
    const std::string remedy = most_damping > 0
                                   ? fmt::format("a damping below {:.2g}", 0.95 * most_damping)
                                   : "less stiffness and damping";
    return blame(body, {BodyPart::hinge, i},
                 fmt::format("would blow up at {:.0f} steps a second; give it {}, longer arms or "
                             "heavier nodes, or raise substeps",
                             1 / step, remedy));
  }
  return std::nullopt;
}

Fault violent_push(const Body& body, double step) {
  constexpr double most_travel = 0.1;  // of the stick's length, in one step from rest
  for (std::size_t i = 0; i < body.sticks.size(); ++i) {
    const Stick& stick = body.sticks[i];
    const double mobility = 1 / body.nodes[stick.ends[0]].mass + 1 / body.nodes[stick.ends[1]].mass;
    const double most_push = most_travel * body.length(stick) / (mobility * step * step);
    if (stick.push <= most_push) continue;
    return blame(body, {BodyPart::stick, i},
                 fmt::format("would blow up at {:.0f} steps a second; give it a push below {:.3g} "
                             "or heavier nodes, or raise substeps",
                             1 / step, 0.99 * most_push));
  }
  return std::nullopt;
}

}  // namespace

Fault excess_of(const Body& body) {
  if (body.nodes.size() > most_body_nodes) {
    return BodyFault{{},
                     fmt::format("the body has {} nodes, more than the limit of {}",
                                 body.nodes.size(), most_body_nodes)};
  }
  if (std::max(body.sticks.size(), body.hinges.size()) > most_links)
    return BodyFault{{}, fmt::format("more than the limit of {} sticks or hinges", most_links)};
  for (std::size_t i = 0; i < body.nodes.size(); ++i) {
    if (std::max(std::abs(body.nodes[i].at.x), body.nodes[i].at.y) > farthest_node)
      return blame(body, {BodyPart::node, i}, fmt::format("is over {} m away", farthest_node));
  }
  return std::nullopt;
}

Fault fault_of(const Body& body) {
  if (body.nodes.empty()) return BodyFault{{}, "the body has no nodes"};
  for (const auto check : {excess_of, stick_fault, node_fault, hinge_fault, shared_name}) {
    if (Fault fault = check(body)) return fault;
  }
  if (body.programs() == 0)
    return BodyFault{{}, "nothing can move the body: it needs a hinge, or a stick with a push"};
  if (std::ranges::max(body.nodes, {}, &BodyNode::radius).radius == 0)
    return BodyFault{{}, "the body would fall through the ground: no node has a radius above 0"};
  return std::nullopt;
}

Fault fault_of(const Body& body, const Physics& physics) {
  if (Fault fault = fault_of(body)) return fault;
  for (std::size_t i = 0; i < body.nodes.size(); ++i) {
    if (!body.nodes[i].vital || body.nodes[i].at.y >= physics.fall_height) continue;
    return blame(
        body, {BodyPart::node, i},
        fmt::format("is vital, and starts below the fall_height of {} m", physics.fall_height));
  }
  const double step = 1.0 / (physics.control_rate * physics.substeps);
  return unstable_hinge(body, step).or_else([&] { return violent_push(body, step); });
}

}  // namespace strider
