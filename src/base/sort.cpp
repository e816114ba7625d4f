#include "base/sort.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>

namespace topoforge {

void sort_keys(std::span<std::uint64_t> keys) {
  // VQSort asks the system for a random seed on each call, which costs more than a short sort.
  if (keys.size() < 64) return std::sort(keys.begin(), keys.end());
  thread_local const hwy::Sorter sorter;
  sorter(keys.data(), keys.size(), hwy::SortAscending());
}

}  // namespace topoforge
