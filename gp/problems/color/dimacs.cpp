#include <fmt/core.h>

#include "gp/core/text.hpp"
#include "gp/problems/color/graph.hpp"
#include "gp/problems/scanner.hpp"

namespace strider {
namespace {

struct Header {
  Vertex vertices;
  std::int64_t edges;
};

Header read_header(Scanner& scanner) {
  scanner.skip_comments('c');
  if (parse_integer(scanner.peek()))
    scanner.fail_ahead("expected \"p edge\"; binary DIMACS and bare edge lists are not supported");
  if (!scanner.accept("p")) scanner.fail_ahead("expected the line \"p edge VERTICES EDGES\"");
  const std::string_view format = scanner.word("the format");
  if (format != "edge" && format != "edges" && format != "col")
    scanner.fail(fmt::format("the format {} is not supported, only \"edge\"", in_quotes(format)));
  const auto number = [&](Range<std::int64_t> range, std::string_view what) {
    scanner.require_on_line(what);
    return scanner.integer(range, what);
  };
  const Header header{
      static_cast<Vertex>(number({1, Graph::most_vertices}, "a number of vertices")),
      number({0, INT64_MAX}, "a number of edges")};
  scanner.require_line_end("the number of edges");
  return header;
}

GraphEdge read_edge(Scanner& scanner, Vertex vertices) {
  const std::string_view kind = scanner.word("an edge");
  if (kind == "n") scanner.fail("vertex weights (weighted colouring) are not supported");
  if (kind != "e") scanner.fail(fmt::format("expected \"e\" or \"c\", found {}", in_quotes(kind)));
  const auto end = [&] {
    scanner.require_on_line("a vertex");
    return static_cast<Vertex>(scanner.integer({1, vertices}, "a vertex") - 1);
  };
  const GraphEdge edge{end(), end()};
  scanner.require_line_end("an edge; edge weights (bandwidth colouring) are not supported");
  return edge;
}

}  // namespace

Graph read_dimacs_graph(const Source& source) {
  Scanner scanner(source);
  const Header header = read_header(scanner);
  std::vector<GraphEdge> edges;
  for (scanner.skip_comments('c'); !scanner.at_end(); scanner.skip_comments('c'))
    edges.push_back(read_edge(scanner, header.vertices));
  Graph graph(header.vertices, edges);

  // Some headers count both directions of edges that are listed once. A file that was cut in half
  // looks much the same, but it repeats edges or leaves vertices bare.
  bool counts_twice = 2 * std::ssize(edges) == header.edges && graph.edge_count() == edges.size();
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
    counts_twice = counts_twice && graph.degree(vertex) > 0;
  if (std::ssize(edges) < header.edges && !counts_twice) {
    scanner.fail_ahead(fmt::format("the file is cut short: it ends after {} of its {} edges",
                                   edges.size(), header.edges));
  }
  if (graph.max_degree() > Graph::highest_degree) {
    source.fail(0, fmt::format("a vertex has {} neighbours, and the limit is {}",
                               graph.max_degree(), Graph::highest_degree));
  }
  return graph;
}

}  // namespace strider
