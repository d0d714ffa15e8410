#pragma once

#include "gp/core/text.hpp"
#include "tests/support/support.hpp"

namespace strider::test {

/// The arguments for `solve`, from words with blanks between them. key=value becomes a --set.
inline Words solve_words(const std::string& line) {
  Words words{"solve"};
  for (const std::string_view word : split(line, " ")) {
    if (word.contains('=')) words.emplace_back("--set");
    words.emplace_back(word);
  }
  return words;
}

/// Solves with --json, and with seed 1 unless the line gives one.
inline Finished solve(const std::string& line) {
  return run_strider(solve_words((!line.contains("--seed") ? "seed=1 " : "") + line + " --json"));
}

inline void expect_refusal(const Finished& run, const std::string& message) {
  EXPECT_EQ(run.status, 2) << message;
  EXPECT_THAT(run.err, HasSubstr(message));
}

}  // namespace strider::test
