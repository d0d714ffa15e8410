#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace strider {

/// The ending of a file that is still being written. Its name starts with that of the finished one.
inline constexpr std::string_view unfinished_suffix = ".part";

/// A path, and then each path that a symbolic link leads on to. The last need not exist.
std::vector<std::filesystem::path> link_chain(const std::filesystem::path& path);

/// Whether write_file() puts a new file in this one's place, which takes permission to write in
/// its folder. It writes into a device, a pipe, or a stream that this process has open.
bool is_replaced_when_written(const std::filesystem::path& path);

/// Replaces a file in one step: after a crash or on a full disk it is whole, old or new. It keeps
/// its mode, and a symbolic link stays a link to it. With `keep_old_as`, the old file moves there
/// once the new one is safely on disk. A failure is a std::system_error.
void write_file(const std::filesystem::path& path, std::string_view bytes,
                const std::filesystem::path& keep_old_as = {});

/// Call first in a program. No file can then take the place of a closed standard stream, and a
/// closed pipe or a limit on file size fails a write in place of killing the process.
void guard_standard_streams();

/// Writes to standard output. A reader that has gone away is no error; a full disk is.
void print_result(std::string_view text);

/// Writes to standard error, and never fails.
void print_notice(std::string_view text);

/// The same for news that may be lost: nothing is written if that would mean waiting, as on a
/// stopped terminal or a full pipe.
void print_if_ready(std::string_view text);

}  // namespace strider
