// Colourings as text.

#include "gp/core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

#include "gp/core/table_file.hpp"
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

/// A row with a vertex's name and its colour, under a header.
std::vector<std::int32_t> read_table_labels(const Source& source,
                                            std::span<const std::string> names) {
  std::unordered_map<std::string_view, Vertex> vertices;
  for (const std::string& name : names) vertices.emplace(name, vertices.size());
  const TableFile table(source, {.header = 1});
  std::vector<std::int32_t> labels(names.size(), -1);
  for (const TableFile::Row& row : table.rows()) {
    std::string name(table.cell(row, 0));
    if (!vertices.contains(name)) name = unmarked(name);
    if (!vertices.contains(name)) table.fail(row, 0, "there is no vertex " + in_quotes(name));
    const auto label = parse_integer(table.cell(row, 1)).value_or(-1);
    if (label < any_label.low || label > any_label.high)
      table.fail(row, "expected a vertex, and a whole number for its colour");
    if (std::exchange(labels[vertices.at(name)], static_cast<std::int32_t>(label)) >= 0)
      table.fail(row, 0, in_quotes(name) + " has a colour already");
  }
  if (const auto missing = std::ranges::find(labels, -1); missing != labels.end())
    source.fail(source.text.size(), in_quotes(names[missing - labels.begin()]) + " has no colour");
  return labels;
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
  if (!names_.empty()) {
    std::string text = "vertex,colour\n";
    for (Vertex vertex = 0; const Hue color : colors)
      text += csv_line({names_[vertex++], std::to_string(color + 1)});
    return text;
  }
  if (graph_.regions().empty()) return fmt::format("{}\n", fmt::join(colors, " "));
  std::vector<std::string> items(colors.size());
  for (Vertex vertex = 0; vertex < graph_.size(); ++vertex)
    items[vertex] = fmt::format("{}={}", name_of(graph_, vertex), colors[vertex]);
  return join(items, " ") + '\n';
}

std::string Coloring::file(const Solution& solution, const Provenance& /*provenance*/) const {
  if (!names_.empty()) return print(solution);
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

Remarks Coloring::remarks(const Solution& /*solution*/) const {
  if (names_.empty()) return {};
  return {.facts = {{"vertices", names_}}};
}

/// Any numbers may stand for the colours; they are renumbered in their order.
Coloring::Solution Coloring::parse(const Source& source) const {
  const bool has_names = !names_.empty() && lower_case(Scanner(source).peek()).contains("vertex");
  const std::vector<std::int32_t> labels =
      has_names ? read_table_labels(source, names_) : read_labels(source, graph_);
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
    const auto name = [&](Vertex vertex) {
      return names_.empty() ? name_of(graph_, vertex) : in_quotes(names_[vertex]);
    };
    throw std::runtime_error(fmt::format(
        "{}: {} and {} are neighbours with one colour; --set colors={} counts such conflicts",
        source.name, name(edge->first), name(edge->second), used.size()));
  }
  return {std::move(partition)};
}

}  // namespace strider
