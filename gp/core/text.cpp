#include "gp/core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

#include "gp/core/pieces.hpp"

namespace strider {
namespace {

template <class Number>
std::optional<Number> parse_all(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  constexpr std::string_view unicode_minus = "\u2212";
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::string plain;
  for (std::size_t at = 0; (at = text.find(unicode_minus)) != std::string_view::npos;) {
    plain.append(text.substr(0, at)).push_back('-');
    text.remove_prefix(at + unicode_minus.size());
  }
  if (!plain.empty()) text = plain.append(text);
  const auto value = parse_all<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

double to_digits(double value, int digits) {
  return parse_real(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (const auto exact = parse_all<std::int64_t>(text)) return exact;
  const auto real = parse_real(text);
  if (!real || *real != std::floor(*real) || std::abs(*real) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

std::optional<double> parse_duration(std::string_view text) {
  if (const auto seconds = parse_real(text)) return seconds;
  // Longer names first, so that "ms" and "min" are not taken for "m".
  constexpr std::array<std::pair<std::string_view, double>, 6> units{
      {{"min", 60}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}}};
  double seconds = 0;
  do {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto amount = parse_real(text.substr(0, digits));
    text.remove_prefix(digits);
    const auto* unit = std::ranges::find_if(
        units, [&](const auto& known) { return text.starts_with(known.first); });
    if (!amount || unit == units.end()) return std::nullopt;
    seconds += *amount * unit->second;
    text.remove_prefix(unit->first.size());
  } while (!text.empty());
  return seconds;
}

std::string format_duration(double seconds) {
  if (seconds < 1) return fmt::format("{:.3f} s", seconds);
  if (seconds < 100) return fmt::format("{:.1f} s", seconds);
  const auto whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string format_count(double count) {
  if (count < 999.5) return fmt::format("{:.0f}", count);
  for (const char prefix : {'k', 'M', 'G'}) {
    count /= 1000;
    if (count < 999.5) return fmt::format("{:.3g} {}", count, prefix);
  }
  return fmt::format("{:.0f} G", count);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 40;
  return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

std::string nearest(std::string_view word, std::span<const std::string> names) {
  word = word.substr(0, 100);
  // An abbreviation is nearer to its name than any misspelling is.
  return *std::ranges::min_element(names, {}, [&](const std::string& name) {
    return name.starts_with(word) ? 0 : edit_distance(word, name);
  });
}

std::string hint(std::string_view word, std::span<const std::string> names) {
  if (names.empty() || word.empty()) return "";
  const std::string name = nearest(word, names);
  const std::string typed = lower_case(word.substr(0, 100));
  const std::string meant = lower_case(name);
  const bool is_part =
      typed.size() > 2 && meant.size() > 2 && (meant.contains(typed) || typed.contains(meant));
  const bool is_near = is_part || std::ranges::is_permutation(typed, meant) ||
                       edit_distance(typed, meant) <= std::max(typed.size() / 3, 1UZ);
  return is_near ? "; the nearest is " + name : "";
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  // find_first_of would call memchr for every byte, and a solution may have a hundred million.
  std::array<bool, 256> parting{};
  for (const unsigned char byte : separators) parting[byte] = true;
  const auto is_separator = [&](unsigned char byte) { return parting[byte]; };
  std::vector<std::string_view> parts;
  for_each_piece(text, is_separator, [&](std::string_view part) { parts.push_back(part); });
  return parts;
}

std::string format_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string table;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("  {:{}}", row[i], widths[i]);
    table += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return table;
}

}  // namespace strider
