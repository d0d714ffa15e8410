#include <fmt/format.h>

#include "gp/problems/color/partition.hpp"
#include "gp/search/check_moves.hpp"
#include "tests/support/instances.hpp"

namespace strider::test {
namespace {

const std::string pentagon = "p edge 5 5\ne 1 2\ne 2 3\ne 3 4\ne 4 5\ne 5 1\n";

std::size_t edges_of(const std::string& text) {
  return read_dimacs_graph({"file", text}).graph.edge_count();
}

TEST(Dimacs, ReadsTheQuirksOfPublishedGraphs) {
  EXPECT_EQ(edges_of("c both ways\np edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n"), 2);
  EXPECT_EQ(edges_of("p edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n"), 2);
  EXPECT_EQ(edges_of("p edge 3 4\ne 1 2\ne 2 3\n"), 2) << "the header counts both directions";
  EXPECT_EQ(edges_of("p col 4 3\r\nc late\r\n\r\ne 2 2\r\ne 2 2\r\ne\t1  2"), 1);
}

TEST(Dimacs, RefusesABrokenGraphWithItsLineAndCause) {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"p edge 5 5\ne 1 2\ne 2 3\n", ":3:6: the file is cut short"},
           {"p edge 5 4\ne 1 2\ne 2 3\n", "after 2 of its 4 edges"},
           {"p edge 5 9000000000000\ne 1 2\n", "cut short"},
           {"p edge 9000000000 1\ne 1 2\n", "from 1 to 1000000"},
           {"p edge 3 2\ne 1\ne 2 3\n", ":2:4: the line ends"},
           {"p edge 3 1\ne 0 1\n", ":2:3: "},
           {"p edge 3 1\ne 1 2 7\n", "bandwidth colouring"},
           {"p edge 3 1\nn 1 4\ne 1 2\n", "weighted colouring"},
           {"p cnf 3 1\n1 2 0\n", "cnf"},
           {"e 1 2\n", "p edge"}}) {
    EXPECT_THAT(refusal_of("color", text), HasSubstr(message));
  }
}

/// The edges of a complete graph from each vertex in turn, to all others or to the higher ones.
std::string clique_lines(int vertices, bool both_ways, int most_lines) {
  std::string text;
  for (int a = 1; a <= vertices; ++a) {
    for (int b = both_ways ? 1 : a; b <= vertices; ++b) {
      if (a != b && most_lines-- > 0) text += fmt::format("e {} {}\n", a, b);
    }
  }
  return text;
}

TEST(Dimacs, TellsAGraphThatIsCutInHalfFromOneThatIsCountedTwice) {
  EXPECT_THAT(refusal_of("color", "p edge 9 36\n" + clique_lines(9, false, 18)),
              HasSubstr("after 18 of its 36 edges"));
  EXPECT_THAT(refusal_of("color", "p edge 9 36\n" + clique_lines(9, true, 36)),
              HasSubstr("both directions, but only up to vertex 5"));
  EXPECT_EQ(edges_of("p edge 9 36\n" + clique_lines(9, true, 72)), 36);
  const Scratch scratch;
  const auto shown = [&](const std::string& header) {
    return run_strider({"solve", "color", scratch.write("g", header + clique_lines(9, false, 36))})
        .out;
  };
  EXPECT_THAT(shown("p edge 9 72\n"),
              HasSubstr("lists 36 edges, and its header is taken to count"));
  EXPECT_THAT(shown("p edge 9 36\n"), testing::Not(HasSubstr("header")));
}

TEST(Color, ANameEndsBeforeAnyMixOfBlanks) {
  const Scratch scratch;
  const std::string file = scratch.write("g", "from,to\na,b\u00A0\t\nb,c\nc,a\n");
  EXPECT_EQ(solve("color " + file + " --evaluations 999").number("value"), 3);
}

TEST(Color, TakesManyColours) {
  EXPECT_EQ(solve("color random:5 colors=30000").number("value"), 0);
  EXPECT_EQ(solve("color random:150 density=1").number("value"), 150);
}

