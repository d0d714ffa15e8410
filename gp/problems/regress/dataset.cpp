#include "gp/problems/regress/dataset.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "gp/core/error.hpp"
#include "gp/core/statistics.hpp"
#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/reading.hpp"

namespace strider::regress {
namespace {

constexpr std::size_t most_columns = 1000;
constexpr std::int64_t fewest_rows = 3;
constexpr double least_spread = 1e-100;  // of the target; far smaller errors have no square

using RowList = std::vector<std::int64_t>;

struct Table {
  std::vector<Feature> features;
  Observations rows;
  RowList places;  ///< of the rows, among the file's rows of data
  std::vector<std::string> remarks;
  std::uint64_t incomplete_rows = 0;
};

/// Friedman's first benchmark function, with noise, and five inputs that do not matter.
Table friedman_table(std::int64_t rows, Stream instance) {
  Table table{.rows = {.width = 11}};
  for (int i = 1; i <= 10; ++i) table.features.push_back({fmt::format("x{}", i)});
  table.features.push_back({"y"});
  table.rows.cells.reserve(rows * table.rows.width);
  Rng rng(instance);
  for (std::array<double, 11> x{}; rows-- > 0;) {
    for (double& value : x) value = rng.uniform();
    x.back() = 10 * std::sin(std::numbers::pi * x[0] * x[1]) + 20 * (x[2] - 0.5) * (x[2] - 0.5) +
               10 * x[3] + 5 * x[4] + rng.normal();
    table.rows.cells.insert(table.rows.cells.end(), x.begin(), x.end());
  }
  return table;
}

/// By its name, or else by its number, counted from 1.
std::size_t column_called(const TableFile& file, const std::string& name) {
  const auto place = parse_integer(name);
  if (file.find_column(name) || !place || *place < 1 || *place > std::ssize(file.names()))
    return file.column(name);
  return *place - 1;
}

/// The inputs, and then the target.
std::vector<std::size_t> chosen_columns(const TableFile& file, const DataSettings& settings) {
  std::vector<std::size_t> columns(file.names().size());
  std::iota(columns.begin(), columns.end(), 0);
  for (const std::string_view name : split(settings.ignored, ","))
    std::erase(columns, column_called(file, boost::trim_copy(std::string(name))));
  if (const std::string name = settings.weights + settings.uncertainties; !name.empty())
    std::erase(columns, column_called(file, name));
  // A first column with no name numbers the rows, as pandas and R write it. An empty one is a gap.
  std::vector<char> has_data(file.names().size());
  if (std::ranges::contains(file.names(), "")) {
    for (const TableFile::Row& row : file.rows()) {
      for (std::size_t i = 1; i < row.size; ++i) has_data[i] |= file.cell(row, i).empty() ? 0 : 1;
    }
  }
  std::erase_if(columns,
                [&](std::size_t i) { return file.names()[i].empty() && has_data[i] == 0; });
  if (!settings.target.empty()) {
    const std::size_t target = column_called(file, settings.target);
    std::erase(columns, target);
    columns.push_back(target);
  }
  if (columns.size() < 2 || columns.size() > most_columns) {
    file.fail_in_header(
        fmt::format("regress takes 2 to {} columns, inputs and a target, and has {}", most_columns,
                    columns.size()));
  }
  return columns;
}

/// A target with two values has them as its levels, the lower or the earlier first.
void find_classes(Table& table, const DataSettings& settings) {
  Feature& target = table.features.back();
  if (!settings.classifies || target.kind != Feature::Kind::number || table.rows.size() == 0)
    return;
  const std::vector<double> values = table.rows.targets();
  const auto [low, high] = std::ranges::minmax(values);
  if (low == high ||
      !std::ranges::all_of(values, [&](double value) { return value == low || value == high; }))
    return;
  target.levels = {fmt::format("{}", low), fmt::format("{}", high)};
  for (std::size_t row = 0; row < values.size(); ++row)
    table.rows.cells[(row + 1) * table.rows.width - 1] = values[row] == high ? 1 : 0;
}

/// Returns the column of each feature.
std::vector<std::size_t> find_features(Table& table, const TableFile& file,
                                       std::span<const TableFile::Row> rows,
                                       const DataSettings& settings) {
  const std::vector<std::size_t> columns = chosen_columns(file, settings);
  std::vector<std::size_t> places;
  for (const std::size_t column : columns) {
    const bool is_target = column == columns.back();
    ColumnReading reading =
        ColumnReading::of(file, rows, column, is_target || settings.table.guesses);
    if (is_target && (reading.features.size() != 1 || reading.features[0].levels.size() == 1)) {
      file.fail_in_header(
          fmt::format("the target {} holds text, and not of two classes; name another with --set "
                      "target_column=",
                      in_quotes(file.names()[column])));
    }
    if (!reading.remark.empty() && (!is_target || reading.features[0].kind != Feature::Kind::level))
      table.remarks.push_back(reading.remark);
    places.insert(places.end(), reading.features.size(), column);
    table.features.append_range(reading.features);
  }
  if (places.size() < 2 || places.size() > most_columns)
    file.fail_in_header(fmt::format("regress takes 1 to {} inputs, and finds {}. {}",
                                    most_columns - 1, places.size() - 1,
                                    join(table.remarks, "; ")));
  return places;
}

std::optional<double> weight_of(const TableFile& file, const TableFile::Row& row,
                                std::size_t column, bool is_uncertainty) {
  const std::optional<double> value = Feature().read(file, row, column);
  if (value && (is_uncertainty ? *value < 1e-150 : *value < 0))
    file.fail(row, column,
              is_uncertainty ? "an uncertainty must be above 0" : "a weight cannot be below 0");
  if (value == 0) return std::nullopt;
  return value && is_uncertainty ? 1 / (*value * *value) : value;
}

Table read_table(const Source& input, const DataSettings& settings) {
  const TableFile file(input, settings.table);
  const std::vector<TableFile::Row> rows = data_rows(file);
  Table table;
  const std::vector<std::size_t> columns = find_features(table, file, rows, settings);
  std::vector<std::size_t> numeric;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (table.features[i].kind == Feature::Kind::number) numeric.push_back(columns[i]);
  }
  if (!numeric.empty()) file.refuse_summary(numeric);
  const std::string weights = settings.weights + settings.uncertainties;
  const std::size_t weights_column = weights.empty() ? 0 : column_called(file, weights);
  table.rows.width = columns.size();
  Faults faults;
  std::vector<double> cells;
  for (std::int64_t place = 0; const TableFile::Row& row : rows) {
    cells.clear();
    std::optional<double> weight = 1;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const auto read = [&] {
        if (const auto value = table.features[i].read(file, row, columns[i]))
          cells.push_back(*value);
      };
      faults.note(columns[i], std::cref(read));
    }
    if (!weights.empty())
      faults.note(weights_column,
                  [&] { weight = weight_of(file, row, weights_column, settings.weights.empty()); });
    if (cells.size() == columns.size() && weight) {
      table.rows.cells.append_range(cells);
      if (!weights.empty()) table.rows.weights.push_back(*weight);
      table.places.push_back(place);
    }
    ++place;
  }
  faults.raise();
  table.incomplete_rows = rows.size() - table.places.size();
  if (table.incomplete_rows > 0)
    table.remarks.push_back(fmt::format("left out: {} of {} rows, for a missing cell{}",
                                        table.incomplete_rows, rows.size(),
                                        weights.empty() ? "" : " or a weight of 0"));
  if (rows.size() < file.rows().size())
    table.remarks.push_back(
        fmt::format("left out: {} rows of comments or units", file.rows().size() - rows.size()));
  find_classes(table, settings);
  return table;
}

