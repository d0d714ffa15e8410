#pragma once

#include "gp/core/source.hpp"
#include "sim/body.hpp"

namespace strider {

inline constexpr std::size_t largest_body_file = megabyte;

/// Whether a body must be able to run. One that is still being drawn need not.
enum class Drawing : std::uint8_t { finished, unfinished };

/// Reads a TOML file, or the inline table that print_inline_body() writes. Errors are InputErrors
/// with the place, the part and the cause.
Body parse_body(const Source& source, Drawing drawing = Drawing::finished);

/// The text of a body file, which leaves out every default.
std::string print_body(const Body& body);

/// The same as one TOML value, for a walker's file or a run's settings.
std::string print_inline_body(const Body& body);

}  // namespace strider
