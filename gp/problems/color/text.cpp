// Colourings as text.

#include "gp/core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "gp/problems/color/coloring.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/scanner.hpp"

namespace strider {
namespace {

constexpr Range<std::int64_t> any_label{0, INT32_MAX};

/// A vertex as its user knows it.
std::string name_of(const Graph& graph, Vertex vertex) {
  return graph.regions().empty() ? fmt::format("vertex {}", vertex + 1)
                                 : graph.regions()[vertex].name;
}

/// Gathers colours that come in any order.
class Labels {
 public:
  Labels(const Source& source, const Graph& graph)
      : source_(source), graph_(graph), labels_(graph.size(), -1) {}

  void set(Vertex vertex, std::string_view word) {
    if (labels_[vertex] >= 0) source_.fail(word, name_of(graph_, vertex) + " has a colour already");
    labels_[vertex] = static_cast<std::int32_t>(read_integer(source_, word, any_label, "a colour"));
  }

  [[nodiscard]] std::vector<std::int32_t> all() const {
    const auto missing = static_cast<Vertex>(std::ranges::find(labels_, -1) - labels_.begin());
    if (missing < graph_.size())
      source_.fail(source_.text.size(), name_of(graph_, missing) + " has no colour");
    return labels_;
  }

 private:
  const Source& source_;
  const Graph& graph_;
  std::vector<std::int32_t> labels_;
};

/// An optional line "s col COLOURS", and a line "l VERTEX COLOUR" for each vertex.
std::vector<std::int32_t> read_dimacs_labels(const Source& source, const Graph& graph) {
  Scanner scanner(source);
  Labels labels(source, graph);
  for (scanner.skip_comments('c'); !scanner.at_end(); scanner.skip_comments('c')) {
    if (scanner.accept("s")) {
      scanner.rest_of_line();
      continue;
    }
    if (!scanner.accept("l")) scanner.fail_ahead("expected a line \"l VERTEX COLOUR\"");
    const auto vertex = static_cast<Vertex>(scanner.integer({1, graph.size()}, "a vertex") - 1);
    scanner.require_on_line("a colour");
    labels.set(vertex, scanner.word("a colour"));
  }
  return labels.all();
}

/// Items such as WA=0.
std::vector<std::int32_t> read_named_labels(const Source& source, const Graph& graph) {
  Labels labels(source, graph);
  for_each_item(source.text, [&](std::string_view item) {
    const std::vector<std::string_view> parts = split(item, "=");
    if (parts.size() != 2) source.fail(item, "expected REGION=COLOUR, found " + in_quotes(item));
    const auto region = std::ranges::find(graph.regions(), parts[0], &Graph::Region::name);
    if (region == graph.regions().end())
      source.fail(item, "there is no region " + in_quotes(parts[0]));
    labels.set(static_cast<Vertex>(region - graph.regions().begin()), parts[1]);
  });
  return labels.all();
}

std::vector<std::int32_t> read_labels(const Source& source, const Graph& graph) {
  const std::string_view first = Scanner(source).peek();
  if (first.contains('=')) return read_named_labels(source, graph);
  if (first == "c" || first == "s" || first == "l") return read_dimacs_labels(source, graph);
  return read_integers(source, graph.size(), any_label, "a colour");
}

}  // namespace

std::string Coloring::print(const Solution& solution) const {
  const std::vector<Hue>& colors = answer(solution);
  if (graph_.regions().empty()) return fmt::format("{}\n", fmt::join(colors, " "));
  std::vector<std::string> items(colors.size());
  for (Vertex vertex = 0; vertex < graph_.size(); ++vertex)
    items[vertex] = fmt::format("{}={}", name_of(graph_, vertex), colors[vertex]);
  return join(items, " ") + '\n';
}

std::string Coloring::file(const Solution& solution, const Provenance& /*provenance*/) const {
  const std::vector<Hue>& colors = answer(solution);
  const std::int64_t conflicts = graph_.conflicts(colors);
  std::string text = conflicts > 0 ? fmt::format("c {} conflicting edges\n", conflicts)
                                   : fmt::format("s col {}\n", std::ranges::max(colors) + 1);
  for (Vertex vertex = 0; const Hue color : colors)
    fmt::format_to(std::back_inserter(text), "l {} {}\n", ++vertex, color + 1);
  return text;
}

Datum Coloring::datum(const Solution& solution) const {
  const std::vector<Hue>& colors = answer(solution);
  return std::vector<std::int64_t>(colors.begin(), colors.end());
}

/// Any numbers may stand for the colours; they are renumbered in their order.
Coloring::Solution Coloring::parse(const Source& source) const {
  const std::vector<std::int32_t> labels = read_labels(source, graph_);
  std::vector<std::int32_t> used = labels;
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  if (const int most = fixed_.value_or(Graph::highest_degree + 1); std::ssize(used) > most) {
    throw std::runtime_error(fmt::format("{}: it has {} colours, and at most {} are allowed",
                                         source.name, used.size(), most));
  }
  Partition partition{{}, fixed_.value_or(used.size())};
  for (const std::int32_t label : labels)
    partition.colors.push_back(
        static_cast<Hue>(std::ranges::lower_bound(used, label) - used.begin()));
  if (const auto edge = graph_.first_conflict(partition.colors); edge && seeks_fewest()) {
    throw std::runtime_error(fmt::format(
        "{}: {} and {} are neighbours with one colour; --set colors={} counts such conflicts",
        source.name, name_of(graph_, edge->first), name_of(graph_, edge->second), used.size()));
  }
  return {std::move(partition)};
}

}  // namespace strider