/// The rows of a range such as 0:500 or 500:, as Python counts them.
RowList rows_in(std::string_view key, std::string_view range, std::int64_t count) {
  const std::size_t colon = range.find(':');
  const auto end_at = [](std::string_view text, std::int64_t fallback) {
    return text.empty() ? fallback : parse_integer(text).value_or(-1);
  };
  const std::int64_t first = end_at(range.substr(0, colon), 0);
  const std::int64_t end = colon < range.size() ? end_at(range.substr(colon + 1), count) : -1;
  if (first < 0 || end < first || end > count) {
    throw InputError(
        fmt::format("{}: {} is not a range of rows within 0:{}", key, in_quotes(range), count));
  }
  RowList rows(end - first);
  std::iota(rows.begin(), rows.end(), first);
  return rows;
}

RowList all_but(const RowList& rows, std::int64_t count) {
  RowList rest;
  rest.reserve(count - rows.size());
  std::ranges::set_difference(rows_in("", ":", count), rows, std::back_inserter(rest));
  return rest;
}

RowList held_out_by_share(std::int64_t count, const DataSettings& settings) {
  const auto held_among = [&](std::int64_t rows) {
    return static_cast<std::int64_t>(static_cast<double>(rows) * settings.held_out_share + 1e-9);
  };
  RowList rows = rows_in("", ":", count);
  if (settings.split == DataSettings::Split::even) {
    std::erase_if(rows, [&](std::int64_t row) { return held_among(row + 1) == held_among(row); });
    return rows;
  }
  if (settings.split == DataSettings::Split::random) Rng(settings.instance / 1).shuffle(rows);
  rows.erase(rows.begin(), rows.end() - held_among(count));
  std::ranges::sort(rows);
  return rows;
}

