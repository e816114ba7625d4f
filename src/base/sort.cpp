#include "topoforge/base/sort.hpp"

#include <hwy/contrib/sort/vqsort.h>

namespace topoforge {

void sort_keys(std::span<std::uint64_t> keys) {
  if (keys.size() < 2) return;
  thread_local const hwy::Sorter sorter;
  sorter(keys.data(), keys.size(), hwy::SortAscending());
}

}  // namespace topoforge
