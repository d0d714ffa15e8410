#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strider {

/// A finite number as people type it: `1.0E-4`, `+1`, `.5`, or with the Unicode minus.
std::optional<double> parse_real(std::string_view text);

/// The value as it reads with so many significant digits.
double to_digits(double value, int digits);

/// A whole number, also in the form `1e6`.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// Seconds, from `90`, `250ms`, `60s`, `10m`, `8h`, `2d` or `1h30m`.
std::optional<double> parse_duration(std::string_view text);

/// "4.2 s", "3 min 05 s" or "7 h 59 min".
std::string format_duration(double seconds);

/// "950", "12.3 k" or "4.56 M".
std::string format_count(double count);

std::string lower_case(std::string_view text);

/// A user's text for a message: in quotes, cut short, and with control characters escaped.
std::string in_quotes(std::string_view text);

/// The number of single-letter edits between two words.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// The name that is closest to `word`. There must be at least one.
std::string nearest(std::string_view word, std::span<const std::string> names);

/// "; the nearest is NAME" if `word` may be a slip for one of the names, and else nothing.
std::string hint(std::string_view word, std::span<const std::string> names);

std::string join(std::span<const std::string> parts, std::string_view separator);

/// The non-empty runs of text between any of the `separators`, as views into `text`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Rows of cells as aligned columns, each line indented by two spaces.
std::string format_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace strider
