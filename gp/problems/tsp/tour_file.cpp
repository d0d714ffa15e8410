#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/tsp/files.hpp"
#include "gp/problems/tsp/keywords.hpp"

namespace strider::tsp {
namespace {

/// The part of a tour file that lists the cities.
std::string_view tour_section(const Source& source, City count) {
  if (!is_tsplib(source)) return source.text;
  Scanner scanner(source);
  while (!scanner.at_end()) {
    const Entry entry = Entry::read(scanner);
    if (entry.is("TOUR_SECTION"))
      return std::string_view(source.text).substr(source.text.size() - scanner.bytes_left());
    if (entry.is("DIMENSION") && parse_integer(entry.value) != count) {
      source.fail(entry.value, fmt::format("the tour has DIMENSION {}, and the instance {} cities",
                                           in_quotes(entry.value), count));
    }
  }
  scanner.fail_ahead("the file ends without a TOUR_SECTION");
}

/// The words that stand for cities, without those that open or close the list.
std::vector<std::string_view> cities_in(const Source& source, City count) {
  constexpr int most_other_words = 8;
  std::vector<std::string_view> words;
  for_each_item(tour_section(source, count), [&](std::string_view word) {
    if (std::ssize(words) == count + most_other_words)
      source.fail(word, fmt::format("the tour has more than the instance's {} cities", count));
    words.push_back(word);
  });
  while (!words.empty() && (words.back() == "-1" || same_word(words.back(), "EOF")))
    words.pop_back();
  if (std::ssize(words) != count + 1) return words;
  if (words.front() == words.back()) {
    words.pop_back();
  } else if (words.front() == std::to_string(count) && std::ranges::contains(words, "0")) {
    words.erase(words.begin());  // Concorde begins with the count
  }
  return words;
}

/// The column `number` of a table, with each city on the line that it had.
Source numbers_in(const Source& source) {
  const TableFile table(source);
  const std::size_t column = table.column("number");
  Source list{source.name};
  for (std::size_t line = 1; const TableFile::Row& row : table.rows()) {
    list.text.append(row.line - std::exchange(line, row.line), '\n');
    list.text += std::to_string(std::llround(std::clamp(table.number(row, column), -1e9, 1e9)));
  }
  return list;
}

}  // namespace

Order read_tour(const Source& source, City count) {
  const std::string top = lower_case(Scanner(source).next_line());
  if (top.contains("stop") && top.contains("number") && !top.contains(':'))
    return read_tour(numbers_in(source), count);
  const std::vector<std::string_view> words = cities_in(source, count);
  const City base = std::ranges::contains(words, "0") ? 0 : 1;
  Order order;
  std::vector<bool> visited(count);
  for (const std::string_view word : words) {
    const auto city = read_integer(source, word, {base, base + count - 1}, "a city") - base;
    if (visited[city]) source.fail(word, fmt::format("city {} is visited twice", word));
    visited[city] = true;
    order.push_back(static_cast<City>(city));
  }
  if (std::cmp_less(order.size(), count)) {
    const auto missing = std::find(visited.begin(), visited.end(), false) - visited.begin();
    source.fail(source.text.size(), fmt::format("the tour visits {} of {} cities, and not city {}",
                                                order.size(), count, missing + base));
  }
  return order;
}

}  // namespace strider::tsp
