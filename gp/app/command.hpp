#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "gp/core/options.hpp"

namespace strider {

class Registry;

/// A flag, such as "--out", or a positional argument, such as "FILE".
struct Argument {
  enum class Takes : std::uint8_t {
    nothing,  ///< a switch
    one,
    repeated,  ///< one value each time that it is given
    many,      ///< all the values that follow it
  };

  std::string name;
  std::string help;
  Takes takes = Takes::one;
  bool required = false;
};

inline const Argument json_argument{"--json", "print one JSON object", Argument::Takes::nothing};
inline const Argument threads_argument{"--threads", "threads to use (default: all)"};
inline const Argument set_argument{"--set", "key=value; see \"list\" for the keys",
                                   Argument::Takes::repeated};

/// What the user typed, by the names of the arguments.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> values)
      : values_(std::move(values)) {}

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::string one(const std::string& name) const {
    return has(name) ? values_.at(name).back() : "";
  }
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>();
  }

  /// Gives `options` every --set, and then each of these flags that was typed, as the option of
  /// the same name. Flags are thus checked where options are.
  void give(Options& options, const std::vector<std::string>& keys) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

/// The `threads` option.
int read_threads(Options& options);

struct Command {
  std::string name;
  std::string summary;
  std::vector<Argument> arguments;
  /// Returns the exit status.
  std::function<int(const Arguments&, const Registry&)> run;
  std::string problem;  ///< the one that it searches, if it takes no PROBLEM
};

}  // namespace strider
