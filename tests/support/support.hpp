#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "gp/core/process.hpp"

namespace strider::test {

using Words = std::vector<std::string>;
using testing::HasSubstr;

Words operator+(Words first, const Words& second);

/// A file of this repository, such as "walkers/Leaner.txt".
std::string source_path(const std::string& relative);

/// The strider command that was built with the tests.
std::string command_path();

bool is_on_path(const std::string& program);

std::string read(const std::filesystem::path& path);

/// A temporary folder, removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string operator/(const std::string& name) const { return path_ / name; }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path path_;
};

struct Finished {
  int status;  ///< or minus the signal that killed it
  std::string out;
  std::string err;

  /// A member of the JSON object on standard output, by its key or by a path: "walkers/0/score".
  /// The exit status must be 0.
  [[nodiscard]] double number(const std::string& key) const;
  [[nodiscard]] std::vector<double> numbers(const std::string& key) const;
  [[nodiscard]] std::string text(const std::string& key) const;
  /// Any member, as JSON.
  [[nodiscard]] std::string json(const std::string& key) const;
};

/// A program in the background, with its output collected.
class Running {
 public:
  explicit Running(const Words& command);

  [[nodiscard]] Process& process() { return *process_; }
  Finished finish();

 private:
  Scratch scratch_;
  std::unique_ptr<Process> process_;
};

Finished run_program(const Words& command);
Finished run_strider(const Words& arguments);

/// Polls until `condition` holds. Returns false if it still does not after a minute.
bool eventually(const std::function<bool()>& condition);

/// The message of the InputError that `action` throws, or "no error".
std::string input_error(const std::function<void()>& action);

}  // namespace strider::test
