#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace strider {

/// What the user's program said of one solution.
struct Answer {
  std::vector<double> costs;  ///< empty if the evaluation failed
  double violation = 0;

  /// From a number, or an object with `cost` or `costs` and perhaps `violation`. Nothing for any
  /// other text.
  static std::optional<Answer> parse(const std::string& line);
};

/// All answers so far, by their questions. It may be shared between threads.
class AnswerLog {
 public:
  static constexpr std::size_t most_answers = 20'000'000;

  /// While it lives, any other thread that claims the same question waits, and then finds the
  /// answer.
  class Claim {
   public:
    Claim(AnswerLog& log, const std::string& question);
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

   private:
    AnswerLog& log_;
    std::uint64_t hash_;
  };

  /// Takes in those of a file with a line of JSON for each, and adds later ones to it.
  void keep_in(const std::filesystem::path& file);

  [[nodiscard]] std::optional<Answer> find(const std::string& question) const;

  /// `failure` says why there are no costs. Lines that a full disk refuses are tried again later.
  void add(const std::string& question, const Answer& answer, const std::string& failure);

  [[nodiscard]] std::uint64_t count() const;
  [[nodiscard]] std::uint64_t failures() const;

 private:
  void remember(const std::string& question, const Answer& answer);
  void write_lines();

  mutable std::mutex mutex_;
  std::unordered_map<std::uint64_t, Answer> by_hash_;
  std::unordered_set<std::uint64_t> claimed_;
  std::condition_variable released_;
  std::uint64_t count_ = 0;
  std::uint64_t failures_ = 0;
  std::filesystem::path path_;
  std::ofstream file_;
  std::deque<std::string> unwritten_;
  bool ends_in_mid_line_ = false;
};

}  // namespace strider
