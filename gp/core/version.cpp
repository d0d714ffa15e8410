#include "gp/core/version.hpp"

namespace strider {

std::string_view version() { return STRIDER_VERSION; }
std::string_view build_id() { return STRIDER_VERSION "/" STRIDER_TOOLCHAIN; }

}  // namespace strider
