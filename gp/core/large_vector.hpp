#pragma once

#include <cstddef>
#include <vector>

namespace strider {

/// Blocks of 2 MB or more ask the kernel for huge pages. Pass the same size to both.
void* allocate_large(std::size_t bytes);
void free_large(void* block, std::size_t bytes);

template <class T>
struct LargeAllocator {
  using value_type = T;

  LargeAllocator() = default;
  template <class Other>
  explicit LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_large(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) { free_large(block, count * sizeof(T)); }
  bool operator==(const LargeAllocator&) const = default;
};

/// A vector for millions of items that are reached at random, where page faults and TLB misses
/// would otherwise take most of the time.
template <class T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

}  // namespace strider
