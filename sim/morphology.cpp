#include "sim/morphology.hpp"

#include <fmt/format.h>

#include <numbers>
#include <numeric>
#include <set>

#include "gp/core/text.hpp"
#include "sim/body_faults.hpp"
#include "sim/body_mirror.hpp"
#include "sim/language.hpp"

namespace strider {
namespace {

double diameter_of(const Body& body) {
  double most = 0;
  for (const BodyNode& first : body.nodes) {
    for (const BodyNode& second : body.nodes)
      most = std::max(most, (first.at - second.at).length());
  }
  return most;
}

double lightest_of(const Body& body) {
  return std::ranges::min(body.nodes, {}, &BodyNode::mass).mass;
}

auto& strength_of(auto& body, BodyPart muscle) {
  return muscle.kind == BodyPart::hinge ? body.hinges[muscle.index].torque
                                        : body.sticks[muscle.index].push;
}

/// The lengths, masses and strengths of a body's parts.
class Sizes {
 public:
  explicit Sizes(const Body& body) : muscles_(body.muscles()) {
    constexpr double feeblest = 1e-3;  // 0 has no logarithm
    for (const Stick& stick : body.sticks) lengths_.push_back(body.length(stick));
    for (const BodyNode& node : body.nodes) masses_.push_back(node.mass);
    for (const BodyPart muscle : muscles_)
      strengths_.push_back(std::max(strength_of(body, muscle), feeblest));
  }

  /// Calls visit(own, twin, unit), where `unit` is a large change in their logarithm.
  void for_each_pair(const Body& body, const std::vector<int>& twins, auto visit) {
    const auto pair = [&](std::vector<double>& all, std::size_t own, std::size_t twin,
                          double unit) {
      if (own <= twin) visit(all[own], all[twin], unit);
    };
    for (std::size_t i = 0; i < lengths_.size(); ++i)
      pair(lengths_, i, twin_of(body, {BodyPart::stick, i}, twins).index, 1);
    for (std::size_t i = 0; i < masses_.size(); ++i) pair(masses_, i, twins[i], 2);
    for (std::size_t i = 0; i < strengths_.size(); ++i) {
      const BodyPart twin = twin_of(body, muscles_[i], twins);
      pair(strengths_, i, std::ranges::find(muscles_, twin) - muscles_.begin(), 2);
    }
  }

  /// Sticks pull their ends to their new lengths, as nearly as closed loops allow.
  void give_to(Body& body) const {
    for (std::size_t i = 0; i < masses_.size(); ++i) body.nodes[i].mass = masses_[i];
    for (std::size_t i = 0; i < muscles_.size(); ++i)
      strength_of(body, muscles_[i]) = strengths_[i];
    for (std::size_t round = 0; round < 8 * lengths_.size(); ++round) {
      for (std::size_t i = 0; const Stick& stick : body.sticks) {
        Vector2& first = body.nodes[stick.ends[0]].at;
        Vector2& second = body.nodes[stick.ends[1]].at;
        const Vector2 half =
            (second - first) * ((lengths_[i++] / std::max(body.length(stick), 1e-9) - 1) / 2);
        first = first - half;
        second = second + half;
      }
    }
  }

