#include "gp/problems/reading.hpp"

#include <fmt/core.h>

#include "gp/core/text.hpp"

namespace strider {

constexpr std::string_view random_prefix = "random:";

std::vector<std::string_view> items_of(const Source& source) {
  return split(source.text, " ,\t\r\n[]");
}

std::int64_t read_integer(const Source& source, std::string_view word, Range<std::int64_t> range,
                          std::string_view what) {
  const auto number = parse_integer(word);
  if (number && *number >= range.low && *number <= range.high) return *number;
  source.fail(word, fmt::format("{} is not {} from {} to {}", in_quotes(word), what, range.low,
                                range.high));
}

std::vector<std::int32_t> read_integers(const Source& source, std::size_t count,
                                        Range<std::int64_t> range, std::string_view what) {
  std::vector<std::int32_t> numbers;
  for (const std::string_view word : items_of(source))
    numbers.push_back(static_cast<std::int32_t>(read_integer(source, word, range, what)));
  require_count(source, numbers.size(), count);
  return numbers;
}

std::vector<double> read_reals(const Source& source) {
  std::vector<double> numbers;
  for (const std::string_view word : items_of(source)) {
    const auto number = parse_real(word);
    if (!number) source.fail(word, fmt::format("{} is not a finite number", in_quotes(word)));
    numbers.push_back(*number);
  }
  return numbers;
}

void require_count(const Source& source, std::size_t found, std::size_t expected) {
  if (found != expected)
    source.fail(source.text.size(), fmt::format("expected {} values, found {}", expected, found));
}

std::optional<std::int64_t> random_size(const Source& input, Range<std::int64_t> range,
                                        std::string_view what) {
  if (!input.text.starts_with(random_prefix)) return std::nullopt;
  return read_integer(input, std::string_view(input.text).substr(random_prefix.size()), range,
                      what);
}

Source open_instance(const std::string& argument) {
  if (argument.starts_with(random_prefix)) return {"INPUT", argument};
  return read_source(argument, 1024 * megabyte);
}

std::int64_t read_size(const Source& input, Range<std::int64_t> range, std::string_view what) {
  const auto size = random_size(input, range, what);
  return size ? *size : read_integer(input, input.text, range, what);
}

Stream read_instance(Options& options) {
  return Stream(options.integer<std::uint64_t>("instance", 1, {0, 1'000'000'000},
                                               "the seed of an INPUT of the form random:N"));
}

}  // namespace strider
