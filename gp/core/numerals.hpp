#pragma once

#include <optional>
#include <string_view>

namespace strider {

/// Whether text is a number with a decimal point or comma, perhaps with its thousands grouped.
bool is_numeral(std::string_view text);

/// Learns from the numbers of a file what the marks mean in those that could be read two ways,
/// such as 1,234.
class NumberStyle {
 public:
  /// A file whose cells are parted by semicolons is taken to have decimal commas until it shows
  /// otherwise.
  explicit NumberStyle(bool expects_comma = false) : expects_comma_(expects_comma) {}

  void observe(std::string_view text);

  /// Nothing if the text is no number, or if the file does not settle which one it is.
  [[nodiscard]] std::optional<double> read(std::string_view text) const;

 private:
  bool expects_comma_;
  bool saw_point_ = false;
  bool saw_comma_ = false;
  bool saw_grouping_point_ = false;
};

}  // namespace strider
