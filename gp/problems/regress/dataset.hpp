#pragma once

#include <string>
#include <vector>

#include "gp/core/options.hpp"
#include "gp/core/random.hpp"
#include "gp/core/source.hpp"
#include "gp/problems/regress/features.hpp"

namespace strider::regress {

/// Rows of numbers: the inputs, and then the target.
struct Observations {
  std::size_t width = 0;
  std::vector<double> cells;
  std::vector<double> weights;  ///< of the rows; empty if all count alike

  [[nodiscard]] std::size_t size() const { return cells.size() / width; }
  [[nodiscard]] std::span<const double> row(std::size_t index) const {
    return std::span(cells).subspan(index * width, width);
  }
  [[nodiscard]] std::vector<double> column(std::size_t index) const;
  [[nodiscard]] std::vector<double> targets() const { return column(width - 1); }
  [[nodiscard]] Observations subset(std::span<const std::int64_t> rows) const;
  /// At most so many. Their weights, like a subset's, have a mean of 1.
  [[nodiscard]] Observations first(std::size_t count) const;
};

struct DataSettings {
  enum class Split : std::uint8_t { even, last, random };

  std::string target;
  std::string ignored;
  std::string weights;
  std::string uncertainties;
  bool classifies;  ///< if the target has two values
  double held_out_share;
  Split split;
  std::string training_rows;
  std::string held_out_rows;
  Stream instance;
  TableSettings table;

  static DataSettings read(Options& options);
};

/// A table, cut into the rows that a search may see and those that only judge its result.
struct Dataset {
  std::vector<std::string> names;  ///< as in the file; the target's is last
  Observations training;
  Observations held_out;
  std::vector<std::int64_t> held_out_rows;  ///< counted from 0, without the header and empty rows
  std::vector<Feature> features;            ///< one for each name
  std::vector<std::string> remarks;         ///< on what was left out or changed
  std::uint64_t incomplete_rows = 0;        ///< left out for a missing cell

  /// Then the target is 1 for the second of its levels, and 0 for the first.
  [[nodiscard]] bool has_classes() const { return features.back().levels.size() == 2; }

  /// `input` is a table or `random:N`.
  static Dataset read(const Source& input, const DataSettings& settings);
};

}  // namespace strider::regress
