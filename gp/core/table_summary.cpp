// Finds the rows with which a spreadsheet closes a table.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

/// A summary is looked for among so many rows at the end.
constexpr std::size_t longest_footer = 4;

/// Of a sum, or of the standard deviation round a mean: a spreadsheet saves the digits that it
/// shows.
constexpr double tolerance = 5e-3;

/// The numbers of a column so far.
class Tally {
 public:
  void add(double value) {
    const double step = value - mean_;  // Welford's method
    mean_ += step / ++count_;
    squares_ += step * (value - mean_);
    terms_ += value != 0 ? 1 : 0;
  }

  /// The last corner of a square is the sum of the others, but of one term.
  [[nodiscard]] bool has_sum(double value) const {
    const double sum = mean_ * count_;
    return count_ >= fewest && terms_ > 1 && std::abs(value - sum) < tolerance * std::abs(sum);
  }

  [[nodiscard]] bool has_mean(double value) const {
    return count_ >= fewest && std::abs(value - mean_) < tolerance * std::sqrt(squares_ / count_);
  }

 private:
  static constexpr int fewest = 3;

  double mean_ = 0;
  double squares_ = 0;
  int count_ = 0;
  int terms_ = 0;
};

bool is_summary_label(std::string_view text) {
  constexpr std::array<std::string_view, 6> labels{"total", "totals", "grand total",
                                                   "sum",   "mean",   "average"};
  return std::ranges::count(labels, lower_case(text.substr(0, text.find(':')))) > 0;
}

}  // namespace

void TableFile::refuse_summary(std::span<const std::size_t> columns) const {
  if (settings_.footer || settings_.guesses) return;
  const std::size_t first_suspect = rows().size() - std::min(rows().size(), longest_footer);
  std::vector<Tally> tallies(columns.size());
  for (std::size_t index = 0; index < rows().size(); ++index) {
    const Row& row = rows()[index];
    const auto refuse = [&](const std::string& cause) {
      fail(row, fmt::format("{}; leave it out with --set footer={}, or keep it with --set footer=0",
                            cause, rows().size() - index));
    };
    bool has_label = false;
    for (std::size_t i = 0; index >= first_suspect && i < row.size; ++i) {
      if (is_summary_label(cell(row, i))) refuse(in_quotes(cell(row, i)) + " looks like a summary");
      has_label |= !is_numeral(cell(row, i));
    }
    std::size_t matches = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(columns.size(), row.size); ++i) {
      const auto value = style_.read(cell(row, columns[i]));
      if (!value) continue;
      // Without a label, a point in the middle of the others is nothing odd.
      matches += tallies[i].has_sum(*value) || (has_label && tallies[i].has_mean(*value)) ? 1 : 0;
      tallies[i].add(*value);
    }
    if (index >= first_suspect && matches >= 2 && 2 * matches >= columns.size())
      refuse("this row holds the sums or means of those above, and may be a summary");
  }
}

}  // namespace strider
