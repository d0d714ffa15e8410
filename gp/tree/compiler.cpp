#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <tuple>
#include <unordered_map>

#include "gp/core/random.hpp"
#include "gp/tree/code.hpp"

namespace strider {
namespace {

using ValueId = std::uint32_t;

/// A distinct value that the forest computes. Every kind of constant is `real` here.
struct Value {
  Operation operation;
  std::uint8_t arity = 0;
  std::array<ValueId, 3> arguments{};
  std::uint64_t detail = 0;  ///< a constant's bits, an input's slot or a call's primitive

  bool operator==(const Value&) const = default;
};

struct HashValue {
  std::size_t operator()(const Value& v) const {
    const auto [a, b, c] = v.arguments;
    const auto operation = static_cast<std::uint64_t>(v.operation);
    return (Stream(v.detail + (operation << 32 | c)) / (std::uint64_t{a} << 32 | b)).key();
  }
};

/// Numbers the values of a forest, arguments first, giving equal values the same number.
class ValueGraph {
 public:
  ValueGraph(const PrimitiveSet& set, std::size_t nodes) : set_(set) { known_.reserve(nodes); }

  ValueId add(TreeView tree) {
    const Primitive& primitive = set_[tree[0].primitive];
    if (primitive.is_constant()) return constant(tree[0].value);
    if (primitive.operation == Operation::own)
      throw std::logic_error(primitive.name + " is the problem's own, and cannot be compiled");
    Value value{primitive.operation};
    bool all_constant = true;
    for (std::size_t at = 1; at < tree.size(); at += tree[at].size) {
      const ValueId argument = add(subtree(tree, at));
      value.arguments.at(value.arity++) = argument;
      all_constant = all_constant && is_constant(argument);
    }
    const auto [a, b, c] = value.arguments;
    if (value.operation == Operation::input) {
      if (!all_constant) throw std::logic_error("an input's index must be a constant");
      const auto index = value.arity == 0 ? 0 : static_cast<std::uint64_t>(number(a));
      return intern({.operation = Operation::input, .detail = primitive.slot + index});
    }
    if (value.operation == Operation::choose) {
      if (is_constant(a)) return number(a) != 0 ? b : c;
      if (b == c) return b;
    }
    if (value.operation == Operation::call) value.detail = tree[0].primitive;
    return all_constant ? constant(fold(primitive, value)) : intern(value);
  }

  [[nodiscard]] const std::vector<Value>& values() const { return values_; }
  [[nodiscard]] bool is_constant(ValueId id) const {
    return values_[id].operation == Operation::real;
  }
  [[nodiscard]] double number(ValueId id) const {
    return std::bit_cast<double>(values_[id].detail);
  }

 private:
  [[nodiscard]] double fold(const Primitive& primitive, const Value& value) const {
    std::array<double, 3> known{};
    for (int i = 0; i < value.arity; ++i) known[i] = number(value.arguments[i]);
    return primitive(known[0], known[1], known[2]);
  }

  ValueId constant(double number) {
    return intern({.operation = Operation::real, .detail = std::bit_cast<std::uint64_t>(number)});
  }

  ValueId intern(const Value& value) {
    const auto [place, is_new] = known_.try_emplace(value, values_.size());
    if (is_new) values_.push_back(value);
    return place->second;
  }

  const PrimitiveSet& set_;
  std::vector<Value> values_;
  std::unordered_map<Value, ValueId, HashValue> known_;
};

/// How often each value is read, on the way to an output. Dead values get 0.
std::vector<int> count_uses(const std::vector<Value>& values, std::span<const ValueId> outputs) {
  std::vector<int> uses(values.size());
  for (const ValueId output : outputs) ++uses[output];
  for (std::size_t id = values.size(); id-- > 0;) {
    if (uses[id] == 0) continue;
    for (int i = 0; i < values[id].arity; ++i) ++uses[values[id].arguments[i]];
  }
  return uses;
}

/// Moves each product that only one sum reads into that sum, which gains a third argument.
/// Weighted sums, the bulk of tuned programs, then take half the instructions.
void fuse_products(std::vector<Value>& values, std::vector<int>& uses) {
  for (std::size_t id = 0; id < values.size(); ++id) {
    Value& sum = values[id];
    if (uses[id] == 0 || sum.operation != Operation::add) continue;
    for (const int side : {0, 1}) {
      const ValueId term = sum.arguments[side];
      const Value& product = values[term];
      if (product.operation != Operation::multiply || uses[term] != 1) continue;
      sum.arguments = {product.arguments[0], sum.arguments[1 - side], product.arguments[1]};
      sum.arity = 3;
      uses[term] = 0;
      break;
    }
  }
}

/// The values that need an instruction, each after its arguments. A processor learns the sequence
/// of operations in short code, but not in long code, where like ones are therefore put together.
std::vector<ValueId> schedule(const std::vector<Value>& values, const std::vector<int>& uses) {
  constexpr std::size_t longest_learnt = 2000;
  std::vector<ValueId> order;
  for (ValueId id = 0; id < values.size(); ++id) {
    if (uses[id] > 0 && values[id].arity > 0) order.push_back(id);
  }
  if (order.size() <= longest_learnt) return order;
  std::vector<int> level(values.size());
  for (const ValueId id : order) {
    for (int i = 0; i < values[id].arity; ++i)
      level[id] = std::max(level[id], level[values[id].arguments[i]] + 1);
  }
  std::ranges::sort(order, {}, [&](ValueId id) {
    return std::tuple(level[id], values[id].operation, values[id].arity, id);
  });
  return order;
}

}  // namespace

Code compile(const Forest& forest, const PrimitiveSet& set) {
  ValueGraph graph(set, node_count(forest));
  std::vector<ValueId> outputs;
  for (const Tree& tree : forest) outputs.push_back(graph.add(tree));
  std::vector<Value> values = graph.values();
  std::vector<int> uses = count_uses(values, outputs);
  fuse_products(values, uses);

  Code code{.inputs = static_cast<std::size_t>(set.inputs)};
  std::vector<Code::Register> place(values.size());
  for (ValueId id = 0; id < values.size(); ++id) {
    if (values[id].operation == Operation::input) place[id] = values[id].detail;
    if (uses[id] == 0 || !graph.is_constant(id)) continue;
    place[id] = code.inputs + code.constants.size();
    code.constants.push_back(graph.number(id));
  }
  for (const ValueId id : schedule(values, uses)) {
    const Value& value = values[id];
    const auto operand = [&](int i) { return i < value.arity ? place[value.arguments[i]] : 0; };
    place[id] = code.inputs + code.constants.size() + code.instructions.size();
    const bool scaled = value.operation == Operation::add && value.arity == 3;
    const bool chained = scaled && !code.instructions.empty() && operand(1) + 1 == place[id];
    code.instructions.push_back({value.operation, scaled, chained,
                                 static_cast<PrimitiveId>(value.detail), operand(0), operand(1),
                                 operand(2)});
  }
  for (const Primitive& primitive : set.primitives) code.functions.push_back(primitive.function);
  for (const ValueId output : outputs) code.outputs.push_back(place[output]);
  return code;
}

}  // namespace strider
