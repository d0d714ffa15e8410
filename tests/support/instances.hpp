#pragma once

#include <ranges>
#include <regex>

#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {

/// A classic problem, from the text of an instance file named "file".
inline std::unique_ptr<AnyProblem> load_text(const std::string& name, const std::string& text,
                                             const Words& settings = {}) {
  const Scratch scratch;
  return load(name, scratch.write("file", text), settings);
}

/// The message with which such a text is refused.
inline std::string refusal_of(const std::string& name, const std::string& text,
                              const Words& settings = {}) {
  return input_error([&] { load_text(name, text, settings); });
}

/// The shapes of an SVG picture whose "fill" or "stroke" has so many per cent of red. Cairo writes
/// that as a style or, from version 1.18 on, as an attribute.
inline std::ptrdiff_t count_painted(const std::string& svg, const std::string& part,
                                    const std::string& red) {
  const std::regex paint(part + "(:|=\")rgb\\(" + red);
  return std::distance(std::sregex_iterator(svg.begin(), svg.end(), paint), std::sregex_iterator());
}

/// The cells of each row of a file with tabs, without its header.
inline std::vector<Words> rows_of(const std::string& path) {
  const std::string text = read(path);
  std::vector<Words> rows;
  for (const std::string_view line : split(text, "\n") | std::views::drop(1)) {
    const auto cells = split(line, "\t");
    rows.emplace_back(cells.begin(), cells.end());
  }
  return rows;
}

}  // namespace strider::test
