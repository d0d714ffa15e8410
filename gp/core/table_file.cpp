#include "gp/core/table_file.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

using Row = TableFile::Row;

/// The separator and the header are found from so many rows at the top.
constexpr std::size_t sampled_rows = 200;

constexpr std::size_t most_lines = 10'000'000;
constexpr std::size_t most_cells = 50'000'000;
constexpr std::size_t most_columns = 100'000;

/// The commonest length of a row, the greater of equals, and how many rows have it.
struct Shape {
  std::size_t width = 0;
  std::size_t rows = 0;

  static Shape of(std::span<const Row> rows) {
    std::map<std::size_t, std::size_t> counts;
    for (const Row& row : rows.first(std::min(rows.size(), sampled_rows))) ++counts[row.size];
    Shape shape;
    for (const auto& [width, count] : counts) {
      if (count >= shape.rows) shape = {width, count};
    }
    return shape;
  }
};

/// Commas come last among equals, since they may be decimal, and blanks count only where nothing
/// else parts the cells.
char separator_of(std::string_view text) {
  char best = ' ';
  std::size_t most_rows = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    const CellGrid top(text.substr(0, megabyte), separator, sampled_rows);
    if (top.rows().empty() && !top.unclosed()) return separator;  // the file holds nothing else
    const Shape shape = Shape::of(top.rows());
    if (shape.width < 2 || shape.rows <= most_rows) continue;
    best = separator;
    most_rows = shape.rows;
  }
  return best;
}

/// Counts before anything is stored, so that a table past a limit takes no memory.
void require_within_limits(const Source& source, char separator) {
  const std::string& text = source.text;
  if (text.size() < most_lines) return;
  const std::size_t lines =
      std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
  if (lines > most_lines)
    throw InputError(fmt::format("{}: more than the limit of {} lines", source.name, most_lines));
  std::size_t cells = lines;
  for (std::size_t at = 1; at < text.size(); ++at)
    cells += text[at] == separator && (separator != ' ' || text[at - 1] > ' ') ? 1 : 0;
  if (cells > most_cells)
    throw InputError(fmt::format("{}: more than the limit of {} cells", source.name, most_cells));
}

std::size_t count_cells(const CellGrid& grid, const Row& row, auto matches) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < row.size; ++i) count += matches(grid.cell(row, i)) ? 1 : 0;
  return count;
}

/// Whether the first of these rows stands above a table of this width, and is no part of it.
bool starts_with_title(const CellGrid& grid, std::span<const Row> rows, std::size_t width) {
  const auto numbers = [&](const Row& row) { return count_cells(grid, row, is_numeral); };
  const std::size_t filled = count_cells(grid, rows[0], std::not_fn(std::ranges::empty));
  if (rows.size() < 2 || numbers(rows[0]) == filled) return false;
  if (filled == 1 && rows[0].size < width) return true;
  // Anything longer is the header, unless names follow.
  if (numbers(rows[1]) > 0 && rows[1].size >= width) return false;
  if (rows[0].size < width) return true;
  const bool stands_apart = rows[1].line > rows[0].line + 1 || rows[0].size > width;
  return stands_apart && numbers(rows[1]) == 0 && numbers(rows.back()) > 1;
}

/// One text among numbers is a mistyped number, and is reported as such.
bool is_header(const CellGrid& grid, const Row& first, const Row& next) {
  if (count_cells(grid, first, is_numeral) == 0) return true;
  std::size_t names = 0;
  for (std::size_t i = 0; i < first.size; ++i) {
    const std::string_view cell = grid.cell(first, i);
    if (!cell.empty() && !is_numeral(cell) && is_numeral(grid.cell(next, i))) ++names;
  }
  return names > 1;
}

std::string csv_cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0 && !parse_real(text)) text.insert(0, 1, '\'');
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), ' ');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

}  // namespace

TableFile::TableFile(const std::string& path) : TableFile(read_source(path, 64 * megabyte)) {}

