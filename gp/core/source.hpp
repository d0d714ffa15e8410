#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace strider {

/// Text from a user, under the name that error messages call it by.
struct Source {
  std::string name;
  std::string text;

  /// "name:line:column" of a byte offset. Columns count characters, from 1.
  [[nodiscard]] std::string place(std::size_t offset) const;

  /// Throws an InputError that names the place and the cause.
  [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;

  /// The same, at the start of `part`, which must be a view into `text`.
  [[noreturn]] void fail(std::string_view part, std::string_view cause) const;

  void serialize(auto& archive) { archive(name, text); }
};

inline constexpr std::size_t megabyte = std::size_t{1} << 20;

/// The bytes of a file. One that is unreadable or larger than `max_bytes` is an InputError.
std::string read_bytes(const std::string& path, std::size_t max_bytes);

/// A UTF-8 text file, without its byte order mark. One compressed with gzip, bzip2, xz or zstd is
/// unpacked, and `max_bytes` limits the result too.
Source read_source(const std::string& path, std::size_t max_bytes);

}  // namespace strider