TEST(Color, TheMapsNeedTheirKnownColours) {
  EXPECT_EQ(built_in_map("australia")->edge_count(), 9);
  EXPECT_EQ(built_in_map("usa")->edge_count(), 107) << "as in Knuth's contiguous USA graph";
  for (const auto& [map, colors] : {std::pair("australia", 3), {"usa", 4}}) {
    const Finished run = solve(fmt::format("color {} start=random", map));
    EXPECT_EQ(run.number("value"), colors);
    EXPECT_EQ(run.text("stop"), "optimum");
  }
  // A fan of four triangles loses its odd cycles only with two of its spokes.
  EXPECT_EQ(solve("color australia colors=2 --generations 50").number("value"), 2);
  EXPECT_EQ(solve("color australia colors=1 --generations 5").number("value"), 9);
  EXPECT_EQ(solve("color usa colors=4 start=random --engine focused").number("value"), 0);
}

bool is_colorable(const Graph& graph, std::vector<Hue>& colors, Vertex vertex, int count) {
  if (vertex == graph.size()) return true;
  for (colors[vertex] = 0; colors[vertex] < count; ++colors[vertex]) {
    const auto clashes = [&](Vertex other) {
      return other < vertex && colors[other] == colors[vertex];
    };
    if (std::ranges::none_of(graph.neighbours(vertex), clashes) &&
        is_colorable(graph, colors, vertex + 1, count))
      return true;
  }
  return false;
}

TEST(Color, FindsWhatBacktrackingFindsAndNeverBoundsAboveIt) {
  for (int instance = 0; instance < 12; ++instance) {
    const double density = 0.08 * instance;
    const Graph graph = Graph::random(10, density, Rng(Stream(instance)));
    std::vector<Hue> colors(10);
    int fewest = 1;
    while (!is_colorable(graph, colors, 0, fewest)) ++fewest;
    EXPECT_LE(chromatic_bound(graph), fewest);
    const Finished run = solve(fmt::format(
        "color random:10 start=random density={} instance={} --generations 30", density, instance));
    EXPECT_EQ(run.number("value"), fewest);
    std::ranges::copy(run.numbers("solution"), colors.begin());
    EXPECT_EQ(graph.conflicts(colors), 0);
    EXPECT_EQ(std::ranges::max(colors) + 1, fewest);
  }
}

TEST(Color, MovesAreRightInSparseAndDenseGraphs) {
  for (const Words& settings : {Words{"density=0.1", "colors=3"},
                                {"density=0.7", "colors=9"},
                                {"density=0.9", "colors=70"},
                                {"density=0.6"},
                                {"colors=1"}}) {
    Rng rng(1);
    EXPECT_EQ(check_moves(*load("color", "random:70", settings + Words{"start=random"}), 12, rng),
              std::nullopt)
        << settings[0];
  }
}

TEST(Color, TheCrossoverTakesTheLargestClassesInTurn) {
  // Galinier and Hao's example, with A to J as 0 to 9: {D E F G}, {B H J}, then {A C} and I.
  const Partition first{{0, 0, 0, 1, 1, 1, 1, 2, 2, 2}, 3};
  const Partition second{{1, 2, 0, 0, 0, 1, 0, 2, 1, 2}, 3};
  Rng rng(1);
  EXPECT_THAT(cross_partitions(first, second, 3, rng).colors,
              testing::ElementsAre(2, 1, 2, 0, 0, 0, 0, 1, testing::Lt(3), 1));
  EXPECT_EQ(partition_distance(first, {{2, 2, 2, 0, 0, 0, 0, 1, 1, 0}, 3}), 1);
}