/// The training rows and the held-out ones.
std::pair<RowList, RowList> split_rows(std::int64_t count, const DataSettings& settings) {
  const bool given = !settings.held_out_rows.empty();
  RowList held_out = given ? rows_in("held_out_rows", settings.held_out_rows, count)
                           : held_out_by_share(count, settings);
  if (settings.training_rows.empty()) return {all_but(held_out, count), held_out};
  const RowList training = rows_in("training_rows", settings.training_rows, count);
  if (!given) held_out = all_but(training, count);
  if (!std::ranges::includes(all_but(training, count), held_out))
    throw InputError("training_rows and held_out_rows overlap");
  return {training, held_out};
}

}  // namespace

std::vector<double> Observations::column(std::size_t index) const {
  std::vector<double> values(size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = row(i)[index];
  return values;
}

Observations Observations::subset(std::span<const std::int64_t> rows) const {
  Observations part{width};
  part.cells.reserve(rows.size() * width);
  for (const std::int64_t index : rows) {
    part.cells.append_range(row(index));
    if (!weights.empty()) part.weights.push_back(weights[index]);
  }
  // With a mean of 1, so that a weighted mean is the mean of the products.
  const double usual = part.weights.empty() ? 1 : mean(part.weights);
  for (double& weight : part.weights) weight /= usual;
  return part;
}

Observations Observations::first(std::size_t count) const {
  std::vector<std::int64_t> rows(std::min(count, size()));
  std::ranges::iota(rows, 0);
  return subset(rows);
}

DataSettings DataSettings::read(Options& options) {
  DataSettings settings{
      options.text("target_column", "", "the column to predict, by name or number; else the last"),
      options.list("ignore", "columns to leave out, by name or number, between commas"),
      options.text("weights", "", "a column that says how much each row counts"),
      options.text("uncertainties", "", "a column with the standard error of each row's target"),
      options.flag("classify", true, "take a numeric target with two values for two classes"),
      options.real("held_out", 0.25, {0, 0.95}, "share of the rows that the search never sees"),
      options.choice("split", Split::even, {"even", "last", "random"},
                     "which rows are held out; even spreads them, as every fourth"),
      options.text("training_rows", "", "a range such as 0:500, in place of that split"),
      options.text("held_out_rows", "", "a range such as 500:1000, in place of that split"),
      read_instance(options),
      TableSettings::read(options)};
  if (!settings.weights.empty() && !settings.uncertainties.empty())
    options.refuse("weights", "cannot go with uncertainties");
  settings.classifies &= !settings.table.guesses;
  return settings;
}

Dataset Dataset::read(const Source& input, const DataSettings& settings) {
  const auto generated = random_size(input, {4, 1'000'000}, "a number of rows");
  if (generated &&
      !(settings.target + settings.ignored + settings.weights + settings.uncertainties).empty())
    throw InputError("--set: target_column, ignore and weights go with a file, not with random:N");
  const Table table =
      generated ? friedman_table(*generated, settings.instance) : read_table(input, settings);
  const auto [training, held_out] =
      split_rows(static_cast<std::int64_t>(table.rows.size()), settings);
  if (std::ssize(training) < fewest_rows) {
    throw InputError(fmt::format(
        "{}: {} training rows; regress needs at least {}{}", input.name, training.size(),
        fewest_rows, table.remarks.empty() ? "" : " (" + join(table.remarks, "; ") + ')'));
  }
  Dataset data{{},
               table.rows.subset(training),
               table.rows.subset(held_out),
               held_out,
               table.features,
               table.remarks,
               table.incomplete_rows};
  for (const Feature& feature : table.features) data.names.push_back(feature.name());
  data.names.back() = table.features.back().column;
  for (std::int64_t& row : data.held_out_rows) row = generated ? row : table.places[row];
  const auto [least, most] = std::ranges::minmax(data.training.targets());
  const std::string target =
      fmt::format("{}: the target {}", input.name, in_quotes(data.names.back()));
  if (least == most) throw InputError(fmt::format("{} is {} in every training row", target, least));
  if (most - least < least_spread)
    throw InputError(fmt::format("{} varies by less than {}; scale it up", target, least_spread));
  return data;
}

}  // namespace strider::regress
