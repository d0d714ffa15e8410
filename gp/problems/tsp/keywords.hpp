#pragma once

// What TSPLIB's instances and tours have in common.

#include "gp/problems/scanner.hpp"

namespace strider::tsp {

/// Whether a text begins with TSPLIB's keywords.
bool is_tsplib(const Source& source);

/// Whatever their case.
bool same_word(std::string_view a, std::string_view b);

/// A line `KEY : value`, or the heading of a section, whose data may begin on the same line.
struct Entry {
  std::string_view key;
  std::string_view value;

  static Entry read(Scanner& scanner);

  [[nodiscard]] bool is(std::string_view keyword) const { return same_word(key, keyword); }
  [[nodiscard]] bool is_section() const;
};

}  // namespace strider::tsp
