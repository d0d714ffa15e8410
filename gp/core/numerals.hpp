#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace strider {

/// Whether text is a number with a decimal point or comma, perhaps with its thousands grouped.
bool is_numeral(std::string_view text);

/// Learns from the numbers of a file what the marks mean in those that could be read two ways,
/// such as 1,234.
class NumberStyle {
 public:
  /// Where the numbers show nothing, a point is decimal between commas or blanks, and a comma
  /// between semicolons. With `guesses` a point is so between any separators.
  explicit NumberStyle(char separator = ',', std::optional<char> decimal_mark = {},
                       bool guesses = false)
      : separator_(separator), decimal_mark_(decimal_mark), guesses_(guesses) {}

  void observe(std::string_view text, std::size_t column);

  /// Nothing if the text is no number, or if the file does not settle which one it is.
  [[nodiscard]] std::optional<double> read(std::string_view text) const;

 private:
  /// Whoever writes 900 beside 1.100 does not mean three decimals.
  struct Column {
    bool has_bare_number = false;
    bool has_closing_zero = false;
  };

  void observe_padding(std::string_view text, std::size_t column);
  [[nodiscard]] std::optional<double> likeliest(std::string_view text) const;
  [[nodiscard]] bool settles(char mark) const;

  char separator_;
  std::optional<char> decimal_mark_;
  bool guesses_;
  std::vector<Column> columns_;
  bool looks_grouped_ = false;
  bool saw_point_ = false;
  bool saw_comma_ = false;
  bool saw_grouping_point_ = false;
};

}  // namespace strider