TableFile::TableFile(const Source& source) : name_(source.name) {
  const char separator = separator_of(source.text);
  require_within_limits(source, separator);
  grid_ = CellGrid(source.text, separator);
  if (const auto& row = grid_.unclosed())
    fail(*row, "a quote opens in this row and is never closed");
  if (grid_.rows().empty()) throw InputError(name_ + ": the file is empty");
  if (const Row widest = std::ranges::max(grid_.rows(), {}, &Row::size); widest.size > most_columns)
    fail(widest, fmt::format("more than the limit of {} columns", most_columns));
  take_header();
  style_ = NumberStyle(separator == ';');
  for (const Row& row : rows()) {
    if (row.size > names_.size()) {
      fail(row, fmt::format("{} cells, but {} {}; a cell that holds the separator, as a decimal "
                            "comma between commas does, must be in quotes",
                            row.size, has_header_ ? "the header names" : "most rows have",
                            names_.size()));
    }
    for (std::size_t i = 0; i < row.size; ++i) style_.observe(cell(row, i));
  }
}

void TableFile::take_header() {
  const std::size_t width = Shape::of(rows()).width;
  while (first_row_ < sampled_rows && starts_with_title(grid_, rows(), width)) ++first_row_;
  header_ = rows()[0];
  has_header_ = is_header(grid_, header_, rows()[rows().size() > 1 ? 1 : 0]);
  if (!has_header_) {
    for (std::size_t i = 1; i <= width; ++i) names_.push_back(fmt::format("x{}", i));
    return;
  }
  ++first_row_;
  // NumPy writes its header as a comment, and between blanks the mark is a cell of its own.
  const bool is_comment = header_.size == width + 1 && cell(header_, 0) == "#" &&
                          std::ranges::all_of(rows(), [&](Row row) { return row.size == width; });
  for (std::size_t i = is_comment ? 1 : 0; i < header_.size; ++i)
    names_.emplace_back(cell(header_, i));
}

std::optional<std::size_t> TableFile::find_column(const std::string& name) const {
  const bool exact = std::ranges::count(names(), name) > 0;
  const auto matches = [&](const std::string& other) {
    return exact ? other == name : lower_case(other) == lower_case(name);
  };
  const auto count = std::ranges::count_if(names(), matches);
  if (count == 0) return std::nullopt;
  if (count > 1) fail(header_, fmt::format("{} columns are named {}", count, in_quotes(name)));
  return std::ranges::find_if(names(), matches) - names().begin();
}

std::size_t TableFile::column(const std::string& name) const {
  if (const auto found = find_column(name)) return *found;
  fail(header_, fmt::format("the first row must name a column {}; the nearest is {}",
                            in_quotes(name), in_quotes(nearest(name, names()))));
}

double TableFile::number(const Row& row, std::size_t column) const {
  const std::string_view text = cell(row, column);
  if (const auto value = style_.read(text)) return *value;
  if (text.empty()) fail(row, column, "the cell is empty");
  if (!is_numeral(text)) fail(row, column, in_quotes(text) + " is not a number");
  fail(row, column,
       in_quotes(text) + " is ambiguous: its mark may be decimal or may group thousands; " +
           "save the file with decimal points and no grouping");
}

void TableFile::refuse_summary() const {
  constexpr std::array<std::string_view, 6> labels{"total", "totals", "grand total",
                                                   "sum",   "mean",   "average"};
  if (rows().empty()) return;
  const Row& last = rows().back();
  for (std::size_t i = 0; i < last.size; ++i) {
    const std::string_view text = cell(last, i);
    if (std::ranges::count(labels, lower_case(text.substr(0, text.find(':')))) > 0)
      fail(last, in_quotes(text) + " looks like a summary; remove the row, or rename it");
  }
}

void TableFile::fail(const Row& row, const std::string& cause) const {
  throw InputError(fmt::format("{}:{}: {}", name_, row.line, cause));
}

void TableFile::fail(const Row& row, std::size_t column, const std::string& cause) const {
  const bool named = has_header_ && !names()[column].empty();
  fail(row, fmt::format("row {}, column {}{}: {}", row.line, column + 1,
                        named ? " (" + in_quotes(names()[column]) + ")" : "", cause));
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::vector<std::string> written(cells.size());
  std::ranges::transform(cells, written.begin(), csv_cell);
  return join(written, ",") + '\n';
}

}  // namespace strider
