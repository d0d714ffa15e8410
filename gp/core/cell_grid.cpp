#include "gp/core/cell_grid.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

namespace strider {
namespace {

std::string_view trimmed(std::string_view cell) {
  constexpr std::string_view hard_space = "\u00A0";
  const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
  while (!cell.empty() && (is_blank(cell.front()) || cell.starts_with(hard_space)))
    cell.remove_prefix(is_blank(cell.front()) ? 1 : hard_space.size());
  while (!cell.empty() && (is_blank(cell.back()) || cell.ends_with(hard_space)))
    cell.remove_suffix(is_blank(cell.back()) ? 1 : hard_space.size());
  return cell;
}

}  // namespace

CellGrid::CellGrid(std::string_view text, char separator, std::size_t most_rows)
    : keeps_empty_cells_(separator != ' ') {
  letters_.reserve(text.size());
  csv_parser parser{};
  csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char byte) -> int { return byte == ' '; });
  csv_set_blk_size(&parser, 1 << 16);  // a long cell's buffer grows by so much at a time
  // Fed a line at a time, so that each row knows where it stands.
  for (std::uint32_t line = 1; !text.empty() && rows_.size() < most_rows; ++line) {
    const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    std::size_t length = std::min<std::size_t>(end - text.begin() + 1, text.size());
    if (text.substr(length - 1).starts_with("\r\n")) ++length;
    if (open_.line == 0) open_.line = line;
    csv_parse(&parser, text.data(), length, end_cell, end_row, this);
    text.remove_prefix(length);
  }
  csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
  if (csv_fini(&parser, end_cell, end_row, this) != 0) unclosed_ = open_;
}

void CellGrid::end_cell(void* bytes, std::size_t size, void* self) {
  auto& grid = *static_cast<CellGrid*>(self);
  const std::string_view cell = trimmed({static_cast<char*>(bytes), size});
  if (cell.empty() && !grid.keeps_empty_cells_) return;
  grid.letters_ += cell;
  grid.bounds_.push_back(grid.letters_.size());
  if (!cell.empty()) grid.open_.size = grid.bounds_.size() - 1 - grid.open_.first_cell;
}

void CellGrid::end_row(int /*terminator*/, void* self) {
  auto& grid = *static_cast<CellGrid*>(self);
  if (grid.open_.size > 0) grid.rows_.push_back(grid.open_);
  grid.open_ = {.first_cell = grid.open_.first_cell + grid.open_.size};
  grid.bounds_.resize(grid.open_.first_cell + 1);
}

}  // namespace strider
