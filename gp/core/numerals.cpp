#include "gp/core/numerals.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <string>

#include "gp/core/text.hpp"

namespace strider {
namespace {

/// Whether the digits before the decimal mark are grouped as in 12'345'678.
bool is_grouped(std::string_view whole) {
  const std::size_t first = whole.find_first_of("0123456789");
  if (first == std::string_view::npos || whole[first] == '0') return false;
  whole.remove_prefix(first);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if ((whole[i] == '\'') != ((whole.size() - i) % 4 == 0)) return false;
  }
  return true;
}

/// The value of a text in which `decimal` is the decimal mark, and the other one groups thousands.
std::optional<double> read_with(char decimal, std::string_view text) {
  if (decimal == '.') {
    if (const auto plain = parse_real(text)) return plain;
  } else if (text.find_first_of(",.") == std::string_view::npos) {
    return read_with('.', text);
  }
  if (text.size() > 100) return std::nullopt;
  std::string digits(text);
  if (std::ranges::any_of(digits, [](char byte) { return (byte & 0x80) != 0; })) {
    for (const char* space : {"\u00A0", "\u202F"}) boost::replace_all(digits, space, "'");
  }
  for (const char mark : {' ', decimal == '.' ? ',' : '.'})
    std::ranges::replace(digits, mark, '\'');
  std::ranges::replace(digits, decimal, '.');
  if (const std::size_t last_mark = digits.rfind('\''); last_mark != std::string::npos) {
    const std::string_view whole = std::string_view(digits).substr(0, digits.find('.'));
    if (last_mark >= whole.size() || digits.find('\'') == 0 || !is_grouped(whole)) return {};
    std::erase(digits, '\'');
  }
  return parse_real(digits);
}

/// Whether a number, such as 1.234, has another value if its mark groups thousands.
bool is_two_way(std::string_view text) {
  return text.size() > 4 && text.find_last_of(".,") == text.size() - 4 && read_with('.', text) &&
         read_with(',', text);
}

}  // namespace

bool is_numeral(std::string_view text) { return read_with('.', text) || read_with(',', text); }

void NumberStyle::observe_padding(std::string_view text, std::size_t column) {
  if (columns_.size() <= column) columns_.resize(column + 1);
  auto& [has_bare_number, has_closing_zero] = columns_[column];
  if (!has_bare_number && !text.contains('.'))
    has_bare_number = parse_integer(text).value_or(0) != 0;
  has_closing_zero = has_closing_zero || (text.ends_with('0') && is_two_way(text));
  looks_grouped_ |= has_bare_number && has_closing_zero;
}

void NumberStyle::observe(std::string_view text, std::size_t column) {
  if (!saw_point_ && !saw_comma_) observe_padding(text, column);
  const bool has_point = text.contains('.');
  const bool has_comma = text.contains(',');
  if (!has_comma && (!has_point || saw_point_)) return;
  const bool by_point = read_with('.', text).has_value();
  const bool by_comma = read_with(',', text).has_value();
  saw_point_ |= by_point && !by_comma;
  saw_comma_ |= by_comma && !by_point;
  saw_grouping_point_ |= by_comma && !by_point && has_point;
}

bool NumberStyle::settles(char mark) const {
  if (saw_point_ || saw_comma_) return saw_point_ != saw_comma_;
  const bool is_usual = mark == ',' ? separator_ == ';' : separator_ == ',' || separator_ == ' ';
  return is_usual && !looks_grouped_;
}

std::optional<double> NumberStyle::read(std::string_view text) const {
  if (decimal_mark_) return read_with(*decimal_mark_, text);
  const char mark = !text.contains(',') ? '.' : ',';
  if (!guesses_ && !settles(mark) && is_two_way(text)) return std::nullopt;
  return likeliest(text);
}

std::optional<double> NumberStyle::likeliest(std::string_view text) const {
  const bool has_comma = text.contains(',');
  const bool comma_rules = saw_comma_ && !saw_point_;
  const auto by_point = read_with('.', text);
  if (by_point && !has_comma && !comma_rules) return by_point;
  const auto by_comma = read_with(',', text);
  if (!by_point || !by_comma || by_point == by_comma) return by_point ? by_point : by_comma;
  if (!has_comma) return saw_grouping_point_ ? by_comma : std::nullopt;
  if (saw_point_) return saw_comma_ ? std::nullopt : by_point;
  return saw_comma_ || separator_ == ';' ? by_comma : std::nullopt;
}

}  // namespace strider
