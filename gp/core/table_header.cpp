#include "gp/core/table_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "gp/core/numerals.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

using Row = CellGrid::Row;

std::span<const Row> sample_of(std::span<const Row> rows) {
  return rows.first(std::min(rows.size(), TableShape::sampled_rows));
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

std::size_t count_title_rows(const CellGrid& grid, std::size_t width) {
  std::size_t count = 0;
  while (count < TableShape::sampled_rows &&
         starts_with_title(grid, std::span(grid.rows()).subspan(count), width))
    ++count;
  return count;
}

bool is_marked(const CellGrid& grid, const Row& row) { return grid.cell(row, 0).starts_with('#'); }

/// The first row from `index` on that is no comment. A row such as "#7,2.5,3" is data with a label.
std::size_t past_comments(const CellGrid& grid, std::size_t index) {
  const auto is_comment = [&](const Row& row) {
    return is_marked(grid, row) &&
           (grid.cell(row, 0) == "#" || count_cells(grid, row, is_numeral) == 0);
  };
  while (index < grid.rows().size() && is_comment(grid.rows()[index])) ++index;
  return index;
}

TableHeader named_by(const CellGrid& grid, const Row& row, std::size_t first_data_row) {
  TableHeader header{.row = row, .exists = true, .first_data_row = first_data_row};
  const auto data = std::span(grid.rows()).subspan(first_data_row);
  // NumPy writes its header as a comment, and between blanks the mark is a cell of its own.
  const bool has_mark =
      grid.cell(row, 0) == "#" && !data.empty() &&
      std::ranges::all_of(data, [&](const Row& other) { return other.size + 1 == row.size; });
  // R gives the names of the rows no cell in the header. They count up, or are texts.
  const auto has_row_name = [&](const Row& other) {
    const std::string_view name = grid.cell(other, 0);
    return other.size == row.size + 1 &&
           (!is_numeral(name) || parse_integer(name) == &other - data.data() + 1);
  };
  if (data.size() > 2 && std::ranges::all_of(data, has_row_name)) header.names.emplace_back();
  for (std::size_t i = has_mark ? 1 : 0; i < row.size; ++i)
    header.names.emplace_back(grid.cell(row, i));
  return header;
}

TableHeader unnamed(const CellGrid& grid, std::size_t first_data_row, std::size_t width) {
  TableHeader header{.row = grid.rows()[std::min(first_data_row, grid.rows().size() - 1)],
                     .first_data_row = first_data_row};
  for (std::size_t i = 1; i <= width; ++i) header.names.push_back(fmt::format("x{}", i));
  return header;
}

bool is_digits(std::string_view cell) {
  return !cell.empty() && cell.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whether a value lies further from a column's numbers than those lie from each other.
bool is_far_from(double value, const CellGrid& grid, std::span<const Row> rows,
                 std::size_t column) {
  constexpr std::size_t fewest = 4;
  const NumberStyle style(';', std::nullopt, true);
  std::vector<double> others;
  for (const Row& row : rows) {
    if (const auto other = style.read(grid.cell(row, column))) others.push_back(*other);
  }
  if (others.size() < fewest) return false;
  const auto [low, high] = std::ranges::minmax(others);
  return std::max(low - value, value - high) > high - low;
}

/// Whether the numbers in the first of these rows may be names, as pandas's 0, 1, 2 and years are,
/// or the size of the table.
bool may_be_names(const CellGrid& grid, std::span<const Row> rows) {
  const auto below = sample_of(rows.subspan(1));
  std::vector<double> numbers;
  bool all_far = true;
  for (std::size_t i = 0; i < rows[0].size; ++i) {
    const std::string_view cell = grid.cell(rows[0], i);
    if (!is_numeral(cell)) continue;
    if (!is_digits(cell)) return false;
    numbers.push_back(parse_real(cell).value_or(0));
    all_far = all_far && is_far_from(numbers.back(), grid, below, i);
  }
  if (numbers.size() < 2 || below.empty()) return false;
  const auto has_fraction = [&](const Row& row) {
    return count_cells(grid, row, [](std::string_view cell) {
             return is_numeral(cell) && cell.find_first_of(".,") != std::string_view::npos;
           }) > 0;
  };
  const bool counts = std::ranges::adjacent_find(
                          numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
  if (counts && numbers[0] == 0) return true;
  if (counts && numbers[0] == 1 && std::ranges::all_of(below, has_fraction)) return true;
  if (all_far && std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end())
    return true;
  return numbers == std::vector<double>{static_cast<double>(rows.size() - 1),
                                        static_cast<double>(below[0].size)};
}

}  // namespace

TableShape TableShape::of(std::span<const Row> rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const Row& row : sample_of(rows)) ++counts[row.size];
  TableShape shape;
  for (const auto& [width, count] : counts) {
    if (count >= shape.rows) shape = {width, count};
  }
  return shape;
}

TableHeader TableHeader::likeliest(const CellGrid& grid) {
  const std::vector<Row>& rows = grid.rows();
  const std::size_t width = TableShape::of(rows).width;
  const std::size_t top = count_title_rows(grid, width);
  return is_header(grid, rows[top], rows[std::min(top + 1, rows.size() - 1)])
             ? named_by(grid, rows[top], top + 1)
             : unnamed(grid, top, width);
}

std::optional<TableHeader> TableHeader::below_comments(const CellGrid& grid) {
  const auto comments = std::span(grid.rows()).first(past_comments(grid, 0));
  if (comments.size() < 2 || comments.size() == grid.rows().size()) return std::nullopt;
  const Row& first = grid.rows()[comments.size()];
  const auto fits = [&](const Row& row) {
    return grid.cell(row, 0) == "#" && row.size == first.size + 1;
  };
  if (count_cells(grid, first, is_numeral) == 0 || !fits(comments.back()) ||
      std::ranges::count_if(comments, fits) > 1)
    return std::nullopt;
  return named_by(grid, comments.back(), comments.size());
}

std::optional<TableHeader> TableHeader::on_line(const CellGrid& grid, std::uint32_t line) {
  const auto row = std::ranges::find(grid.rows(), line, &Row::line);
  if (row == grid.rows().end()) return std::nullopt;
  return named_by(grid, *row, past_comments(grid, row - grid.rows().begin() + 1));
}

TableHeader TableHeader::none(const CellGrid& grid) {
  const std::size_t top =
      past_comments(grid, count_title_rows(grid, TableShape::of(grid.rows()).width));
  return unnamed(grid, top, TableShape::of(std::span(grid.rows()).subspan(top)).width);
}

std::optional<std::string> TableHeader::doubt(const CellGrid& grid) const {
  const auto data = std::span(grid.rows()).subspan(first_data_row);
  if (!exists) {
    if (!may_be_names(grid, data)) return std::nullopt;
    return fmt::format(
        "the numbers in this row may be a header or data; say which with --set header={} or "
        "--set header=none",
        row.line);
  }
  if (!is_marked(grid, row) || data.empty()) return std::nullopt;
  const auto is_rival = [&](const Row& other) {
    return is_marked(grid, other) && other.size == row.size;
  };
  // As a name, the mark heads a column that numbers the rows.
  const bool is_prose = names[0] == "#" && !is_digits(grid.cell(data[0], 0));
  if (!is_prose && past_comments(grid, first_data_row) == first_data_row &&
      std::ranges::none_of(std::span(grid.rows()).first(first_data_row - 1), is_rival))
    return std::nullopt;
  return "this comment may or may not name the columns; give the line that does with "
         "--set header=LINE, or --set header=none";
}

}  // namespace strider
