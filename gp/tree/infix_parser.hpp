#pragma once

#include "gp/core/source.hpp"
#include "gp/tree/vocabulary.hpp"

namespace strider {

/// Whether what begins at `offset` is written as formulas, and not as s-expressions.
bool is_infix(const Source& source, std::size_t offset, const PrimitiveSet& set);

/// Reads what to_infix() prints: a formula for each of the types in `roots`, from `offset` to the
/// end or to a row of equals signs, to which `offset` moves. Each may begin with "name =", and
/// those that the vocabulary names may come in any order. Errors are InputErrors with line and
/// column.
Forest parse_infix(const Source& source, std::size_t& offset, const Vocabulary& vocabulary,
                   std::span<const Type> roots);

}  // namespace strider
