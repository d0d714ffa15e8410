#pragma once

#include <string>
#include <vector>

namespace strider {

/// A floating table that needs no package. The first row names the columns, and all text stays
/// text.
std::string latex_table(const std::vector<std::vector<std::string>>& rows,
                        const std::string& caption);

}  // namespace strider
