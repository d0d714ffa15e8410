#pragma once

// Sequences and folds as text.

#include <string>

#include "gp/core/source.hpp"
#include "gp/problems/protein/fold.hpp"

namespace strider {

inline constexpr std::int64_t longest_chain = 1000;

/// 1 for each H and 0 for each P. Lines that start with > or # are passed over.
std::vector<std::uint8_t> read_sequence(const Source& source);

/// A letter for each bond: R, U, L or D.
std::string print_fold(std::span<const std::uint8_t> bonds);

/// Reads such letters, or a turn (F, L or R) at each inner residue, or x and y of each residue.
/// Refuses a fold that breaks the chain or meets itself.
std::vector<std::uint8_t> read_fold(const Source& source, std::size_t residues);

}  // namespace strider
