#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strider {

/// An index into PrimitiveSet::types. Every value travels as a double; a bool is 0 or 1.
using Type = std::uint8_t;
using PrimitiveId = std::uint16_t;

/// What a primitive does.
enum class Operation : std::uint8_t {
  real,     ///< a constant, `(R 0.25)`
  index,    ///< a whole constant below Primitive::count, `(N 2)`
  boolean,  ///< `(B true)`
  input,    ///< reads input number Primitive::slot, plus its index argument if it has one
  add,
  subtract,
  multiply,
  divide,  ///< gives 1 when the divisor is 0
  less,
  greater,
  equal,
  choose,  ///< the second argument if the first is true, else the third
  call,    ///< Primitive::function
  own,     ///< means something only to a problem that runs its trees itself, without compile()
};

/// A problem's own operation. It must be pure, because calls are folded and shared.
/// Arguments past the primitive's arity mean nothing.
using Function = double (*)(double, double, double);

struct Primitive {
  std::string name;
  Operation operation;
  Type result;
  std::vector<Type> arguments;
  int slot = 0;
  int count = 0;
  Function function = nullptr;
  int frequency = 1;  ///< how often it is drawn, beside the others; with 0 it can only be parsed

  /// Its value on these arguments, unless it is a constant or an input.
  double operator()(double a, double b, double c) const;

  [[nodiscard]] bool is_constant() const { return operation <= Operation::boolean; }

  /// Where a growing tree may end. An input counts, though it may hold an index.
  [[nodiscard]] bool is_terminal() const {
    return arguments.empty() || operation == Operation::input;
  }
};

/// The language of a problem's trees. Every type needs at least one terminal.
struct PrimitiveSet {
  std::vector<std::string> types;
  std::vector<Primitive> primitives;
  int inputs = 0;
  double constant_range = 2;  ///< a new real constant is drawn from [-range, range]

  const Primitive& operator[](PrimitiveId id) const { return primitives[id]; }

  /// By name; case matters only where two names differ in nothing else.
  [[nodiscard]] std::optional<PrimitiveId> find(std::string_view name) const;
  [[nodiscard]] std::optional<PrimitiveId> find(Operation operation, Type result) const;
};

/// The value of a built-in operation, from `add` to `choose`, on values that are already known.
constexpr double apply(Operation operation, double a, double b, double c) {
  switch (operation) {
    case Operation::add:
      return a + b;
    case Operation::subtract:
      return a - b;
    case Operation::multiply:
      return a * b;
    case Operation::divide:
      return b == 0 ? 1 : a / b;
    case Operation::less:
      return a < b ? 1 : 0;
    case Operation::greater:
      return a > b ? 1 : 0;
    case Operation::equal:
      return a == b ? 1 : 0;
    default:
      return a != 0 ? b : c;
  }
}

}  // namespace strider
