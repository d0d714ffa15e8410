#include "gp/core/table_file.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

using Row = TableFile::Row;

constexpr std::size_t most_lines = 10'000'000;
constexpr std::size_t most_cells = 50'000'000;
constexpr std::size_t most_columns = 100'000;

/// Commas come last among equals, since they may be decimal, and blanks count only where nothing
/// else parts the cells.
char separator_of(std::string_view text) {
  char best = ' ';
  std::size_t most_rows = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    const CellGrid top(text.substr(0, megabyte), separator, TableShape::sampled_rows);
    if (top.rows().empty() && !top.unclosed()) return separator;  // the file holds nothing else
    const TableShape shape = TableShape::of(top.rows());
    if (shape.width < 2 || shape.rows <= most_rows) continue;
    best = separator;
    most_rows = shape.rows;
  }
  return best;
}

/// Whether a row begins with several numbers between blanks, before its first tab.
bool mixes_blanks_and_tabs(std::string_view text) {
  const CellGrid top(text.substr(0, megabyte), '\t', TableShape::sampled_rows);
  const auto mixed = std::ranges::count_if(top.rows(), [&](const CellGrid::Row& row) {
    const std::vector<std::string_view> words = split(top.cell(row, 0), " ");
    return words.size() > 1 && !is_numeral(top.cell(row, 0)) &&
           std::ranges::all_of(words, is_numeral);
  });
  return 2 * mixed > std::ssize(top.rows());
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

std::string csv_cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0 && !parse_real(text) && !is_numeral(text))
    text.insert(0, 1, '\'');
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), ' ');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

}  // namespace

TableFile::TableFile(const std::string& path) : TableFile(read_source(path, 64 * megabyte)) {}

TableFile::TableFile(const Source& source, const TableSettings& settings)
    : name_(source.name), settings_(settings) {
  char separator = separator_of(source.text);
  Source blanked;
  if (separator == '\t' && mixes_blanks_and_tabs(source.text)) {
    blanked = source;
    std::ranges::replace(blanked.text, '\t', separator = ' ');
  }
  const Source& text = blanked.text.empty() ? source : blanked;
  require_within_limits(text, separator);
  grid_ = CellGrid(text.text, separator);
  if (const auto& row = grid_.unclosed())
    fail(*row, "a quote opens in this row and is never closed");
  if (grid_.rows().empty()) throw InputError(name_ + ": the file is empty");
  if (const Row widest = std::ranges::max(grid_.rows(), {}, &Row::size); widest.size > most_columns)
    fail(widest, fmt::format("more than the limit of {} columns", most_columns));
  header_ = find_header();
  const std::size_t below = grid_.rows().size() - header_.first_data_row;
  if (settings.footer > below)
    fail_in_header(fmt::format("footer={} is more than the {} rows", *settings.footer, below));
  row_count_ = below - settings.footer.value_or(0);
  style_ = NumberStyle(separator, settings.decimal_mark, settings.guesses);
  for (const Row& row : rows()) {
    if (row.size > names().size() && !settings.is_ragged && cell(row, 0) != "#") {
      fail(row, fmt::format("{} cells, but {} {}; a cell that holds the separator, as a decimal "
                            "comma between commas does, must be in quotes",
                            row.size, has_header() ? "the header names" : "most rows have",
                            names().size()));
    }
    for (std::size_t i = 0; i < row.size; ++i) style_.observe(cell(row, i), i);
  }
}

TableHeader TableFile::find_header() const {
  if (settings_.header == TableSettings::no_header) return TableHeader::none(grid_);
  if (const auto line = settings_.header) {
    if (const auto header = TableHeader::on_line(grid_, *line)) return *header;
    fail({.line = *line}, fmt::format("header={}, but no row starts on that line", *line));
  }
  TableHeader header = TableHeader::likeliest(grid_);
  if (!settings_.guesses) header = TableHeader::below_comments(grid_).value_or(header);
  // A table without options has its columns looked up by name, which shows a wrong header.
  if (settings_.guesses || !settings_.are_options) return header;
  if (const auto doubt = header.doubt(grid_)) fail(header.row, *doubt);
  return header;
}

std::optional<std::size_t> TableFile::find_column(const std::string& name) const {
  const bool exact = std::ranges::contains(names(), name);
  const auto matches = [&](const std::string& other) {
    return exact ? other == name : lower_case(other) == lower_case(name);
  };
  const auto count = std::ranges::count_if(names(), matches);
  if (count == 0) return std::nullopt;
  if (count > 1) fail_in_header(fmt::format("{} columns are named {}", count, in_quotes(name)));
  return std::ranges::find_if(names(), matches) - names().begin();
}

std::size_t TableFile::column(const std::string& name) const {
  if (const auto found = find_column(name)) return *found;
  fail_in_header(fmt::format("the first row must name a column {}; the nearest is {}",
                             in_quotes(name), in_quotes(nearest(name, names()))));
}

double TableFile::number(const Row& row, std::size_t column) const {
  const std::string_view text = cell(row, column);
  if (const auto value = style_.read(text)) return *value;
  if (!is_numeral(text)) {
    const bool may_be_header = settings_.are_options && row.line == header_.row.line;
    fail(row, column,
         (text.empty() ? "the cell is empty" : in_quotes(text) + " is not a number") +
             (may_be_header ? "; give the line of a header with --set header=LINE" : ""));
  }
  if (const auto mark = settings_.decimal_mark) {
    fail(row, column,
         fmt::format("{} is not a number with a decimal {}", in_quotes(text),
                     *mark == '.' ? "point" : "comma"));
  }
  fail(row, column,
       in_quotes(text) + " is ambiguous: its mark may be decimal or may group thousands; " +
           (settings_.are_options
                ? "say which is decimal with --set decimal_mark=point or --set decimal_mark=comma"
                : "write it without grouping, or with a point and a fourth decimal"));
}

void TableFile::fail(const Row& row, const std::string& cause) const {
  throw InputError(fmt::format("{}:{}: {}", name_, row.line, cause));
}

void TableFile::fail(const Row& row, std::size_t column, const std::string& cause) const {
  const bool named = has_header() && !names()[column].empty();
  fail(row, fmt::format("row {}, column {}{}: {}", row.line, column + 1,
                        named ? " (" + in_quotes(names()[column]) + ")" : "", cause));
}

std::string csv_formula(const std::string& formula) {
  return formula.find_first_of("+-") == 0 && !parse_real(formula) ? '(' + formula + ')' : formula;
}

std::string unmarked(std::string_view cell) {
  return std::string(cell.substr(cell.starts_with('\'') ? 1 : 0));
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::vector<std::string> written(cells.size());
  std::ranges::transform(cells, written.begin(), csv_cell);
  return join(written, ",") + '\n';
}

}  // namespace strider
