#include "topoforge/buffer.hpp"

#include <sys/mman.h>

namespace topoforge {
namespace {

constexpr std::size_t cache_line = 64;
/// Smaller buffers are not aligned: that takes the allocator several times as long, which shows in
/// batches of tiny graphs.
constexpr std::size_t min_aligned_bytes = 1024;
constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : cache_line};
}

}  // namespace

void* allocate_buffer(std::size_t bytes) {
  if (bytes < min_aligned_bytes) return ::operator new(bytes);
  void* memory = ::operator new(bytes, alignment_for(bytes));
  if (bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);  // Only a hint: it may fail.
  return memory;
}

void free_buffer(void* memory, std::size_t bytes) noexcept {
  if (bytes < min_aligned_bytes) return ::operator delete(memory);
  ::operator delete(memory, alignment_for(bytes));
}

}  // namespace topoforge
