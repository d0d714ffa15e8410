#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace strider {

/// The allowed values of an option, both ends included.
template <class Number>
struct Range {
  Number low;
  Number high;
};

/// One row of the option table.
struct Option {
  /// An option that is not set holds std::monostate.
  using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

  std::string key;
  Value value;
  Value fallback;
  std::string allowed;
  std::string help;
};

/// The text that reads back as exactly this value; empty when it is not set.
std::string to_text(const Option::Value& value);

/// The option table. Reading an option declares it, so its default, range and help stand once,
/// where it is used; `list`, config files and a run's record all come from the rows so declared.
/// A value out of range is an InputError that names its origin and the nearest valid one.
class Options {
 public:
  /// Sets a value for the user; the last one wins. `origin` is its place, for error messages.
  void give(std::string_view key, std::string text, std::string origin = "--set");

  /// The same, from "key=value".
  void give(std::string_view assignment);

  /// Replaces a default, as a problem or a preset does. The engine that runs need not read it.
  void suggest(std::string_view key, std::string text);
  /// From now on a suggestion for "tabu.stall" is one for "stall", if the scope is "tabu".
  void enter(std::string_view scope);
  using Suggestions = std::map<std::string, std::string, std::less<>>;
  [[nodiscard]] const Suggestions& suggested() const { return suggested_; }

  void forget(std::string_view key);
  [[nodiscard]] bool is_given(std::string_view key) const;

  template <std::integral Integer = int>
  Integer integer(std::string_view key, std::type_identity_t<Integer> fallback,
                  Range<std::int64_t> range, std::string_view help) {
    return static_cast<Integer>(*optional_integer(key, range, help, fallback));
  }
  double real(std::string_view key, double fallback, Range<double> range, std::string_view help);
  bool flag(std::string_view key, bool fallback, std::string_view help);
  std::string text(std::string_view key, std::string_view fallback, std::string_view help);

  /// A text of items between commas. Each time that it is given in one place adds to it.
  std::string list(std::string_view key, std::string_view help);

  /// One of `names`.
  std::string word(std::string_view key, std::string_view fallback,
                   const std::vector<std::string>& names, std::string_view help);

  /// An enumerator; `names` are in the enumeration's order.
  template <class Enum>
  Enum choice(std::string_view key, Enum fallback, const std::vector<std::string>& names,
              std::string_view help) {
    const std::string chosen = word(key, names[static_cast<std::size_t>(fallback)], names, help);
    std::size_t index = 0;
    while (names[index] != chosen) ++index;
    return static_cast<Enum>(index);
  }

  std::optional<std::int64_t> optional_integer(std::string_view key, Range<std::int64_t> range,
                                               std::string_view help,
                                               std::optional<std::int64_t> fallback = {});
  std::optional<double> optional_real(std::string_view key, Range<double> range,
                                      std::string_view help, std::optional<double> fallback = {});

  /// Seconds, from a text such as `8h`.
  std::optional<double> optional_duration(std::string_view key, Range<double> range,
                                          std::string_view help,
                                          std::optional<double> fallback = {});

  /// Throws an InputError about an option's value, naming where it was given.
  [[noreturn]] void refuse(std::string_view key, std::string_view cause) const;

  /// Call when everything has been read: a given key that nothing declared is an InputError.
  void refuse_unknown() const;

  [[nodiscard]] const std::vector<Option>& declared() const { return declared_; }

 private:
  struct Given {
    std::string text;
    std::string origin;
    std::string earlier;  ///< what the same origin gave before, each with a comma after it
  };

  template <class Value, class Parse>
  std::optional<Value> declare(std::string_view key, std::optional<Value> fallback,
                               std::string allowed, std::string_view help, Parse parse);
  template <class Number>
  Number within(std::string_view key, std::string_view text, std::optional<Number> number,
                Range<Number> range, std::string_view kind) const;

  std::map<std::string, Given, std::less<>> given_;
  Suggestions suggested_;
  std::string prefix_;  ///< of the keys in the scope
  std::vector<Option> declared_;
};

/// Keys ignore case, and take a space or a hyphen for an underscore.
std::string normal_key(std::string_view key);

}  // namespace strider
