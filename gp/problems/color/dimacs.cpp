#include <fmt/format.h>

#include <algorithm>

#include "gp/core/text.hpp"
#include "gp/problems/color/graph.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/scanner.hpp"

namespace strider {
namespace {

struct Header {
  Vertex vertices;
  std::int64_t edges;
};

Header read_header(Scanner& scanner) {
  scanner.skip_comments('c');
  if (!scanner.accept("p")) scanner.fail_ahead("expected the line \"p edge VERTICES EDGES\"");
  const std::string_view format = scanner.word("the format");
  if (format != "edge" && format != "edges" && format != "col")
    scanner.fail(fmt::format("the format {} is not supported, only \"edge\"", in_quotes(format)));
  const Header header{static_cast<Vertex>(scanner.integer_on_line({1, Graph::most_vertices},
                                                                  "a number of vertices")),
                      scanner.integer_on_line({0, INT64_MAX}, "a number of edges")};
  scanner.require_line_end("the number of edges");
  return header;
}

GraphEdge read_edge(Scanner& scanner, Vertex vertices) {
  const std::string_view kind = scanner.word("an edge");
  if (kind == "n") scanner.fail("vertex weights (weighted colouring) are not supported");
  if (kind != "e") scanner.fail(fmt::format("expected \"e\" or \"c\", found {}", in_quotes(kind)));
  const auto end = [&] {
    return static_cast<Vertex>(scanner.integer_on_line({1, vertices}, "a vertex") - 1);
  };
  const GraphEdge edge{end(), end()};
  scanner.require_line_end("an edge; edge weights (bandwidth colouring) are not supported");
  return edge;
}

/// Some headers count both directions of edges that are listed once. A sorted file that was cut in
/// half looks much the same, but it repeats edges, leaves vertices bare, or has no edge within the
/// upper half of them.
bool may_be_whole(const Graph& graph, std::span<const GraphEdge> edges) {
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    if (graph.degree(vertex) == 0) return false;
  }
  return graph.edge_count() == edges.size() && std::ranges::any_of(edges, [&](GraphEdge edge) {
           return 2 * (std::min(edge.first, edge.second) + 1) >= graph.size();
         });
}

/// Whether the lines give all neighbours of one vertex after another, and stop before the last. The
/// header cannot tell, since it may count such edges once.
bool stops_midway(const Graph& graph, std::span<const GraphEdge> edges) {
  if (edges.empty() || !std::ranges::is_sorted(edges, {}, &GraphEdge::first)) return false;
  const Vertex last = edges.back().first;
  std::size_t rising = 0;  // among the vertices before the last
  std::size_t falling = 0;
  bool leads_beyond = false;
  for (const auto& [from, to] : edges) {
    rising += from < to && to < last ? 1 : 0;
    falling += to < from && from < last ? 1 : 0;
    leads_beyond = leads_beyond || to > last;
  }
  return leads_beyond && rising > 0 && rising == falling &&
         graph.edge_count() + rising <= edges.size();
}

}  // namespace

bool is_dimacs_graph(const Source& source) {
  Scanner scanner(source);
  scanner.skip_comments('c');
  // An edge list may have vertices called p and e too.
  const std::vector<std::string_view> words = split(scanner.next_line(), " \t");
  if (words.size() < 2) return false;
  if (words[0] == "p") return words.size() > 3 || words[1].starts_with("edge") || words[1] == "col";
  return words[0] == "e" && words.size() > 2 && parse_integer(words[1]);
}

LoadedGraph read_dimacs_graph(const Source& source) {
  Scanner scanner(source);
  const Header header = read_header(scanner);
  std::vector<GraphEdge> edges;
  bool may_go_on = false;  // whether one more digit at the file's end would still make a vertex
  for (scanner.skip_comments('c'); !scanner.at_end(); scanner.skip_comments('c')) {
    edges.push_back(read_edge(scanner, header.vertices));
    may_go_on = scanner.bytes_left() == 0 && 10 * (edges.back().second + 1) <= header.vertices;
  }
  Graph graph(header.vertices, edges);

  const bool has_fewer = std::ssize(edges) < header.edges;
  if (has_fewer && (2 * std::ssize(edges) != header.edges || !may_be_whole(graph, edges))) {
    scanner.fail_ahead(fmt::format("the file is cut short: it ends after {} of its {} edges",
                                   edges.size(), header.edges));
  }
  if (stops_midway(graph, edges)) {
    scanner.fail_ahead(fmt::format(
        "the file is cut short: it lists edges in both directions, but only up to vertex {}",
        edges.back().first + 1));
  }
  LoadedGraph loaded{std::move(graph)};
  if (may_go_on) loaded.doubts = doubts_about_last_number(source);
  if (has_fewer) {
    loaded.doubts.push_back(
        fmt::format("{}: the file lists {} edges, and its header is taken to count each twice; it "
                    "may be cut in half, and if it is whole, correct the header",
                    source.name, edges.size()));
  }
  return loaded;
}

}  // namespace strider
