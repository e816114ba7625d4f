#pragma once

#include "base/parallel.hpp"

namespace topoforge {

/// Runs two jobs at once. The calling thread takes the first and helps with no loop of the second,
/// so the first should be the longer.
template <class First, class Second>
void side_by_side(const First& first, const Second& second) {
  parallel_for(2, [&](std::size_t job) {
    if (job == 0) {
      first();
    } else {
      second();
    }
  });
}

}  // namespace topoforge
