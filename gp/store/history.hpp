#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace strider {

/// A run after some generation. Values are in the problem's own sense and unit.
struct HistoryRow {
  std::uint64_t generation = 0;
  double seconds = 0;
  std::uint64_t evaluations = 0;
  double best = 0;
  double mean = 0;
  std::optional<double> validation;  ///< of the champion, if the problem is noisy
  std::optional<double> size;        ///< mean, if solutions grow
  double diversity = 0;

  void serialize(auto& archive) {
    archive(generation, seconds, evaluations, best, mean, validation, size, diversity);
  }
};

/// Evenly spaced rows, and the latest one. When it is full, every other row goes.
class History {
 public:
  static constexpr std::size_t most_rows = 10'000;

  History() = default;
  History(std::vector<HistoryRow> rows, std::uint64_t stride)
      : rows_(std::move(rows)), stride_(std::max<std::uint64_t>(stride, 1)) {}

  /// Whether this generation's row would stay when later ones come. Generations count from 1.
  [[nodiscard]] bool keeps(std::uint64_t generation) const {
    return (generation - 1) % stride_ == 0;
  }

  void add(const HistoryRow& row);
  [[nodiscard]] const std::vector<HistoryRow>& rows() const { return rows_; }
  [[nodiscard]] std::uint64_t stride() const { return stride_; }
  [[nodiscard]] std::string csv() const;

  void serialize(auto& archive) { archive(rows_, stride_); }

 private:
  std::vector<HistoryRow> rows_;
  std::uint64_t stride_ = 1;
};

}  // namespace strider