 private:
  std::vector<BodyPart> muscles_;
  std::vector<double> lengths_;
  std::vector<double> masses_;
  std::vector<double> strengths_;
};

bool can_be_saved(const auto& parts) {
  return std::ranges::all_of(parts, [](const auto& part) {
    return std::ranges::all_of(quantities_of(part), [&](const auto& quantity) {
      const double value = part.*quantity.member;
      return value >= quantity.range.low && value <= quantity.range.high;
    });
  });
}

/// The nodes of a muscle, by which it is known in another body.
std::vector<int> nodes_of(const Body& body, BodyPart muscle) {
  if (muscle.kind == BodyPart::stick) return {std::from_range, body.sticks[muscle.index].ends};
  const Hinge& hinge = body.hinges[muscle.index];
  return {hinge.at, hinge.arms[0], hinge.arms[1]};
}

std::vector<int> each_its_own_heir(const Body& body) {
  std::vector<int> heirs(body.nodes.size());
  std::ranges::iota(heirs, 0);
  return heirs;
}

std::vector<int> neighbours_of(const Body& body, int node) {
  std::vector<int> found;
  for (const Stick& stick : body.sticks) {
    if (std::ranges::contains(stick.ends, node))
      found.push_back(stick.ends[0] + stick.ends[1] - node);
  }
  return found;
}

}  // namespace

Morphology::Morphology(const Physics& physics)
    : physics_(physics), first_(physics.anatomy()), scale_(first_.scale()) {}

/// Box2D solves a chain badly if some of its masses are very small.
bool Morphology::admits(const Body& body) const {
  return !fault_of(body, physics_) && diameter_of(body) <= 2 * diameter_of(first_) &&
         lightest_of(body) >= lightest_of(first_) / 4 && can_be_saved(body.nodes) &&
         can_be_saved(body.sticks) && can_be_saved(body.hinges);
}

Body Morphology::balanced(Body body) const {
  constexpr double clearance = 0.005;  // m
  const double heavier = first_.mass() / body.mass();
  const double stronger = first_.muscle() / body.muscle();
  double lowest = std::numeric_limits<double>::infinity();
  for (const BodyNode& node : body.nodes) lowest = std::min(lowest, node.at.y - node.radius);
  const Vector2 shift{first_.nodes[0].at.x - body.nodes[0].at.x, clearance - lowest};
  for (BodyNode& node : body.nodes) {
    node.mass *= heavier;
    node.at = node.at + shift;
  }
  for (const BodyPart muscle : body.muscles()) strength_of(body, muscle) *= stronger;
  return body;
}

std::vector<double> Morphology::proportions(const Body& body, const std::vector<int>& twins) {
  Sizes sizes(body);
  std::vector<double> values;
  sizes.for_each_pair(body, twins, [&](double own, double /*twin*/, double unit) {
    values.push_back(std::log(own) / unit);
  });
  return values;
}

Body Morphology::with_proportions(Body body, const std::vector<int>& twins,
                                  std::span<const double> values) const {
  Sizes sizes(body);
  sizes.for_each_pair(body, twins,
                      [next = values.begin()](double& own, double& twin, double unit) mutable {
                        const double wanted = std::exp(std::clamp(unit * *next++, -20.0, 20.0));
                        twin *= wanted / own;
                        own = wanted;
                      });
  sizes.give_to(body);
  return balanced(std::move(body));
}

Body Morphology::with_moved_node(Body body, Rng& rng) const {
  const int node = rng.below(static_cast<int>(body.nodes.size()));
  const Vector2 step = Vector2{rng.normal(), rng.normal()} * (0.1 * scale_);
  for (const int moved : std::set{node, twins_of(body)[node]})
    body.nodes[moved].at = body.nodes[moved].at + step;
  return balanced(std::move(body));
}

/// Its parts are like some that the body has already.
Reshaped Morphology::with_new_limb(Body body, Rng& rng) const {
  const std::vector<int> twins = twins_of(body);
  const int root = rng.below(static_cast<int>(body.nodes.size()));
  const int arm = rng.pick(neighbours_of(body, root));
  const double bearing = rng.uniform(0, 2 * std::numbers::pi);
  const Vector2 span =
      Vector2{std::cos(bearing), std::sin(bearing)} * (rng.uniform(0.4, 1.1) * scale_);
  BodyNode tip = std::ranges::max(body.nodes, {}, &BodyNode::radius);
  tip.mass = lightest_of(body);
  tip.vital = false;
  Stick stick = rng.pick(body.sticks);
  Hinge hinge = body.hinges.empty() ? Hinge{.damping = 1} : rng.pick(body.hinges);
  tip.name = stick.name = hinge.name = "";
  hinge.rest.reset();
  std::vector<int> heirs = each_its_own_heir(body);
  for (const auto& [at, beside] :
       std::set<std::pair<int, int>>{{root, arm}, {twins[root], twins[arm]}}) {
    const int end = static_cast<int>(body.nodes.size());
    tip.at = body.nodes[at].at + span;
    tip.at.y = std::max(tip.at.y, tip.radius);
    stick.ends = {end, at};
    hinge.at = at;
    hinge.arms = {beside, end};
    body.nodes.push_back(tip);
    body.sticks.push_back(stick);
    body.hinges.push_back(hinge);
  }
  return {balanced(std::move(body)), std::move(heirs)};
}

/// A neighbour takes over the node's other sticks, so a node can go from the middle of a limb too.
Reshaped Morphology::with_fewer_nodes(Body body, Rng& rng) const {
  std::vector<int> heirs = each_its_own_heir(body);
  const int node = 1 + rng.below(static_cast<int>(body.nodes.size()) - 1);
  for (const int gone : std::set<int, std::greater<>>{node, twins_of(body)[node]}) {
    const int heir = std::ranges::min(neighbours_of(body, gone));
    body.nodes[heir].vital |= body.nodes[gone].vital;  // or a body could shed its way of falling
    body.remove({BodyPart::stick, body.stick_between(gone, heir).value()});
    const auto hand_over = [&](int& index) { index = index == gone ? heir : index; };
    std::ranges::for_each(heirs, hand_over);
    for (Stick& stick : body.sticks) std::ranges::for_each(stick.ends, hand_over);
    for (Hinge& hinge : body.hinges) {
      hand_over(hinge.at);
      std::ranges::for_each(hinge.arms, hand_over);
    }
    body.remove({BodyPart::node, static_cast<std::size_t>(gone)});
    for (int& index : heirs) index -= index > gone ? 1 : 0;
  }
  return {balanced(std::move(body)), std::move(heirs)};
}

Body rounded(Body body) {
  const auto shorten = [](double& value) {
    value = parse_real(fmt::format("{:.3g}", value)).value_or(value);
  };
  for (BodyNode& node : body.nodes) {
    node.at = {std::round(1000 * node.at.x) / 1000, std::round(1000 * node.at.y) / 1000};
    shorten(node.mass);
  }
  for (const BodyPart muscle : body.muscles()) shorten(strength_of(body, muscle));
  return body;
}

Tree repaired(Tree program, std::span<const int> node_heirs, std::span<const int> program_heirs) {
  for (Node& node : program) {
    const Type type = walker_language()[node.primitive].result;
    if (type == node_type) node.value = node_heirs[static_cast<std::size_t>(node.value)];
    if (type == program_type) node.value = program_heirs[static_cast<std::size_t>(node.value)];
  }
  return program;
}

Forest inherited(const Body& old, const Forest& programs, const Reshaped& child, Forest fresh) {
  const std::vector<BodyPart> muscles = child.body.muscles();
  std::vector<int> heirs(programs.size());  // 0 for a muscle that is gone
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; const BodyPart muscle : old.muscles()) {
    std::vector<int> nodes = nodes_of(old, muscle);
    for (int& node : nodes) node = child.heirs[node];
    const auto heir =
        std::ranges::find(muscles, nodes, [&](BodyPart own) { return nodes_of(child.body, own); });
    if (heir != muscles.end())
      heirs[kept.emplace_back(i)] = static_cast<int>(heir - muscles.begin());
    ++i;
  }
  for (const std::size_t i : kept) fresh[heirs[i]] = repaired(programs[i], child.heirs, heirs);
  return fresh;
}

}  // namespace strider
