#include "sim/language.hpp"

#include <fmt/format.h>

#include <map>
#include <ranges>

#include "gp/core/text.hpp"

namespace strider {

Senses Senses::read(Options& options, const Physics& physics) {
  const std::string list = lower_case(
      options.text("sensors", physics.terrain > TerrainKind::steps ? "ground" : "none",
                   "further sensors to evolve with: any of contact, ground, clock and memory"));
  Senses senses;
  const std::map<std::string_view, bool*> flags{{"contact", &senses.contact},
                                                {"ground", &senses.ground},
                                                {"clock", &senses.clock},
                                                {"memory", &senses.memory}};
  for (const std::string_view name : split(list, ", +")) {
    if (flags.contains(name)) {
      *flags.at(name) = true;
    } else if (name != "none") {
      options.refuse("sensors",
                     in_quotes(name) + " is not one of contact, ground, clock, memory and none");
    }
  }
  return senses;
}

PrimitiveSet body_language(const Body& body, Senses offered) {
  constexpr Type real = real_type;
  constexpr Type node = node_type;
  constexpr Type boolean = 2;
  constexpr Type stretch = 3;
  constexpr Type wave = 4;
  const SensorLayout at(body);
  const auto index = [](const char* name, Type type, int count) {
    return Primitive{.name = name, .operation = Operation::index, .result = type, .count = count};
  };
  const auto further = [](const char* name, Type argument, int slot, bool is_offered) {
    return Primitive{.name = name,
                     .operation = Operation::input,
                     .result = real,
                     .arguments = {argument},
                     .slot = slot,
                     .frequency = is_offered ? 1 : 0};
  };
  return {.types = {"real", "node", "bool", "distance", "frequency", "program"},
          // Checkpoints store positions in this list, so new primitives go at its end.
          .primitives = {{"R", Operation::real, real},
                         index("N", node, at.nodes),
                         {"X", Operation::input, real, {node}, 0 * at.nodes},
                         {"Y", Operation::input, real, {node}, 1 * at.nodes},
                         {"U", Operation::input, real, {node}, 2 * at.nodes},
                         {"V", Operation::input, real, {node}, 3 * at.nodes},
                         {"+", Operation::add, real, {real, real}},
                         {"-", Operation::subtract, real, {real, real}},
                         {"*", Operation::multiply, real, {real, real}},
                         {"/", Operation::divide, real, {real, real}},
                         {"B", Operation::boolean, boolean},
                         {"<", Operation::less, boolean, {real, real}},
                         {">", Operation::greater, boolean, {real, real}},
                         {"=", Operation::equal, boolean, {real, real}},
                         {"I", Operation::choose, real, {boolean, real, real}},
                         further("C", node, at.contact, offered.contact),
                         further("G", stretch, at.ground, offered.ground),
                         index("D", stretch, SensorLayout::stretches),
                         further("T", wave, at.clock, offered.clock),
                         index("F", wave, SensorLayout::waves),
                         further("L", program_type, at.memory, offered.memory),
                         index("P", program_type, at.programs)},
          .inputs = at.count};
}

const PrimitiveSet& walker_language() {
  static const PrimitiveSet language = body_language(Physics().anatomy());
  return language;
}

bool reads_further_sensors(const Forest& programs) {
  const PrimitiveId first = walker_language().find("C").value();
  return std::ranges::any_of(programs | std::views::join,
                             [&](const Node& node) { return node.primitive >= first; });
}

Code compile_walker(const Forest& programs, const Physics& physics) {
  return compile(programs, body_language(physics.anatomy()));
}

std::vector<std::string> sensor_names(const Body& body) {
  std::vector<std::string> names;
  for (const char* reading : {"x", "y", "vx", "vy", "contact"}) {
    for (const std::string& node : body.node_names()) names.push_back(node + '.' + reading);
  }
  for (int i = 0; i < SensorLayout::stretches; ++i)
    names.push_back(fmt::format("ground.ahead{}", i));
  for (int i = 0; i < SensorLayout::waves; ++i)
    names.push_back(fmt::format("clock.{}{}", i % 2 == 0 ? "sin" : "cos", i / 2 + 1));
  for (const std::string& program : body.program_names()) names.push_back(program + ".last");
  return names;
}

}  // namespace strider
