#pragma once

#include <cstdint>
#include <string_view>

#include "gp/core/options.hpp"
#include "gp/core/source.hpp"

namespace strider {

/// A cursor over the words of an instance file. Blanks, tabs and line ends (LF, CRLF or CR)
/// separate words, and every word is a view into the source, which must outlive the scanner.
/// Each failure is an InputError with its place. `what` names the expected item: "a city".
class Scanner {
 public:
  explicit Scanner(const Source& source) : source_(&source), rest_(source.text) {}

  /// Whether no word is left, in the file or on this line.
  [[nodiscard]] bool at_end() const { return peek().empty(); }
  [[nodiscard]] bool at_line_end() const;

  /// The next word, on any line, without moving. At the end of the file it is empty.
  [[nodiscard]] std::string_view peek() const;

  /// These read the next word, on any line, and refuse a file that has ended.
  std::string_view word(std::string_view what);
  std::int64_t integer(Range<std::int64_t> range, std::string_view what);
  double real(std::string_view what);

  /// Refuses a line that has ended.
  std::int64_t integer_on_line(Range<std::int64_t> range, std::string_view what);

  /// Reads the next word if it is `expected`.
  bool accept(std::string_view expected);

  /// What is left of this line, without the blanks around it. Moves to the next line.
  std::string_view rest_of_line();

  /// The same for the line of the next word, so blank lines are passed over.
  std::string_view next_line();

  /// Passes over the lines whose first word starts with `mark`, such as 'c' or '#'.
  void skip_comments(char mark);

  /// Refuses a line that ends before `what`, or one that goes on after it.
  void require_on_line(std::string_view what) const;
  void require_line_end(std::string_view what) const;

  /// Refuses a file that goes on after `what`.
  void require_end(std::string_view what) const;

  /// Refuses a header's `claim`, such as "5000 cities", if the rest of the file is too short for
  /// that many `words`. Call it before allocating.
  void require_room(std::int64_t words, std::string_view claim) const;

  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

  /// The word or line that was read last.
  [[nodiscard]] std::string_view last() const { return last_; }

  /// Fails at the word or line that was read last.
  [[noreturn]] void fail(std::string_view cause) const { source_->fail(last_, cause); }

  /// Fails at the next word, or just after the last one if the file has ended.
  [[noreturn]] void fail_ahead(std::string_view cause) const;

 private:
  void move_to(const char* place) { rest_.remove_prefix(place - rest_.data()); }

  const Source* source_;
  std::string_view rest_;
  std::string_view last_ = rest_.substr(0, 0);
};

}  // namespace strider
