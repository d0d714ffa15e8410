#pragma once

#include <filesystem>
#include <optional>

#include "gp/core/process.hpp"

namespace strider {

/// A window that follows a run. It is a process of its own, so that nothing which happens to it
/// can end the run, and it closes with this object.
class Watcher {
 public:
  /// Having no display is an InputError.
  Watcher();

  void open(const std::filesystem::path& folder);

  /// If somebody is at the terminal, waits for them to close the window.
  void linger();

 private:
  std::optional<Process> window_;
};

}  // namespace strider
