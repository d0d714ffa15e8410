#pragma once

#include <algorithm>
#include <string_view>

namespace strider {

/// Visits the non-empty runs of `text` between the bytes for which `separates` holds.
void for_each_piece(std::string_view text, const auto& separates, const auto& visit) {
  for (const char* last = text.begin();;) {
    const char* const first = std::find_if_not(last, text.end(), separates);
    if (first == text.end()) return;
    last = std::find_if(first, text.end(), separates);
    visit(std::string_view(first, last));
  }
}

}  // namespace strider
