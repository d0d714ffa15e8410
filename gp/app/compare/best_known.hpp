#pragma once

#include <map>
#include <optional>
#include <string>

#include "gp/core/table_file.hpp"

namespace strider {

struct BestKnown {
  double value = 0;
  bool is_optimal = false;
};

/// A table with the columns `instance` and `value`, and perhaps `proven_optimal`.
class BestKnownTable {
 public:
  explicit BestKnownTable(const TableFile& table);

  /// By the INPUT as typed, or else by its file's name with or without its endings.
  [[nodiscard]] std::optional<BestKnown> find(const std::string& input) const;

 private:
  std::map<std::string, BestKnown> by_instance_;
};

}  // namespace strider
