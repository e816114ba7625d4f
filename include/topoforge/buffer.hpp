#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace topoforge {

/// Memory aligned to a cache line unless it is tiny, and on huge pages if it is large: graph
/// kernels jump around their arrays, and with small pages much of their time goes to page faults
/// and TLB misses.
void* allocate_buffer(std::size_t bytes);
void free_buffer(void* memory, std::size_t bytes) noexcept;

template <class Value>
struct BufferAllocator {
  using value_type = Value;

  BufferAllocator() = default;
  template <class Other>
  explicit BufferAllocator(const BufferAllocator<Other>& /*other*/) {}

  Value* allocate(std::size_t count) {
    return static_cast<Value*>(allocate_buffer(count * sizeof(Value)));
  }
  void deallocate(Value* memory, std::size_t count) noexcept {
    free_buffer(memory, count * sizeof(Value));
  }
  void construct(Value* place) { ::new (static_cast<void*>(place)) Value; }

  bool operator==(const BufferAllocator&) const = default;
};

/// A vector for large arrays. Unlike std::vector it leaves new elements uninitialised unless a
/// value is given, so that the threads that fill it are the first to touch it.
template <class Value>
using Buffer = std::vector<Value, BufferAllocator<Value>>;

/// Starts loading a cache line that will be needed soon.
inline void prefetch_line(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");  // Without this, GCC deletes a loop or function that only prefetches.
}

}  // namespace topoforge
