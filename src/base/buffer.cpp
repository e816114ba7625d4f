#include "topoforge/buffer.hpp"

#include <sys/mman.h>

namespace topoforge {
namespace {

constexpr std::size_t cache_line = 64;
/// Aligning takes the allocator several times as long, which shows in batches of tiny graphs.
constexpr std::size_t least_aligned = 1024;
constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : cache_line};
}

}  // namespace

void* allocate_buffer(std::size_t bytes) {
  if (bytes < least_aligned) return ::operator new(bytes);
  void* memory = ::operator new(bytes, alignment_for(bytes));
  if (bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);  // Only a hint: it may fail.
  return memory;
}

void free_buffer(void* memory, std::size_t bytes) noexcept {
  if (bytes < least_aligned) return ::operator delete(memory);
  ::operator delete(memory, alignment_for(bytes));
}

}  // namespace topoforge
