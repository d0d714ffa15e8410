#include "gp/problems/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gp/core/text.hpp"
#include "gp/problems/reading.hpp"

namespace strider {
namespace {

/// Control characters count too: form feeds, and the Ctrl-Z that ends old DOS files.
constexpr auto is_blank = [](char byte) { return static_cast<unsigned char>(byte) <= ' '; };
constexpr auto ends_line = [](char byte) { return byte == '\n' || byte == '\r'; };

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace

bool Scanner::at_line_end() const {
  const auto* const stop =
      std::ranges::find_if(rest_, [](char byte) { return ends_line(byte) || !is_blank(byte); });
  return stop == rest_.end() || ends_line(*stop);
}

std::string_view Scanner::peek() const {
  const auto* const first = std::ranges::find_if_not(rest_, is_blank);
  return {first, std::find_if(first, rest_.end(), is_blank)};
}

std::string_view Scanner::word(std::string_view what) {
  const std::string_view next = peek();
  if (next.empty()) fail_ahead(fmt::format("the file ends where {} should follow", what));
  move_to(next.end());
  return last_ = next;
}

std::int64_t Scanner::integer(Range<std::int64_t> range, std::string_view what) {
  return read_integer(*source_, word(what), range, what);
}

std::int64_t Scanner::integer_on_line(Range<std::int64_t> range, std::string_view what) {
  require_on_line(what);
  return integer(range, what);
}

double Scanner::real(std::string_view what) {
  const auto number = parse_real(word(what));
  if (!number)
    fail(fmt::format("expected a finite number as {}, found {}", what, in_quotes(last_)));
  return *number;
}

bool Scanner::accept(std::string_view expected) {
  if (peek() != expected) return false;
  word(expected);
  return true;
}

std::string_view Scanner::rest_of_line() {
  const std::string_view line(rest_.begin(), std::ranges::find_if(rest_, ends_line));
  move_to(line.end());
  if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  return last_ = trimmed(line);
}

std::string_view Scanner::next_line() {
  move_to(peek().begin());
  return rest_of_line();
}

void Scanner::skip_comments(char mark) {
  while (peek().starts_with(mark)) next_line();
}

void Scanner::require_on_line(std::string_view what) const {
  if (at_line_end())
    source_->fail(rest_, fmt::format("the line ends where {} should follow", what));
}

void Scanner::require_line_end(std::string_view what) const {
  if (!at_line_end()) require_end(what);
}

void Scanner::require_end(std::string_view what) const {
  if (!at_end()) fail_ahead(fmt::format("unexpected {} after {}", in_quotes(peek()), what));
}

void Scanner::require_room(std::int64_t words, std::string_view claim) const {
  // A word takes a character and, unless it is the first, a separator.
  if (std::cmp_greater(words, (rest_.size() + 1) / 2)) {
    fail(fmt::format("the file is cut short: {} cannot fit in the {} bytes that follow", claim,
                     rest_.size()));
  }
}

void Scanner::fail_ahead(std::string_view cause) const {
  const std::string_view all = trimmed(source_->text);
  source_->fail(at_end() ? all.substr(all.size()) : peek(), cause);
}

}  // namespace strider
