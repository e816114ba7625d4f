#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

namespace topoforge {

/// The bytes that a job takes at its peak, as measured. They err on the low side, so that no job is
/// refused that would have fitted.
struct MemoryUse {
  double per_node;
  double per_edge;

  [[nodiscard]] constexpr double bytes(std::size_t nodes, std::size_t edges) const {
    return per_node * static_cast<double>(nodes) + per_edge * static_cast<double>(edges);
  }
};

/// The least memory limit of the process's control group and its ancestors, as containers and Slurm
/// set them, or infinity. `root` is the folder that holds `proc` and `sys`.
double cgroup_memory_limit(const std::filesystem::path& root = "/");

/// The least of the machine's memory, the process's limit on its address space, and
/// cgroup_memory_limit().
double memory_limit();

/// Throws a UsageError that names the job if it needs more than memory_limit(). Call it before the
/// job allocates: the kernel grants memory that it does not have, and kills the process later.
void require_memory(double bytes, std::string_view job);

}  // namespace topoforge
