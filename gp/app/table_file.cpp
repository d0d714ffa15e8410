#include "gp/app/table_file.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "gp/core/error.hpp"
#include "gp/core/source.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

using Row = TableFile::Row;

/// What libcsv's callbacks fill.
struct Collector {
  std::vector<Row> rows;
  Row row{1};

  static void end_cell(void* bytes, std::size_t size, void* self) {
    static_cast<Collector*>(self)->row.cells.emplace_back(static_cast<char*>(bytes), size);
  }

  static void end_row(int /*terminator*/, void* self) {
    auto& [rows, row] = *static_cast<Collector*>(self);
    if (!std::ranges::all_of(row.cells, &std::string::empty)) rows.push_back(row);
    row.cells.clear();
  }
};

std::vector<Row> read_rows(const Source& source, char separator) {
  csv_parser parser{};
  csv_init(&parser, CSV_APPEND_NULL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char byte) -> int { return byte == ' '; });
  Collector collector;
  // Fed a line at a time, so that each row knows where it stands.
  for (std::string_view rest = source.text; !rest.empty(); ++collector.row.line) {
    const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
    csv_parse(&parser, rest.data(), length, Collector::end_cell, Collector::end_row, &collector);
    rest.remove_prefix(length);
  }
  --collector.row.line;
  csv_fini(&parser, Collector::end_cell, Collector::end_row, &collector);
  return collector.rows;
}

std::string csv_cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0 && !parse_real(text)) text.insert(0, 1, '\'');
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), ' ');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

}  // namespace

TableFile::TableFile(std::string path)
    : path_(std::move(path)),
      rows_(read_rows(read_source(path_, 64 * megabyte),
                      lower_case(path_).ends_with(".csv") ? ',' : '\t')) {
  if (rows_.empty()) throw InputError(path_ + ": the file is empty");
  header_ = rows_.front();
  rows_.erase(rows_.begin());
  for (Row& row : rows_) {
    const std::size_t named = names().size();
    row.cells.resize(std::max(row.cells.size(), named));
    if (!std::ranges::all_of(std::span(row.cells).subspan(named), &std::string::empty)) {
      fail(row, fmt::format("{} cells, but the first row names {}", row.cells.size(), named));
    }
  }
}

std::optional<std::size_t> TableFile::find_column(const std::string& name) const {
  const auto found = std::ranges::find(names(), lower_case(name), lower_case);
  if (found == names().end()) return std::nullopt;
  return found - names().begin();
}

std::size_t TableFile::column(const std::string& name) const {
  if (const auto found = find_column(name)) return *found;
  fail(header_, fmt::format("the first row must name a column {}; columns are parted by commas in "
                            "a .csv file, and by tabs in any other",
                            in_quotes(name)));
}

double TableFile::number(const Row& row, std::size_t column) const {
  if (const auto value = parse_real(row.cells[column])) return *value;
  fail(row, fmt::format("{}: {} is not a number such as 1234.5", names()[column],
                        in_quotes(row.cells[column])));
}

void TableFile::fail(const Row& row, const std::string& cause) const {
  throw InputError(fmt::format("{}:{}: {}", path_, row.line, cause));
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::vector<std::string> written(cells.size());
  std::ranges::transform(cells, written.begin(), csv_cell);
  return join(written, ",") + '\n';
}

}  // namespace strider