TEST(Color, ChecksAnyonesColouring) {
  const Scratch scratch;
  const std::string graph = scratch.write("graph", pentagon);
  const auto check = [&](const std::string& text, const Words& more = {}) {
    return run_strider(Words{"check", "color", graph, scratch.write("x", text), "--json"} + more);
  };
  EXPECT_EQ(check("7 1 7 1 40").number("value"), 3);
  EXPECT_EQ(check("c mine\ns col 9\nl 5 4\nl 1 1\nl 2 2\nl 3 3\nl 4 2\n").number("value"), 4);
  EXPECT_EQ(check("0 0 0 1 1", {"--set", "colors=2"}).number("value"), 3);
  EXPECT_EQ(check("0 1 0 1 0").status, 1);
  EXPECT_THAT(check("0 1 0 1 0").err, HasSubstr("vertex 1 and vertex 5"));
  EXPECT_EQ(check("0 1 0 1 2", {"--set", "colors=2"}).status, 1);
  expect_refusal(check("0 1 0 1"), "expected 5 values");
  expect_refusal(check("l 1 1\nl 3 2\n"), "vertex 2 has no colour");
  EXPECT_EQ(cost_of(*load("color", "australia"), "T=0 WA=0 NT=1 SA=2 Q=0 NSW=1 V=0"), 3);
}

TEST(Color, EveryEngineAnswersWithAProperColouringOfItsValue) {
  const Scratch scratch;
  for (const std::string engine : {"memetic", "tabu", "ga", "anneal", "focused", "hill", "beam"}) {
    const Finished run = solve("color random:60 start=random --generations 25 --engine " + engine +
                               " --solution " + scratch / "x");
    EXPECT_EQ(run_strider({"check", "color", "random:60", scratch / "x", "--json"}).number("value"),
              run.number("value"))
        << engine;
    EXPECT_THAT(read(scratch / "x"), testing::StartsWith("s col " + run.json("value") + "\nl 1 "));
  }
}

/// Squares are neighbours if a queen moves between them. As in the published files, each edge is
/// listed and counted in both directions.
std::string queen_graph(int side) {
  std::string lines;
  for (int a = 0; a < side * side; ++a) {
    for (int b = 0; b < side * side; ++b) {
      const int across = std::abs(a % side - b % side);
      const int down = std::abs(a / side - b / side);
      if (a != b && (across == 0 || down == 0 || across == down))
        lines += fmt::format("e {} {}\n", a + 1, b + 1);
    }
  }
  return fmt::format("p edge {} {}\n{}", side * side, std::ranges::count(lines, 'e'), lines);
}

TEST(Color, ReachesThePublishedValuesOfQueenGraphs) {
  const Scratch scratch;
  for (const auto& [side, edges, colors] : {std::tuple(5, 160, 5), {6, 290, 7}, {8, 728, 9}}) {
    EXPECT_EQ(edges_of(queen_graph(side)), edges);
    const std::string file = scratch.write("g", queen_graph(side));
    EXPECT_LE(load("color", file)->objective.lowest_cost(), colors);
    EXPECT_EQ(
        solve(fmt::format("color {} --target {} --evaluations 1e9", file, colors)).number("value"),
        colors);
  }
}

TEST(Color, SavesAColourOnDsaturInALargeSparseGraph) {
  constexpr int vertices = 6000;
  Rng rng(1);
  std::vector<std::pair<int, int>> edges(vertices * 11 / 2);
  std::string text = fmt::format("p edge {} {}\n", vertices, edges.size());
  for (auto& [a, b] : edges) {
    a = rng.below(vertices);
    b = (a + 1 + rng.below(vertices - 1)) % vertices;
    text += fmt::format("e {} {}\n", a + 1, b + 1);
  }
  const Scratch scratch;
  const std::string line = "color " + scratch.write("g", text) + " --target 5 --evaluations ";
  EXPECT_EQ(solve(line + "1").number("value"), 6);
  const auto colors = solve(line + "5e6").numbers("solution");
  EXPECT_EQ(std::ranges::max(colors), 4);
  for (const auto& [a, b] : edges) ASSERT_NE(colors[a], colors[b]);
}

}  // namespace
}  // namespace strider::test
