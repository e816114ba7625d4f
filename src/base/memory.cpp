#include "base/memory.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "topoforge/error.hpp"

namespace topoforge {

double memory_limit() {
  double limit =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (rlimit address_space{}; getrlimit(RLIMIT_AS, &address_space) == 0) {
    limit = std::min(limit, static_cast<double>(address_space.rlim_cur));
  }
  // It holds "max" if the container has no limit.
  if (double container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container) {
    limit = std::min(limit, container);
  }
  return limit;
}

void require_memory(double bytes, std::string_view job) {
  // Small jobs, of which an ensemble may have millions, are not worth the system calls.
  constexpr double least_checked = 1 << 24;
  if (bytes < least_checked) return;
  const double limit = memory_limit();
  if (bytes <= limit) return;
  constexpr double gibibyte = 1 << 30;
  throw UsageError(fmt::format("{} needs at least {:.1f} GiB of memory, and there are {:.1f} GiB",
                               job, bytes / gibibyte, limit / gibibyte));
}

}  // namespace topoforge
