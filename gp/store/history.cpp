#include "gp/store/history.hpp"

#include <fmt/format.h>

#include <iterator>

namespace strider {

void History::add(const HistoryRow& row) {
  if (!rows_.empty()) {
    const std::uint64_t last = rows_.back().generation;
    if (last == row.generation || !keeps(last)) rows_.pop_back();
  }
  if (rows_.size() == most_rows) {
    stride_ *= 2;
    std::erase_if(rows_, [&](const HistoryRow& old) { return !keeps(old.generation); });
  }
  rows_.push_back(row);
}

std::string History::csv() const {
  const auto cell = [](std::optional<double> value) {
    return value ? fmt::format("{:.6g}", *value) : std::string();
  };
  std::string text = "generation,seconds,evaluations,best,mean,validation,size,diversity\n";
  for (const HistoryRow& row : rows_) {
    fmt::format_to(std::back_inserter(text), "{},{:.4f},{},{:.12g},{:.12g},{},{},{:.3g}\n",
                   row.generation, row.seconds, row.evaluations, row.best, row.mean,
                   cell(row.validation), cell(row.size), row.diversity);
  }
  return text;
}

}  // namespace strider
