#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/color/graph.hpp"
#include "gp/problems/reading.hpp"

namespace strider {
namespace {

using Row = TableFile::Row;

/// Whole lines that start with # or %, as SNAP and Matrix Market have them, become empty.
Source without_comments(Source source) {
  std::string& text = source.text;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    // "#7,#8" is an edge.
    const bool is_label = at + 1 < end && text[at + 1] >= '0' && text[at + 1] <= '9';
    if ((text[at] == '#' && !is_label) || text[at] == '%')
      std::fill(&text[at], text.data() + end, ' ');
    at = end;
  }
  return source;
}

class EdgeListReader {
 public:
  EdgeListReader(const Source& source, std::optional<std::uint32_t> header)
      : table_(without_comments(source), {.header = TableSettings::no_header, .is_ragged = true}),
        rows_(table_.rows()) {
    if (header != TableSettings::no_header) pass_header(header);
    if (rows_.empty()) table_.fail_in_header("there are no edges");
  }

  LoadedGraph read() {
    number_vertices();
    std::vector<GraphEdge> edges;
    edges.reserve(rows_.size());
    for (const Row& row : rows_) {
      if (!has_named_ends_) refuse_more_than_a_weight(row);
      const Vertex from = vertex_in(row, ends_[0]);
      if (!table_.cell(row, ends_[1]).empty()) edges.emplace_back(from, vertex_in(row, ends_[1]));
    }
    if (edges.empty())
      table_.fail(rows_[0], "expected DIMACS, or a row with the two vertices of an edge");
    return {.graph = Graph(static_cast<Vertex>(names_.size()), edges),
            .names = {names_.begin(), names_.end()}};
  }

 private:
  /// Numbers go in their order, and any other names as they first come.
  void number_vertices() {
    std::vector<std::pair<std::int64_t, std::string_view>> numbered;
    for (const Row& row : rows_) {
      for (const std::size_t column : ends_) {
        const std::string_view name = table_.cell(row, column);
        if (name.empty() || !is_new(row, name)) continue;
        if (const auto number = parse_integer(name)) numbered.emplace_back(*number, name);
      }
    }
    if (numbered.size() < names_.size()) return;
    std::ranges::sort(numbered);
    for (Vertex vertex = 0; const auto& [number, name] : numbered) {
      names_[vertex] = name;
      vertices_[name] = vertex++;
    }
  }

  bool is_new(const Row& row, std::string_view name) {
    if (!vertices_.try_emplace(name, names_.size()).second) return false;
    if (names_.size() == Graph::most_vertices)
      table_.fail(row, fmt::format("more than the limit of {} vertices", Graph::most_vertices));
    names_.push_back(name);
    return true;
  }

  [[nodiscard]] Vertex vertex_in(const Row& row, std::size_t column) const {
    const std::string_view name = table_.cell(row, column);
    if (name.empty()) table_.fail(row, column, "the cell is empty");
    return vertices_.at(name);
  }

  /// So that a matrix, a list of neighbours or a name with a blank does not pass for edges.
  void refuse_more_than_a_weight(const Row& row) const {
    const std::string_view third = table_.cell(row, 2);
    if (third.starts_with('{')) return;  // NetworkX's attributes
    const bool has_weight = !table_.cell(rows_[0], 2).empty();
    const bool may_be_matrix = rows_.size() == 3 && table_.cell(rows_[2], 2) == "0";
    if (!may_be_matrix && table_.cell(row, 3).empty() &&
        (has_weight ? is_numeral(third) : third.empty()))
      return;
    table_.fail(row,
                "expected DIMACS, or two vertices in each row and perhaps a weight; for more "
                "columns, add a header that calls two of them source and target");
  }

  [[nodiscard]] bool comes_again(std::string_view name) const {
    return std::ranges::any_of(rows_.subspan(1), [&](const Row& row) {
      return table_.cell(row, 0) == name || table_.cell(row, 1) == name;
    });
  }

