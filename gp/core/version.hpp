#pragma once

#include <string_view>

namespace strider {

/// "strider", or the name of a program that is built on the library.
std::string_view program_name();

std::string_view version();

/// The version, compiler and processor, as one word.
std::string_view build_id();

}  // namespace strider
