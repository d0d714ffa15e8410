#include "sim/language.hpp"

namespace strider {

const PrimitiveSet& walker_language() {
  constexpr Type real = real_type;
  constexpr Type node = 1;
  constexpr Type boolean = 2;
  static const PrimitiveSet language{
      .types = {"real", "node", "bool"},
      // Checkpoints store positions in this list, so new primitives go at its end.
      .primitives =
          {{"R", Operation::real, real},
           {.name = "N", .operation = Operation::index, .result = node, .count = walker_nodes},
           {"X", Operation::input, real, {node}, 0 * walker_nodes},
           {"Y", Operation::input, real, {node}, 1 * walker_nodes},
           {"U", Operation::input, real, {node}, 2 * walker_nodes},
           {"V", Operation::input, real, {node}, 3 * walker_nodes},
           {"+", Operation::add, real, {real, real}},
           {"-", Operation::subtract, real, {real, real}},
           {"*", Operation::multiply, real, {real, real}},
           {"/", Operation::divide, real, {real, real}},
           {"B", Operation::boolean, boolean},
           {"<", Operation::less, boolean, {real, real}},
           {">", Operation::greater, boolean, {real, real}},
           {"=", Operation::equal, boolean, {real, real}},
           {"I", Operation::choose, real, {boolean, real, real}}},
      .inputs = std::tuple_size_v<Sensors>};
  return language;
}

}  // namespace strider
