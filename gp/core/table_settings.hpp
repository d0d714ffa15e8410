#pragma once

#include <cstdint>
#include <optional>

#include "gp/core/options.hpp"

namespace strider {

/// What a user says of a table. Whatever is not set must be plain from the file.
struct TableSettings {
  static constexpr std::uint32_t no_header = 0;

  std::optional<std::uint32_t> header;  ///< its line, from 1
  std::optional<char> decimal_mark;
  std::optional<std::size_t> footer;  ///< rows at the end that are no data
  bool guesses = false;               ///< takes the usual reading of what is ambiguous
  bool are_options = false;           ///< whether a message may advise --set
  bool is_ragged = false;             ///< whether a row may be longer than most

  static TableSettings read(Options& options);
  static std::optional<std::uint32_t> read_header(Options& options);
};

}  // namespace strider
