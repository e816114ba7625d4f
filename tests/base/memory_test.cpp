#include "base/memory.hpp"

#include <cmath>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace topoforge::test {

TEST_CASE("the memory limit is the least of a control group and its ancestors") {
  const Shell shell;
  const auto write = [&](const std::filesystem::path& name, const std::string& content) {
    std::filesystem::create_directories(shell.path(name.parent_path()));
    shell.write(name, content);
  };
  const auto limit_in = [&](const std::string& groups) {
    write("proc/self/cgroup", groups);
    return cgroup_memory_limit(shell.path(""));
  };
  CHECK(std::isinf(cgroup_memory_limit(shell.path(""))));

  write("sys/fs/cgroup/slurm/memory.max", "9000\n");
  write("sys/fs/cgroup/slurm/job:1/memory.max", "4000\n");
  write("sys/fs/cgroup/slurm/job:1/step/memory.max", "max\n");
  write("sys/fs/cgroup/slurm/job:2/memory.max", "1000\n");
  CHECK(limit_in("0::/slurm/job:1/step\n") == 4000);
  CHECK(limit_in("0::/slurm/job:2\n") == 1000);
  CHECK(std::isinf(limit_in("0::/\n")));

  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "3000\n");
  CHECK(limit_in("5:cpu,cpuacct:/slurm/job:2\n4:memory:/job/step\n0::/\n") == 3000);

  write("sys/fs/cgroup/memory.max", "7000\n");
  CHECK(limit_in("0::/\n") == 7000);
  CHECK(limit_in("0::/a/path/on/the/host\n") == 7000);
}

}  // namespace topoforge::test
