#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace strider {

/// Lets a command try all its outputs before it reports those that failed, so that one full disk
/// does not cost the rest.
class Delivery {
 public:
  /// Calls `write`, and returns whether it worked. A failure is remembered, until another attempt
  /// under the same name works.
  bool attempt(const std::string& name, const std::function<void()>& write);

  /// Attempts write_file().
  bool write(const std::filesystem::path& path, std::string_view bytes);

  /// Attempts print_result(). Text that was lost stays a failure.
  void print(std::string_view text);

  /// Takes over the failures of another.
  void include(const Delivery& others);

  [[nodiscard]] bool has_failed(const std::string& name) const { return failures_.contains(name); }

  /// What went wrong, as one line; empty if nothing did.
  [[nodiscard]] std::string failures() const;

  /// Throws the failures, if there are any, as a std::runtime_error.
  void require_written() const;

 private:
  std::map<std::string, std::string> failures_;  ///< messages, by name
};

}  // namespace strider
