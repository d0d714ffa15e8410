#pragma once

#include <string_view>

namespace strider {

std::string_view version();

/// The version, compiler and processor, as one word.
std::string_view build_id();

}  // namespace strider
