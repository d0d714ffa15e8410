#include "gp/problems/tsp/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "gp/core/text.hpp"
#include "gp/problems/tsp/rounding.hpp"

namespace strider::tsp {
namespace {

using Rows = std::span<const TableFile::Row>;

/// Whether the rows' labels are these names, in any order and case. If most are, it must be a
/// matrix, and the first that is not is an InputError.
bool labels_match(const TableFile& table, Rows rows, const std::vector<std::string>& names) {
  std::multiset<std::string> left;
  for (const std::string& name : names) left.insert(lower_case(name));
  const TableFile::Row* stray = nullptr;
  for (const TableFile::Row& row : rows.first(std::min(rows.size(), 2 * names.size() + 1))) {
    if (!left.extract(lower_case(table.cell(row, 0))) && stray == nullptr) stray = &row;
  }
  if (stray == nullptr && left.empty()) return true;
  if (names.size() < 3 || 2 * left.size() >= names.size()) return false;
  if (stray != nullptr)
    table.fail(*stray, "no column of the matrix is called " + in_quotes(table.cell(*stray, 0)));
  table.fail_in_header("no row of the matrix is called " + in_quotes(*left.begin()));
}

/// The median over the cities of the shortest leg from each that is not 0.
double usual_leg(std::span<const double> lengths, City count) {
  std::vector<double> shortest(count, std::numeric_limits<double>::max());
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    if (lengths[i] != 0) shortest[i / count] = std::min(shortest[i / count], std::abs(lengths[i]));
  }
  std::ranges::sort(shortest);
  return shortest[(count - 1) / 2];
}

/// Labels such as 1, 2, 3 make a header look like data.
std::optional<MatrixShape> under_numbers(const TableFile& table) {
  const Rows rows = table.rows();
  MatrixShape shape{.first_row = 1, .first_column = 1};
  const auto first = parse_integer(table.cell(rows[0], 1));
  if (!first || is_numeral(table.cell(rows[0], 0))) return std::nullopt;
  for (std::size_t i = 1; i < rows[0].size; ++i) {
    if (parse_integer(table.cell(rows[0], i)) != *first + std::ssize(shape.names))
      return std::nullopt;
    shape.names.emplace_back(table.cell(rows[0], i));
  }
  return labels_match(table, rows.subspan(1), shape.names) ? std::optional(shape) : std::nullopt;
}

}  // namespace

std::expected<Instance, std::string> instance_of_lengths(const std::vector<double>& lengths,
                                                         City count) {
  // Lengths become whole numbers up to 10^9, which must leave digits for an ordinary one.
  constexpr double widest_ratio = 1e6;
  const auto [lowest, highest] = std::ranges::minmax(lengths);
  const double scale = scale_to_fit(highest - lowest);
  const bool is_coarse = usual_leg(lengths, count) < (highest - lowest) / widest_ratio;
  Instance instance{.count = count, .metric = Metric::matrix, .scale = scale};
  instance.matrix.reserve(lengths.size());
  for (const double length : lengths) {
    const double whole = std::round(length * scale);
    if (is_coarse && std::abs(length) * widest_ratio < highest - lowest &&
        std::abs(whole - length * scale) > 1e-3 * std::abs(length) * scale) {
      return std::unexpected(fmt::format(
          "the distance {} is too short to be measured beside {}; leave out a road that does not "
          "exist, and give cities on one site the distance 0",
          length, highest));
    }
    instance.matrix.push_back(static_cast<std::int32_t>(whole));
  }
  return instance;
}

std::optional<MatrixShape> MatrixShape::of(const TableFile& table, bool is_told) {
  const Rows rows = table.rows();
  const std::vector<std::string>& names = table.names();
  // Numbers over the columns may be cells of the first column by chance.
  if (table.has_header() &&
      (names.size() == rows.size() + 1 || !is_numeral(table.cell(rows[0], 0)))) {
    MatrixShape shape{{names.begin() + 1, names.end()}, 0, 1};
    if (labels_match(table, rows, shape.names)) return shape;
  }
  if (auto numbered = table.has_header() ? std::nullopt : under_numbers(table)) return numbered;
  const std::size_t labels = names.size() - rows.size();
  if (labels > (table.has_header() ? 0 : 1) ||
      (labels == 1 && !is_told && is_numeral(table.cell(rows[0], 0))))
    return std::nullopt;
  MatrixShape shape{table.has_header() ? names : std::vector<std::string>(), 0, labels};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!is_told && table.cell(rows[i], labels + i) != table.cell(rows[0], labels))
      return std::nullopt;
    if (labels == 1) shape.names.emplace_back(table.cell(rows[i], 0));
  }
  return shape;
}

Instance read_matrix(const TableFile& table, const MatrixShape& shape) {
  const Rows listed = table.rows().subspan(shape.first_row);
  const std::size_t n = listed.size();
  if (n > most_in_matrix)
    table.fail_in_header(fmt::format("a matrix may have at most {} cities", most_in_matrix));
  std::vector rows(std::from_range, listed);
  if (shape.first_column == 1) {
    std::map<std::string, std::size_t> places;
    for (const std::string& name : shape.names) places.emplace(lower_case(name), places.size());
    if (places.size() < n) table.fail_in_header("two rows of the matrix have one name");
    for (const TableFile::Row& row : listed) rows[places.at(lower_case(table.cell(row, 0)))] = row;
  }
  const auto is_blank = [&](bool upper) {
    for (std::size_t a = 0; a < n; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (!table.cell(rows[upper ? b : a], shape.first_column + (upper ? a : b)).empty())
          return false;
      }
    }
    return true;
  };
  const bool lacks_upper = is_blank(true);
  const bool lacks_lower = is_blank(false);
  std::vector<double> lengths(n * n);
  for (std::size_t from = 0; from < n; ++from) {
    for (std::size_t to = 0; to < n; ++to) {
      if (from == to) continue;  // no tour uses it
      const bool is_mirrored = from < to ? lacks_upper : lacks_lower;
      const TableFile::Row& row = rows[is_mirrored ? to : from];
      const std::size_t column = shape.first_column + (is_mirrored ? from : to);
      lengths[from * n + to] = read_length(table, row, column);
    }
  }
  auto instance = instance_of_lengths(lengths, static_cast<City>(n));
  if (!instance) table.fail_in_header(instance.error());
  instance->names = shape.names;
  return std::move(*instance);
}

double read_length(const TableFile& table, const TableFile::Row& row, std::size_t column) {
  const double length = table.number(row, column);
  if (length < 0 || length > 1e100)
    table.fail(row, column, "a distance must lie between 0 and 1e100");
  return length;
}

}  // namespace strider::tsp
