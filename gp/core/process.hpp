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

  Process(const std::vector<std::string>& command, Streams streams);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  void signal(int number) const;

  /// Its exit status, or minus the number of the signal that killed it.
  int wait();

 private:
  pid_t id_ = 0;
};

}  // namespace strider
