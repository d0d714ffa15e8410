#pragma once

#include <filesystem>
#include <string_view>

namespace strider {

/// The ending of a file that is still being written.
inline constexpr std::string_view unfinished_suffix = ".part";

/// Replaces a file in one step: after a crash or on a full disk it is whole, old or new.
/// With `keep_old_as`, the old file moves there once the new one is safely on disk.
void write_file(const std::filesystem::path& path, std::string_view bytes,
                const std::filesystem::path& keep_old_as = {});

/// Writes to standard output. A reader that has gone away is no error; a full disk is.
void print_result(std::string_view text);

/// Writes to standard error, and never fails.
void print_notice(std::string_view text);

/// The same for news that may be lost: nothing is written if that would mean waiting, as on a
/// stopped terminal or a full pipe.
void print_if_ready(std::string_view text);

}  // namespace strider
