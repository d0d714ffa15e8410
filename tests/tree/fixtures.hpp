#pragma once

#include <cmath>
#include <limits>

#include "gp/tree/breeder.hpp"
#include "gp/tree/parser.hpp"
#include "sim/language.hpp"

namespace strider::test {

/// The standard walker's, in the lecture's language.
using Sensors = std::array<double, 12>;
inline constexpr std::array walker_roots{real_type, real_type, real_type};

inline Tree parse_real_tree(const std::string& text) {
  return parse_forest({"test", text}, walker_language(), std::array{real_type})[0];
}

inline Breeder walker_breeder(int max_nodes = 300, int max_depth = 64) {
  Options options;
  BreederSettings settings = BreederSettings::read(options);
  settings.max_nodes = max_nodes;
  settings.max_depth = max_depth;
  return {walker_language(), {walker_roots.begin(), walker_roots.end()}, settings};
}

/// Random programs in which subtrees repeat and constants are often 0, 1 or huge.
inline Forest awkward_forest(const Breeder& breeder, Rng& rng) {
  Forest forest = breeder.random(rng);
  for (int i = 0; i < 6; ++i) breeder.cross(forest, Forest(3, rng.pick(forest)), rng);
  for (Tree& tree : forest) {
    for (Node& node : tree) {
      if (walker_language()[node.primitive].name == "R" && rng.chance(0.6)) {
        node.value = rng.pick(std::array{0.0, -0.0, 1.0, 1e308, -1e308, 5e-324});
      }
    }
  }
  return forest;
}

inline Sensors awkward_sensors(Rng& rng) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Sensors sensors;
  for (double& value : sensors) {
    value = rng.chance(0.7) ? rng.normal()
                            : rng.pick(std::array{0.0, 1.0, infinity, -infinity, std::nan("")});
  }
  return sensors;
}

/// The walker's language straight from its definition, sharing no code with the compiler.
inline double walk(TreeView tree, const Sensors& sensors) {
  const char name = walker_language()[tree[0].primitive].name[0];
  std::vector<double> in;
  for (const TreeView argument : arguments(tree)) in.push_back(walk(argument, sensors));
  if (in.empty()) return tree[0].value;
  if (in.size() == 1) return sensors[3 * std::string("XYUV").find(name) + static_cast<int>(in[0])];
  if (name == '+') return in[0] + in[1];
  if (name == '-') return in[0] - in[1];
  if (name == '*') return in[0] * in[1];
  if (name == '/') return in[1] == 0 ? 1 : in[0] / in[1];
  if (name == '<') return in[0] < in[1];
  if (name == '>') return in[0] > in[1];
  if (name == '=') return in[0] == in[1];
  return in[0] != 0 ? in[1] : in[2];
}

inline bool same_value(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

}  // namespace strider::test
