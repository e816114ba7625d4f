#include "topoforge/base/buffer.hpp"

#include <sys/mman.h>

namespace topoforge {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : cache_line};
}

}  // namespace

void* allocate_buffer(std::size_t bytes) {
  void* memory = ::operator new(bytes, alignment_for(bytes));
  if (bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);  // Only a hint: it may fail.
  return memory;
}

void free_buffer(void* memory, std::size_t bytes) noexcept {
  ::operator delete(memory, alignment_for(bytes));
}

}  // namespace topoforge
