#include "sim/body_mirror.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "sim/language.hpp"

namespace strider {
namespace {

bool have_same_values(const auto& first, const auto& second) {
  return std::ranges::all_of(quantities_of(first), [&](const auto& quantity) {
    return first.*quantity.member == second.*quantity.member;
  });
}

bool are_alike(const BodyNode& first, const BodyNode& second) {
  return first.vital == second.vital && have_same_values(first, second);
}

bool are_alike(const Body& body, const Stick& first, const Stick& second) {
  constexpr double slack = 0.1;  // of the length, since people draw by eye
  return first.rigid == second.rigid && have_same_values(first, second) &&
         std::abs(std::log(body.length(first) / body.length(second))) <= slack;
}

/// The hinge that takes this one's place, and whether its angle is measured the other way round.
std::optional<Mirror::Place> twin_hinge(const Body& body, const Hinge& hinge,
                                        const std::vector<int>& twins) {
  const std::array arms{twins[hinge.arms[0]], twins[hinge.arms[1]]};
  for (std::size_t i = 0; i < body.hinges.size(); ++i) {
    const Hinge& other = body.hinges[i];
    if (other.at == twins[hinge.at] && std::ranges::is_permutation(other.arms, arms))
      return Mirror::Place{i, other.arms != arms};
  }
  return std::nullopt;
}

std::optional<std::size_t> twin_stick(const Body& body, const Stick& stick,
                                      const std::vector<int>& twins) {
  return body.stick_between(twins[stick.ends[0]], twins[stick.ends[1]]);
}

/// Whether the exchange leaves the body as it was. Each limb must be able to reach its twin's
/// place, which a worm's head and tail cannot.
bool is_symmetry(const Body& body, const std::vector<int>& twins) {
  const auto keeps_stick = [&](const Stick& stick) {
    const auto twin = twin_stick(body, stick, twins);
    return twin && are_alike(body, stick, body.sticks[*twin]);
  };
  const auto keeps_hinge = [&](const Hinge& hinge) {
    const auto place = twin_hinge(body, hinge, twins);
    if (!place) return false;
    const Hinge& twin = body.hinges[place->twin];
    const double rest = body.rest_angle(hinge);
    const double apart = rest - (place->flips ? -1 : 1) * body.rest_angle(twin);
    const bool is_own_twin = &twin == &hinge;
    return have_same_values(hinge, twin) &&
           std::abs(is_own_twin ? apart / 2 : std::remainder(apart, 2 * std::numbers::pi)) <=
               hinge.range;
  };
  return std::ranges::all_of(body.sticks, keeps_stick) &&
         std::ranges::all_of(body.hinges, keeps_hinge);
}

using Neighbours = std::vector<std::vector<std::pair<int, const Stick*>>>;

/// Makes twins of two nodes, and of as much as is alike beyond them. `root` stays in its place.
void pair_limbs(const Body& body, const Neighbours& neighbours, int root, int first, int second,
                std::vector<int>& twins) {
  twins[first] = second;
  twins[second] = first;
  const auto is_free = [&](int node) { return node != root && node != 0 && twins[node] == node; };
  for (const auto& [next, stick] : neighbours[first]) {
    if (body.stick_between(next, second)) continue;  // both limbs hang from it
    for (const auto& [other, like] : neighbours[second]) {
      if (is_free(next) && is_free(other) && are_alike(body.nodes[next], body.nodes[other]) &&
          are_alike(body, *stick, *like)) {
        pair_limbs(body, neighbours, root, next, other, twins);
      }
    }
  }
}

}  // namespace

std::vector<int> twins_of(const Body& body) {
  Neighbours neighbours(body.nodes.size());
  for (const Stick& stick : body.sticks) {
    neighbours[stick.ends[0]].emplace_back(stick.ends[1], &stick);
    neighbours[stick.ends[1]].emplace_back(stick.ends[0], &stick);
  }
  std::vector<int> twins(body.nodes.size());
  std::ranges::iota(twins, 0);
  for (int root = 0; root < std::ssize(twins); ++root) {
    for (const auto& [first, stick] : neighbours[root]) {
      for (const auto& [second, like] : neighbours[root]) {
        const bool are_free =
            twins[root] == root && twins[first] == first && twins[second] == second;
        if (first == 0 || first >= second || !are_free) continue;
        if (!are_alike(body.nodes[first], body.nodes[second])) continue;
        std::vector<int> more = twins;
        pair_limbs(body, neighbours, root, first, second, more);
        if (is_symmetry(body, more)) twins = std::move(more);
      }
    }
  }
  return twins;
}

BodyPart twin_of(const Body& body, BodyPart part, const std::vector<int>& twins) {
  const auto [kind, index] = part;
  if (kind == BodyPart::node) return {kind, static_cast<std::size_t>(twins[index])};
  if (kind == BodyPart::stick) return {kind, twin_stick(body, body.sticks[index], twins).value()};
  return {kind, twin_hinge(body, body.hinges[index], twins).value().twin};
}

std::optional<Mirror> mirror_of(const Body& body, const std::vector<int>& twins) {
  const std::vector<BodyPart> muscles = body.muscles();
  Mirror mirror;
  std::vector<int> programs;
  for (const BodyPart muscle : muscles) {
    const auto twin = std::ranges::find(muscles, twin_of(body, muscle, twins)) - muscles.begin();
    const bool flips = muscle.kind == BodyPart::hinge &&
                       twin_hinge(body, body.hinges[muscle.index], twins).value().flips;
    mirror.trees.push_back({static_cast<std::size_t>(twin), flips});
    programs.push_back(static_cast<int>(twin));
  }
  for (int i = 0; i < std::ssize(programs); ++i) {
    if (programs[programs[i]] != i) return std::nullopt;  // two hinges hold one angle
  }
  if (std::ranges::is_sorted(programs)) return std::nullopt;
  mirror.indices = {{node_type, twins}, {program_type, programs}};
  return mirror;
}

}  // namespace strider
