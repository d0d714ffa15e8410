#include "gp/problems/regress/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/core/text.hpp"
#include "gp/problems/regress/judge.hpp"
#include "gp/problems/regress/language.hpp"

namespace strider::regress {
namespace {

/// A feature, and its column in the table at hand.
struct Bound {
  Feature feature;
  std::size_t place = 0;
};

std::string python_name(const std::string& name) { return python_names(std::array{name})[0]; }

/// A column that has this name in Python, or one with a category that has. `columns` are the
/// table's names in Python.
std::optional<Bound> bound_by_name(const std::string& name, const TableFile& table,
                                   std::span<const std::string> columns,
                                   std::span<const TableFile::Row> rows) {
  if (const auto found = std::ranges::find(columns, name); found != columns.end()) {
    const std::size_t place = found - columns.begin();
    const bool has_dates = std::ranges::any_of(rows, [&](const TableFile::Row& row) {
      return days_of(table.cell(row, place)).has_value();
    });
    return Bound{{name, has_dates ? Feature::Kind::date : Feature::Kind::number}, place};
  }
  for (std::size_t place = 0; place < columns.size(); ++place) {
    if (!name.starts_with(columns[place] + '_')) continue;
    Feature feature{table.names()[place], Feature::Kind::level};
    for (const Feature& one : ColumnReading::of(table, rows, place, true).features)
      feature.levels = one.levels;
    for (const TableFile::Row& row :
         rows.first(feature.levels.empty() ? std::min(rows.size(), 100UZ) : 0)) {
      if (!is_numeral(table.cell(row, place))) feature.levels.emplace_back(table.cell(row, place));
    }
    for (const std::string& level : feature.levels) {
      if (python_name(feature.column + '=' + level) == name) feature.level = level;
    }
    if (!feature.levels.empty()) return Bound{feature, place};
  }
  return std::nullopt;
}

}  // namespace

Model Model::of(const Source& formula, const Dataset& data) {
  std::vector<std::string> names = python_names(data.names);
  names.pop_back();
  return {parse_formula(formula, make_language(names, {})), names, data.features};
}

Model Model::of(const Source& formula) {
  std::vector<std::string> names;
  for (const std::string_view word : split(formula.text, "+-*/^(), \t\r\n")) {
    const std::size_t next =
        formula.text.find_first_not_of(" \t", word.data() + word.size() - formula.text.data());
    const bool is_called = next != std::string::npos && formula.text[next] == '(';
    if (!is_called && python_name(std::string(word)) == word && !std::ranges::contains(names, word))
      names.emplace_back(word);
    constexpr std::size_t most_names = 1000;
    if (names.size() > most_names)
      formula.fail(word, fmt::format("more than the limit of {} variables", most_names));
  }
  if (names.empty()) formula.fail(0, "the formula has no variable");
  return of(formula, std::move(names));
}

Model Model::of(const Source& formula, std::vector<std::string> names) {
  Tree tree = parse_formula(formula, make_language(names, {}));
  return {std::move(tree), std::move(names)};
}

std::vector<std::size_t> Model::used() const {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::contains(formula, input(i)[0])) places.push_back(i);
  }
  return places;
}

std::string Model::predictions(const TableFile& table, std::string& notice) const {
  const std::vector<TableFile::Row> rows = data_rows(table);
  const std::vector<std::string> columns = python_names(table.names());
  std::vector<std::pair<std::size_t, Bound>> inputs;
  std::vector<std::string> lacking;
  for (const std::size_t i : used()) {
    std::optional<Bound> bound = bound_by_name(names[i], table, columns, rows);
    // Two columns of one name are told apart by their names in Python.
    if (!features.empty() && (!bound || features[i].kind != Feature::Kind::number)) {
      const auto place = table.find_column(features[i].column);
      bound = place ? std::optional(Bound{features[i], *place}) : std::nullopt;
    }
    if (bound) inputs.emplace_back(i, *bound);
    const std::string& column = features.empty() ? names[i] : features[i].column;
    if (!bound) lacking.push_back(in_quotes(column) + hint(column, table.names()));
  }
  if (!lacking.empty())
    table.fail_in_header("the formula needs columns that the table lacks: " + join(lacking, ", "));

  Observations values{names.size() + 1};
  values.cells.resize(rows.size() * values.width);
  std::vector<bool> is_whole(rows.size(), true);
  Faults faults;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const auto& [i, bound] : inputs) {
      faults.note(bound.place, [&] {
        const auto value = bound.feature.read(table, rows[row], bound.place);
        values.cells[row * values.width + i] = value.value_or(0);
        if (!value) is_whole[row] = false;
      });
    }
  }
  faults.raise();

  const Feature* target = features.empty() ? nullptr : &features.back();
  const bool classifies = target != nullptr && target->levels.size() == 2;
  std::vector<std::string> header = table.names();
  if (classifies) header.push_back("probability of " + target->levels[1]);
  header.push_back(target != nullptr ? "predicted " + target->column : "prediction");
  std::string text = csv_line(header);
  std::size_t unanswered = 0;
  for (std::size_t row = 0; const double value : Judge(values).predict(formula)) {
    std::vector<std::string> cells;
    cells.reserve(header.size());
    for (std::size_t i = 0; i < table.names().size(); ++i)
      cells.emplace_back(table.cell(rows[row], i));
    if (is_whole[row++] && std::isfinite(value)) {
      cells.push_back(fmt::format("{}", value));
      if (classifies) cells.push_back(target->levels[value > 0.5 ? 1 : 0]);
    } else {
      cells.resize(header.size());
      ++unanswered;
    }
    text += csv_line(cells);
  }
  if (unanswered > 0) {
    notice += fmt::format(
        "{} of {} rows have no prediction: a cell is missing, a category is new, or the formula is "
        "undefined\n",
        unanswered, rows.size());
  }
  return text;
}

}  // namespace strider::regress
