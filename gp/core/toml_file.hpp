#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>
#include <vector>

namespace strider {

/// What the readers of TOML share. Each failure is an InputError with its place.
class TomlFile {
 public:
  explicit TomlFile(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] toml::table parse(std::string_view text) const;

  /// "name:line:column"
  [[nodiscard]] std::string place(const toml::source_region& where) const;
  [[noreturn]] void fail(const toml::source_region& where, std::string_view cause) const;
  void allow_only(const toml::table& table, const std::vector<std::string>& keys) const;

 private:
  std::string name_;
};

}  // namespace strider
