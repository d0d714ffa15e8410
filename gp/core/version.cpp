#include "gp/core/version.hpp"

#include <cerrno>

namespace strider {

std::string_view program_name() { return program_invocation_short_name; }
std::string_view version() { return STRIDER_VERSION; }
std::string_view build_id() { return STRIDER_VERSION "/" STRIDER_TOOLCHAIN; }

}  // namespace strider
