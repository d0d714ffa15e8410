#include "gp/tree/primitives.hpp"

#include <algorithm>

#include "gp/core/text.hpp"

namespace strider {
namespace {

std::optional<PrimitiveId> find_if(const std::vector<Primitive>& primitives, auto matches) {
  const auto found = std::ranges::find_if(primitives, matches);
  if (found == primitives.end()) return std::nullopt;
  return static_cast<PrimitiveId>(found - primitives.begin());
}

}  // namespace

double Primitive::operator()(double a, double b, double c) const {
  return operation == Operation::call ? function(a, b, c) : apply(operation, a, b, c);
}

std::optional<PrimitiveId> PrimitiveSet::find(std::string_view name) const {
  if (auto exact = find_if(primitives, [&](const Primitive& p) { return p.name == name; })) {
    return exact;
  }
  const std::string lower = lower_case(name);
  return find_if(primitives, [&](const Primitive& p) { return lower_case(p.name) == lower; });
}

std::optional<PrimitiveId> PrimitiveSet::find(Operation operation, Type result) const {
  return find_if(primitives, [&](const Primitive& p) {
    return p.operation == operation && p.result == result;
  });
}

}  // namespace strider