  /// Whether it has the usual words for an edge's ends, which are then the columns to read.
  bool names_the_ends(const Row& row) {
    std::vector<std::string> cells(row.size);
    for (std::size_t i = 0; i < row.size; ++i) cells[i] = lower_case(table_.cell(row, i));
    for (const auto& [from, to] : {std::pair("source", "target"),
                                   {"from", "to"},
                                   {"src", "dst"},
                                   {"node1", "node2"},
                                   {"vertex1", "vertex2"}}) {
      const auto place = [&](const char* name) -> std::size_t {
        return std::ranges::find(cells, name) - cells.begin();
      };
      if (std::max(place(from), place(to)) == cells.size()) continue;
      ends_ = {place(from), place(to)};
      has_named_ends_ = true;
    }
    return has_named_ends_;
  }

  /// Whether the first row is no edge: names of the columns, or counts of vertices and edges.
  [[nodiscard]] std::optional<bool> opens_with_header() const {
    const Row& top = rows_[0];
    const std::string_view first = table_.cell(top, 0);
    const std::string_view second = table_.cell(top, 1);
    const auto below = std::ssize(rows_) - 1;
    if (below == 0) return false;
    if (const auto vertices = parse_integer(first)) {
      if (top.size == 1) return !comes_again(first);
      if (parse_integer(table_.cell(top, top.size - 1)) != below) return false;
      if (first == second && *vertices > 1) return true;
      const bool all_fit = std::ranges::all_of(rows_.subspan(1), [&](const Row& row) {
        return parse_integer(table_.cell(row, 0)) <= vertices &&
               parse_integer(table_.cell(row, 1)) <= vertices;
      });
      return all_fit ? std::nullopt : std::optional(false);
    }
    if (comes_again(first) || comes_again(second)) return false;
    if (!is_numeral(table_.cell(top, top.size - 1)) &&
        is_numeral(table_.cell(rows_[1], top.size - 1)))
      return true;
    return std::nullopt;
  }

  void pass_header(std::optional<std::uint32_t> line) {
    while (line && !rows_.empty() && rows_[0].line < *line) rows_ = rows_.subspan(1);
    if (rows_.empty() || (line && rows_[0].line > *line)) return;
    const std::optional<bool> is_header =
        names_the_ends(rows_[0]) || line ? true : opens_with_header();
    if (!is_header) {
      table_.fail(rows_[0],
                  fmt::format("this row may be an edge, or a header of names or counts; say which "
                              "with --set header=none or --set header={}",
                              rows_[0].line));
    }
    if (*is_header) rows_ = rows_.subspan(1);
  }

  TableFile table_;
  std::span<const Row> rows_;
  std::array<std::size_t, 2> ends_{0, 1};  ///< the columns of the vertices
  bool has_named_ends_ = false;
  std::vector<std::string_view> names_;
  std::unordered_map<std::string_view, Vertex> vertices_;
};

/// Two names that differ only in case, a closing full stop or leading zeros may be one vertex.
std::optional<std::string> doubt_about_spelling(const std::vector<std::string>& names) {
  std::unordered_map<std::string, const std::string*> spellings;
  for (const std::string& name : names) {
    std::string plain = lower_case(name.substr(0, name.find_last_not_of('.') + 1));
    plain.erase(0, plain.find_first_not_of('0'));
    if (const auto [known, is_new] = spellings.try_emplace(plain, &name); !is_new) {
      return fmt::format("{} and {} are taken for two vertices; if they are one, spell them alike",
                         in_quotes(*known->second), in_quotes(name));
    }
  }
  return std::nullopt;
}

}  // namespace

LoadedGraph read_edge_list(const Source& source, std::optional<std::uint32_t> header) {
  EdgeListReader reader(source, header);
  LoadedGraph loaded = reader.read();
  if (parse_integer(loaded.names[0])) loaded.doubts = doubts_about_last_number(source);
  if (const auto doubt = doubt_about_spelling(loaded.names))
    loaded.doubts.push_back(source.name + ": " + *doubt);
  return loaded;
}

}  // namespace strider
