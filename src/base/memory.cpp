#include "base/memory.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

#include "topoforge/error.hpp"

namespace topoforge {

double cgroup_memory_limit(const std::filesystem::path& root) {
  double least = std::numeric_limits<double>::infinity();
  // Each line is id:controllers:path. That of cgroup v2 names no controller.
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    if (!controllers.empty() && controllers != "memory") continue;
    const char* file = controllers.empty() ? "memory.max" : "memory.limit_in_bytes";
    // A container may see its own group at the top, and nothing at the path.
    std::filesystem::path folder = root / "sys/fs/cgroup";
    for (const auto& step : std::filesystem::path(fmt::format("./{}{}", controllers, path))) {
      folder /= step;
      // The file holds "max" if there is no limit.
      if (double limit = 0; std::ifstream(folder / file) >> limit) least = std::min(least, limit);
    }
  }
  return least;
}

double memory_limit() {
  double limit =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (rlimit address_space{}; getrlimit(RLIMIT_AS, &address_space) == 0) {
    limit = std::min(limit, static_cast<double>(address_space.rlim_cur));
  }
  return std::min(limit, cgroup_memory_limit());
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
