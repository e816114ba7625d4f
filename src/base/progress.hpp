#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include "topoforge/types.hpp"

namespace topoforge {

/// Counts the finished items of a parallel loop and reports them to a Progress callback.
class ProgressCounter {
 public:
  ProgressCounter(const Progress& progress, std::size_t total)
      : progress_(progress), total_(total) {
    if (progress_) progress_(0, total_);
  }

  void advance() {
    if (progress_) progress_(++done_, total_);
  }

 private:
  const Progress& progress_;
  std::size_t total_;
  std::atomic<std::size_t> done_ = 0;
};

}  // namespace topoforge
