#include "gp/problems/reading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gp/core/pieces.hpp"
#include "gp/core/text.hpp"

namespace strider {

constexpr std::string_view random_prefix = "random:";

void for_each_item(std::string_view text, const std::function<void(std::string_view)>& visit) {
  const auto separates = [](char byte) {
    return static_cast<unsigned char>(byte) <= ' ' || byte == ',' || byte == ';' || byte == '"' ||
           byte == '[' || byte == ']' || byte == '(' || byte == ')';
  };
  for_each_piece(text, separates, visit);
}

std::vector<std::string_view> items_of(const Source& source) {
  std::vector<std::string_view> items;
  for_each_item(source.text, [&](std::string_view item) { items.push_back(item); });
  return items;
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
  std::size_t found = 0;
  for_each_item(source.text, [&](std::string_view word) {
    const auto number = static_cast<std::int32_t>(read_integer(source, word, range, what));
    if (++found <= count) numbers.push_back(number);
  });
  require_count(source, found, count);
  return numbers;
}

std::vector<double> read_reals(const Source& source) {
  if (const std::size_t comma = source.text.find(',');
      comma != std::string::npos && source.text.find_first_of(";\"") != std::string::npos)
    source.fail(comma, "beside semicolons or quotes this may be a decimal comma; write a point");
  std::vector<double> numbers;
  for_each_item(source.text, [&](std::string_view word) {
    const auto number = parse_real(word);
    if (!number) source.fail(word, fmt::format("{} is not a finite number", in_quotes(word)));
    numbers.push_back(*number);
  });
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
  return open_instance_within(argument, 1024 * megabyte);
}

Source open_instance_within(const std::string& argument, std::size_t max_bytes) {
  if (argument.starts_with(random_prefix)) return {"INPUT", argument};
  return read_source(argument, max_bytes);
}

std::int64_t read_size(const Source& input, Range<std::int64_t> range, std::string_view what) {
  const auto size = random_size(input, range, what);
  return size ? *size : read_integer(input, input.text, range, what);
}

std::vector<std::string> doubts_about_last_number(const Source& input) {
  const std::string_view text = input.text;
  const bool is_open = !text.empty() && text.find_last_of("0123456789.") == text.size() - 1;
  if (!is_open || text.starts_with(random_prefix)) return {};
  return {input.place(text.size()) +
          ": the file has no line end after its last number, which may be cut short; if it is "
          "whole, add one"};
}

Stream read_instance(Options& options) {
  return Stream(options.integer<std::uint64_t>("instance", 1, {0, 1'000'000'000},
                                               "the seed of an INPUT of the form random:N"));
}

}  // namespace strider
