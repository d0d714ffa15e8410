#include "gp/core/table_settings.hpp"

#include "gp/core/text.hpp"

namespace strider {
namespace {

std::optional<char> read_decimal_mark(Options& options) {
  const std::string mark = options.word("decimal_mark", "auto", {"auto", "point", "comma"},
                                        "of a table's numbers; the other one groups thousands");
  if (mark == "auto") return std::nullopt;
  return mark == "point" ? '.' : ',';
}

}  // namespace

std::optional<std::uint32_t> TableSettings::read_header(Options& options) {
  const std::string text = lower_case(
      options.text("header", "auto", "the line that names a table's columns, from 1, or none"));
  if (text == "auto") return std::nullopt;
  if (text == "none") return no_header;
  const auto line = parse_integer(text);
  if (!line || *line < 1 || *line > UINT32_MAX)
    options.refuse("header", in_quotes(text) + " is not auto, none or a line, counted from 1");
  return static_cast<std::uint32_t>(*line);
}

TableSettings TableSettings::read(Options& options) {
  return {
      read_header(options), read_decimal_mark(options),
      options.optional_integer("footer", {0, 10'000'000},
                               "rows at a table's end that are no data, such as sums"),
      options.flag("guess", false, "read an ambiguous input by fixed rules, which may be wrong"),
      true};
}

}  // namespace strider
