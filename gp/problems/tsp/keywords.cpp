#include "gp/problems/tsp/keywords.hpp"

#include <algorithm>

#include "gp/core/text.hpp"

namespace strider::tsp {

bool is_tsplib(const Source& source) {
  const std::string start = lower_case(std::string_view(source.text).substr(0, 65'536));
  const auto has = [&](const char* word) { return start.contains(word); };
  return has("edge_weight_") || has("node_coord_section") || has("tour_section") ||
         (has("dimension") && has("type") && has(":"));
}

bool same_word(std::string_view a, std::string_view b) { return lower_case(a) == lower_case(b); }

Entry Entry::read(Scanner& scanner) {
  const std::string_view word = scanner.word("a keyword");
  const std::string_view key = word.substr(0, word.find(':'));
  if (const Entry heading{key, key.substr(key.size())}; heading.is_section()) {
    scanner.accept(":");
    return heading;
  }
  std::string_view value(key.end(), std::max(scanner.rest_of_line().end(), word.end()));
  value.remove_prefix(std::min(value.find_first_not_of(": \t"), value.size()));
  return {key, value.substr(0, value.find_last_not_of(" \t") + 1)};
}

bool Entry::is_section() const { return lower_case(key).ends_with("_section"); }

}  // namespace strider::tsp
