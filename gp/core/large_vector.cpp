#include "gp/core/large_vector.hpp"

#include <sys/mman.h>

#include <new>

namespace strider {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

void* allocate_large(std::size_t bytes) {
  if (bytes < huge_page) return ::operator new(bytes);
  const std::size_t whole_pages = (bytes + huge_page - 1) / huge_page * huge_page;
  void* block = ::operator new(whole_pages, std::align_val_t{huge_page});
#ifdef MADV_HUGEPAGE
  ::madvise(block, whole_pages, MADV_HUGEPAGE);  // only advice, so a refusal does no harm
#endif
  return block;
}

void free_large(void* block, std::size_t bytes) {
  if (bytes < huge_page) return ::operator delete(block);
  ::operator delete(block, std::align_val_t{huge_page});
}

}  // namespace strider
