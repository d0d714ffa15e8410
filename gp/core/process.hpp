#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace strider {

/// Another program, found on PATH and started without a shell. If it is still running when this
/// object goes, it is killed.
class Process {
 public:
  /// Descriptors that become its standard streams; -1 shares ours.
  struct Streams {
    int input = -1;
    int output = -1;
    int errors = -1;
  };

  struct Surroundings {
    std::string directory;  ///< empty for ours
    /// In a process group of its own, it is spared the terminal's Ctrl-C, and whatever it has
    /// started is killed with it.
    bool own_group;
  };

  Process(const std::vector<std::string>& command, Streams streams,
          const Surroundings& surroundings = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  void signal(int number) const;

  /// It is not reaped, so that its number still stands for its group.
  [[nodiscard]] bool has_ended() const;

  /// Its exit status, or minus the number of the signal that killed it.
  int wait();

  /// The same, but it is killed if it has not ended in so many seconds.
  int end_within(double seconds);

 private:
  pid_t id_ = 0;
  bool leads_group_;
};

}  // namespace strider
