#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace strider {

/// Finds out before the slow part, not after it, that the file which `flag` names could not be
/// written, or is one of the command's own `inputs`. Either is an InputError.
void require_output(const std::string& flag, const std::filesystem::path& file,
                    const std::vector<std::string>& inputs = {});

}  // namespace strider
