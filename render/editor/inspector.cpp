#include "render/editor/inspector.hpp"

#include <algorithm>

namespace strider {
namespace {

template <class Part>
void add_quantities(std::vector<Dial>& dials, const Body& body, std::vector<Part> Body::* parts,
                    std::size_t index) {
  const Part& part = (body.*parts)[index];
  for (const auto& [key, member, range, unit] : quantities_of(part)) {
    dials.push_back({key, unit, part.*member, range, false,
                     [=](Body& other, double value) { (other.*parts)[index].*member = value; }});
  }
}

Dial switch_dial(const char* key, bool is_on, std::function<void(Body&, double)> set) {
  return {key, "", is_on ? 1.0 : 0.0, {0, 1}, true, std::move(set)};
}

}  // namespace

double Dial::stepped(int direction) const {
  // Steps are 1, 2 or 5 times a power of ten, and about a tenth of the value.
  const double rough = std::max(std::abs(value) / 5, range.high >= 1e4 ? 5 : 0.05);
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  const double step = decade * (rough >= 5 * decade ? 5 : rough >= 2 * decade ? 2 : 1);
  const double next = (std::round(value / step) + direction) * step;
  return std::clamp(std::round(1000 * next) / 1000, range.low, range.high);
}

std::vector<Dial> dials_of(const Body& body, BodyPart part) {
  const std::size_t i = part.index;
  std::vector<Dial> dials;
  if (part.kind == BodyPart::node) {
    add_quantities(dials, body, &Body::nodes, i);
    dials.push_back(switch_dial("vital", body.nodes[i].vital,
                                [i](Body& other, double on) { other.nodes[i].vital = on != 0; }));
  } else if (part.kind == BodyPart::stick) {
    dials.push_back(switch_dial("rigid", body.sticks[i].rigid, [i](Body& other, double on) {
      other.sticks[i].rigid = on != 0;
      other.sticks[i].push = 0;
    }));
    if (!body.sticks[i].rigid) add_quantities(dials, body, &Body::sticks, i);
  } else {
    add_quantities(dials, body, &Body::hinges, i);
    dials.push_back({"rest", "rad", body.rest_angle(body.hinges[i]), rest_angles, false,
                     [i](Body& other, double angle) { other.hinges[i].rest = angle; }});
  }
  return dials;
}

}  // namespace strider
