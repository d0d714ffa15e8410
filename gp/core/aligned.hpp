#pragma once

#include <boost/align/aligned_allocator.hpp>

#include <vector>

namespace strider {

/// Starts at a cache line, so that no load of a whole vector straddles two.
template <class T>
using AlignedVector = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

}  // namespace strider
