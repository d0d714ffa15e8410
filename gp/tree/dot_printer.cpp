#include "gp/tree/dot_printer.hpp"

#include <fmt/format.h>

#include <array>

namespace strider {
namespace {

struct DotPrinter {
  const Vocabulary& vocabulary;
  std::string text;
  int nodes = 0;

  int add_node(const std::string& label, std::string_view style) {
    text += fmt::format("  n{} [label={:?}{}];\n", nodes, label, style);
    return nodes++;
  }

  void add_tree(TreeView tree, int parent, std::string_view role) {
    const Primitive& root = vocabulary.set[tree[0].primitive];
    const bool chooses = root.operation == Operation::choose;
    const auto word = vocabulary.word_for(tree);
    const int node = !word                ? add_node(chooses ? "if" : root.name, ", shape=circle")
                     : root.is_constant() ? add_node(*word, ", fillcolor=\"#ffedd5\"")
                                          : add_node(*word, ", fillcolor=\"#dbeafe\"");
    text += fmt::format("  n{} -> n{}{};\n", parent, node, role);
    if (word) return;
    constexpr std::array branches{"", " [label=then]", " [label=else]"};
    const std::vector<TreeView> parts = arguments(tree);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      add_tree(parts[i], node, chooses ? branches.at(i) : "");
    }
  }
};

}  // namespace

std::string to_dot(const Forest& forest, const Vocabulary& vocabulary) {
  DotPrinter printer{vocabulary, R"(digraph programs {
  graph [ordering=out, nodesep=0.15, ranksep=0.3];
  node [shape=box, style="rounded,filled", fillcolor="#f1f5f9", color="#94a3b8",
        fontname="sans-serif", width=0.4, height=0.35, margin=0.06];
  edge [arrowhead=none, color="#94a3b8", fontname="sans-serif", fontsize=10];
)"};
  for (std::size_t i = 0; i < forest.size(); ++i) {
    const int output =
        printer.add_node(vocabulary.outputs[i], ", fillcolor=\"#1f2937\", fontcolor=white");
    printer.add_tree(forest[i], output, "");
  }
  return printer.text + "}\n";
}

}  // namespace strider
