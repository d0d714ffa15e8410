#pragma once

#include <array>
#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "gp/core/interrupt.hpp"
#include "gp/core/process.hpp"

namespace strider {

struct WorkerSettings {
  std::vector<std::string> command;
  std::string directory;
  double time_limit;  ///< for one answer, s
  bool once;          ///< whether its input ends after one question
};

/// A running copy of the user's program, which answers a line with a line.
class Worker {
 public:
  /// The settings must outlive it.
  explicit Worker(const WorkerSettings& settings) : settings_(settings) {}

  /// The answer, or else what went wrong; the program has then been killed. It is started whenever
  /// it is not running, and an InputError says if it cannot be.
  std::expected<std::string, std::string> ask(const std::string& line, const Interrupt& interrupt);

  /// Kills the program, and all that it has started.
  void stop() { running_.reset(); }

  /// Ends its input, and gives it a moment to end by itself.
  void dismiss();

 private:
  class Pipe {
   public:
    enum End : std::uint8_t { reading, writing };

    Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();

    int operator[](End end) const { return ends_[end]; }
    void close(End end);

   private:
    std::array<int, 2> ends_{};
  };

  struct Running {
    explicit Running(const WorkerSettings& settings);

    Pipe input;
    Pipe output;
    Process process;
    bool has_answered = false;
  };

  /// What the program wrote, up to a line that is not blank or to the end.
  struct Reply {
    std::string text;
    bool has_ended = false;
    bool is_late = false;
  };

  Reply exchange(std::string_view line, const Interrupt& interrupt);

  const WorkerSettings& settings_;
  std::optional<Running> running_;
};

}  // namespace strider
