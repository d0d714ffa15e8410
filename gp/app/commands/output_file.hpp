#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace strider {

/// The rule for every file that a user names for output: it never replaces one of the command's
/// `inputs`, or a file that any run owns. Call this before the slow part. A breach of the rule, or
/// a file that could not be written, is an InputError that names `flag`.
void require_output(const std::string& flag, const std::filesystem::path& file,
                    const std::vector<std::string>& inputs);

}  // namespace strider
