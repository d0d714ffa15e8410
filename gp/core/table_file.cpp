#include "gp/core/table_file.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

using Row = TableFile::Row;

/// The separator and the header are found from so many rows at the top.
constexpr std::size_t sampled_rows = 200;

/// What libcsv's callbacks fill. A row loses the empty cells at its end.
struct Collector {
  bool keeps_empty_cells;
  std::vector<Row> rows;
  Row row;
  std::size_t line = 0;

  static void end_cell(void* bytes, std::size_t size, void* self) {
    auto& collector = *static_cast<Collector*>(self);
    std::string_view cell(static_cast<char*>(bytes), size);
    constexpr std::string_view hard_space = "\u00A0";
    while (cell.starts_with(hard_space)) cell.remove_prefix(hard_space.size());
    while (cell.ends_with(hard_space)) cell.remove_suffix(hard_space.size());
    cell.remove_prefix(std::min(cell.find_first_not_of(" \t"), cell.size()));
    cell = cell.substr(0, cell.find_last_not_of(" \t") + 1);
    if (collector.keeps_empty_cells || !cell.empty()) collector.row.cells.emplace_back(cell);
  }

  static void end_row(int /*terminator*/, void* self) {
    auto& [keeps_empty_cells, rows, row, line] = *static_cast<Collector*>(self);
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) rows.push_back(row);
    row.cells.clear();
    row.line = 0;
  }
};

struct Rows {
  std::vector<Row> rows;
  std::optional<Row> unclosed;  ///< the row in which a quote opens that never closes
};

Rows read_rows(std::string_view text, char separator, std::size_t most = ~std::size_t{0}) {
  csv_parser parser{};
  csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char byte) -> int { return byte == ' '; });
  Collector collector{.keeps_empty_cells = separator != ' '};
  // Fed a line at a time, so that each row knows where it stands.
  while (!text.empty() && collector.rows.size() < most) {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    std::size_t length = std::min<std::size_t>(end - text.begin() + 1, text.size());
    if (text.substr(length - 1).starts_with("\r\n")) ++length;
    ++collector.line;
    if (collector.row.line == 0) collector.row.line = collector.line;
    csv_parse(&parser, text.data(), length, Collector::end_cell, Collector::end_row, &collector);
    text.remove_prefix(length);
  }
  csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
  const bool closed = csv_fini(&parser, Collector::end_cell, Collector::end_row, &collector) == 0;
  return {std::move(collector.rows), closed ? std::nullopt : std::optional(collector.row)};
}

/// The commonest length of a row, the greater of equals, and how many rows have it.
struct Shape {
  std::size_t width = 0;
  std::size_t rows = 0;

  static Shape of(std::span<const Row> rows) {
    std::map<std::size_t, std::size_t> counts;
    for (const Row& row : rows.first(std::min(rows.size(), sampled_rows)))
      ++counts[row.cells.size()];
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
    const auto [rows, unclosed] = read_rows(text, separator, sampled_rows);
    if (rows.empty() && !unclosed) return separator;  // the file holds nothing else
    const Shape shape = Shape::of(rows);
    if (shape.width < 2 || shape.rows <= most_rows) continue;
    best = separator;
    most_rows = shape.rows;
  }
  return best;
}

std::size_t count_numbers(const Row& row) { return std::ranges::count_if(row.cells, is_numeral); }

std::size_t count_filled(const Row& row) {
  return row.cells.size() - std::ranges::count(row.cells, "");
}

/// Whether the first row stands above a table of this width, and is no part of it.
bool starts_with_title(std::span<const Row> rows, std::size_t width) {
  if (rows.size() < 2 || count_numbers(rows[0]) == count_filled(rows[0])) return false;
  if (count_filled(rows[0]) == 1 && rows[0].cells.size() < width) return true;
  // Anything longer is the header, unless names follow.
  if (count_numbers(rows[1]) > 0 && rows[1].cells.size() >= width) return false;
  if (rows[0].cells.size() < width) return true;
  const bool stands_apart = rows[1].line > rows[0].line + 1 || rows[0].cells.size() > width;
  return stands_apart && count_numbers(rows.back()) > 1 && count_numbers(rows[1]) == 0;
}

/// One text among numbers is a mistyped number, and is reported as such.
bool is_header(const Row& first, const Row& next) {
  if (count_numbers(first) == 0) return true;
  std::size_t names = 0;
  for (std::size_t i = 0; i < std::min(first.cells.size(), next.cells.size()); ++i) {
    const std::string& cell = first.cells[i];
    if (!cell.empty() && !is_numeral(cell) && is_numeral(next.cells[i])) ++names;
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
  auto [rows, unclosed] = read_rows(source.text, separator);
  if (unclosed) fail(*unclosed, "a quote opens in this row and is never closed");
  rows_ = std::move(rows);
  if (rows_.empty()) throw InputError(name_ + ": the file is empty");
  take_header();
  even_out_rows();
  style_ = NumberStyle(separator == ';');
  for (const Row& row : rows_) {
    for (const std::string& cell : row.cells) style_.observe(cell);
  }
}

void TableFile::take_header() {
  const std::size_t width = Shape::of(rows_).width;
  std::span<const Row> table = rows_;
  while (starts_with_title(table, width)) table = table.subspan(1);
  header_ = table[0];
  has_header_ = is_header(table[0], table[table.size() > 1 ? 1 : 0]);
  if (!has_header_) {
    header_.cells.resize(width);
    for (std::size_t i = 0; i < width; ++i) header_.cells[i] = fmt::format("x{}", i + 1);
  }
  rows_.erase(rows_.begin(), rows_.end() - table.size() + (has_header_ ? 1 : 0));
}

void TableFile::even_out_rows() {
  // One long row must not make a small file take a vast amount of memory.
  constexpr std::size_t most_cells = 50'000'000;
  const std::size_t width = names().size();
  if (rows_.size() > most_cells / width) {
    fail(header_, fmt::format("{} columns of {} rows; the limit is {} cells", width, rows_.size(),
                              most_cells));
  }
  for (Row& row : rows_) {
    if (row.cells.size() > width) {
      fail(row, fmt::format("{} cells, but {} {}; a cell that holds the separator, as a decimal "
                            "comma between commas does, must be in quotes",
                            row.cells.size(), has_header_ ? "the header names" : "most rows have",
                            width));
    }
    row.cells.resize(width);
  }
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
  const std::string& cell = row.cells[column];
  if (const auto value = style_.read(cell)) return *value;
  if (cell.empty()) fail(row, column, "the cell is empty");
  if (!is_numeral(cell)) fail(row, column, in_quotes(cell) + " is not a number");
  fail(row, column,
       in_quotes(cell) + " is ambiguous: its mark may be decimal or may group thousands; " +
           "save the file with decimal points and no grouping");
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
