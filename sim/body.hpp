#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gp/core/options.hpp"
#include "sim/vector2.hpp"

namespace strider {

inline constexpr std::size_t most_body_nodes = 64;
inline constexpr std::size_t most_links = 256;  ///< sticks, and as many hinges
inline constexpr double farthest_node = 100;    ///< from 0 along each axis, m
inline constexpr Range<double> rest_angles{-6.3, 6.3};

/// A circle that cannot rotate, and meets only the ground. With radius 0 it meets nothing.
struct BodyNode {
  Vector2 at;
  double mass = 0.5;
  double radius = 0.1;
  double friction = 1;
  bool vital = false;  ///< whether the walker has fallen when this node is low
  std::string name;

  bool operator==(const BodyNode&) const = default;
  void serialize(auto& archive) { archive(at, mass, radius, friction, vital, name); }
};

/// A spring whose rest length is the distance between its ends as drawn, or a rod.
struct Stick {
  std::array<int, 2> ends{};
  bool rigid = false;
  double stiffness = 600;
  double damping = 15;
  double shortest = 0.5;
  double longest = 1.2;
  double push = 0;
  std::string name;

  bool operator==(const Stick&) const = default;
  [[nodiscard]] bool has_program() const { return push > 0; }
  void serialize(auto& archive) {
    archive(ends, rigid, stiffness, damping, shortest, longest, push, name);
  }
};

/// A motor that holds an angle between the two sticks from `at` to the `arms`.
struct Hinge {
  int at = 0;
  std::array<int, 2> arms{};
  std::optional<double> rest;  ///< rad at output 0; as drawn if not set
  double range = 1.5;
  double stiffness = 60;
  double damping = 4;
  double torque = 30;
  std::string name;

  bool operator==(const Hinge&) const = default;
  void serialize(auto& archive) {
    archive(at, arms, rest, range, stiffness, damping, torque, name);
  }
};

/// A number of a part, as files and the editor know it.
template <class Part>
struct Quantity {
  const char* key;
  double Part::* member;
  Range<double> range;
  const char* unit;
};

std::span<const Quantity<BodyNode>> quantities_of(const BodyNode& node);
std::span<const Quantity<Stick>> quantities_of(const Stick& stick);
std::span<const Quantity<Hinge>> quantities_of(const Hinge& hinge);

/// One part of a body, by its place among those of its kind.
struct BodyPart {
  enum Kind : std::uint8_t { node, stick, hinge };

  Kind kind = node;
  std::size_t index = 0;

  bool operator==(const BodyPart&) const = default;
};

/// A walker's body as drawn, with the ground at y = 0.
struct Body {
  std::vector<BodyNode> nodes;
  std::vector<Stick> sticks;
  std::vector<Hinge> hinges;

  bool operator==(const Body&) const = default;
  void serialize(auto& archive) { archive(nodes, sticks, hinges); }

  /// The parts that have a program, in the programs' order: the hinges, then the sticks that push.
  [[nodiscard]] std::vector<BodyPart> muscles() const;
  [[nodiscard]] std::size_t programs() const;

  [[nodiscard]] std::optional<std::size_t> stick_between(int first, int second) const;
  [[nodiscard]] double length(const Stick& stick) const;
  [[nodiscard]] double rest_angle(const Hinge& hinge) const;

  [[nodiscard]] double mass() const;

  /// The work of all its hinges and sticks in one full stroke, in J.
  [[nodiscard]] double muscle() const;

  /// The median length of the sticks, or 1 m if there are none.
  [[nodiscard]] double scale() const;

  /// For each node, a bound on how far it can get from node 0. Infinite if no sticks lead there.
  [[nodiscard]] std::vector<double> reaches() const;

  /// The parts that need this one go with it, and later nodes are numbered anew.
  void remove(BodyPart part);

  /// For formulas: the parts' own names, or else "node2", "angle1" and "push3".
  [[nodiscard]] std::vector<std::string> node_names() const;
  [[nodiscard]] std::vector<std::string> program_names() const;

  /// For messages: "node 2 (foot)" or "the stick from node 1 to node 0".
  [[nodiscard]] std::string describe(BodyPart part) const;
};

}  // namespace strider
