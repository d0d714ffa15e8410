#include "gp/problems/regress/features.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <ranges>
#include <set>
#include <spanstream>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider::regress {
namespace {

constexpr std::size_t most_levels = 20;

bool is_named_like_an_id(const std::string& column) {
  const std::string name = lower_case(column);
  const auto words = split(name, " _-.");
  return (!words.empty() && words.back() == "id") || name == "rowid" || name == "index";
}

}  // namespace

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 8> marks{"", "na", "n/a", "#n/a", "nan", "null", "?", "."};
  return cell.size() <= 4 && std::ranges::contains(marks, lower_case(cell));
}

std::optional<double> days_of(std::string_view cell) {
  if (cell.size() < 10 || cell[4] != '-') return std::nullopt;
  if (cell.ends_with('Z')) cell.remove_suffix(1);
  for (const char* form : {"%F", "%F %T", "%FT%T", "%F %R", "%FT%R", "%FT%T%Ez"}) {
    std::ispanstream text(cell);
    std::chrono::sys_time<std::chrono::microseconds> time;
    if (text >> std::chrono::parse(form, time) && text.peek() == EOF)
      return std::chrono::duration<double, std::chrono::days::period>(time.time_since_epoch())
          .count();
  }
  return std::nullopt;
}

std::optional<double> Feature::read(const TableFile& file, const TableFile::Row& row,
                                    std::size_t place) const {
  const std::string_view cell = file.cell(row, place);
  if (is_missing(cell)) return std::nullopt;
  if (kind == Kind::level)
    return std::ranges::contains(levels, cell) ? std::optional<double>(cell == level)
                                               : std::nullopt;
  if (kind == Kind::date) {
    if (const auto days = days_of(cell)) return days;
    file.fail(row, place, in_quotes(cell) + " is not a date such as 2024-03-01");
  }
  constexpr double largest = 1e150;  // so that squares are finite
  const double value = file.number(row, place);
  if (std::abs(value) > largest)
    file.fail(row, place, fmt::format("the number is beyond the limit of {}", largest));
  return value;
}

std::vector<TableFile::Row> data_rows(const TableFile& file) {
  std::vector rows(std::from_range, file.rows());
  const auto is_marked = [&](const TableFile::Row& row) {
    return file.cell(row, 0).starts_with('#') && !is_missing(file.cell(row, 0));
  };
  // Where most rows have the mark, it is part of their labels.
  if (2 * std::ranges::count_if(rows, is_marked) < std::ssize(rows)) std::erase_if(rows, is_marked);
  const auto numbers = [&](const TableFile::Row& row) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < row.size; ++i) count += is_numeral(file.cell(row, i)) ? 1 : 0;
    return count;
  };
  if (file.has_header() && rows.size() > 1 && numbers(rows[0]) == 0 && numbers(rows[1]) > 1)
    rows.erase(rows.begin());
  return rows;
}

ColumnReading ColumnReading::of(const TableFile& file, std::span<const TableFile::Row> rows,
                                std::size_t place, bool is_target) {
  const std::string& name = file.names()[place];
  const auto left_out = [&](const std::string& why) {
    return ColumnReading{{},
                         fmt::format("left out: the column {}, which {}", in_quotes(name), why)};
  };
  std::size_t filled = 0;
  std::size_t numbers = 0;
  std::size_t dates = 0;
  for (const TableFile::Row& row : rows) {
    const std::string_view cell = file.cell(row, place);
    if (is_missing(cell)) continue;
    ++filled;
    numbers += is_numeral(cell) ? 1 : 0;
    dates += days_of(cell) ? 1 : 0;
  }
  if (!is_target && 2 * filled < rows.size())
    return left_out(fmt::format("is missing in {} rows", rows.size() - filled));
  if (2 * dates > filled)
    return {{{name, Feature::Kind::date}},
            fmt::format("the dates in {} count as days since 1970", in_quotes(name))};
  const bool is_numeric = 2 * numbers >= filled;
  if (is_numeric && (is_target || !is_named_like_an_id(name))) return {{{name}}};

  std::set<std::string_view> values;
  for (const TableFile::Row& row : rows) {
    if (!is_missing(file.cell(row, place))) values.insert(file.cell(row, place));
  }
  if (is_numeric) {
    const bool has_fraction =
        std::ranges::any_of(values, [](std::string_view cell) { return !parse_integer(cell); });
    if (values.size() == filled && !has_fraction) return left_out("is an identifier");
    return {{{name}}};
  }
  if (values.size() == 1 && !is_target) return left_out("has only one value");
  if (values.size() > most_levels || 2 * values.size() > std::max(filled, 4UZ))
    return left_out(fmt::format("has {} different texts", values.size()));
  ColumnReading reading{{},
                        fmt::format("{} has {} categories, which became indicators of 0 or 1",
                                    in_quotes(name), values.size())};
  const std::vector<std::string> levels(values.begin(), values.end());
  // Of two, one says it all.
  for (const std::string& level : std::span(levels).subspan(levels.size() == 2 ? 1 : 0))
    reading.features.push_back({name, Feature::Kind::level, level, levels});
  return reading;
}

void Faults::note(std::size_t column, const std::function<void()>& read) {
  constexpr std::size_t most_counted = 1000;
  if (const auto known = by_column_.find(column);
      known != by_column_.end() && known->second.second > most_counted)
    raise();
  try {
    read();
  } catch (const InputError& error) {
    ++by_column_.try_emplace(column, error.what(), 0).first->second.second;
  }
}

void Faults::raise() const {
  constexpr std::size_t most_told = 20;
  std::vector<std::string> lines;
  for (const auto& [first, count] : by_column_ | std::views::values | std::views::take(most_told))
    lines.push_back(count == 1 ? first
                               : fmt::format("{} (and {} more in this column)", first, count - 1));
  if (!lines.empty()) throw InputError(join(lines, "\n"));
}

}  // namespace strider::regress
