#pragma once

#include <span>

#include "gp/core/source.hpp"
#include "gp/tree/tree.hpp"

namespace strider {

/// The offset of the first byte from `offset` on that is neither white space nor in a comment.
std::size_t skip_blanks(const Source& source, std::size_t offset);

/// Reads one s-expression for each of the types in `roots`, starting at `offset`, and moves
/// `offset` past them and the blanks that follow. Errors are InputErrors with line and column.
Forest parse_forest(const Source& source, std::size_t& offset, const PrimitiveSet& set,
                    std::span<const Type> roots);

/// The same for a text that holds nothing else.
Forest parse_forest(const Source& source, const PrimitiveSet& set, std::span<const Type> roots);

}  // namespace strider
