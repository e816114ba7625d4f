#include "common/distinct_files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>

#include "topoforge/input.hpp"
#include "topoforge/output.hpp"

namespace topoforge::app {
namespace {

namespace fs = std::filesystem;

/// Equal for all names of one file: its device and inode, or its full path if it is yet to be made.
struct FileIdentity {
  dev_t device = 0;
  ino_t inode = 0;
  std::string future_path;
  bool is_pipe = false;

  auto operator<=>(const FileIdentity&) const = default;
};

/// Nothing for terminals, sockets and devices such as /dev/null, which are safe to share.
std::optional<FileIdentity> identity_of(const std::string& path, int standard_stream) {
  struct stat status {};
  if ((path == "-" ? fstat(standard_stream, &status) : stat(path.c_str(), &status)) != 0) {
    std::error_code error;
    const fs::path target = fs::absolute(replaceable_file(path).value_or(path));
    const fs::path resolved = fs::weakly_canonical(target, error);
    return FileIdentity{.future_path = error ? target : resolved};
  }
  if (S_ISCHR(status.st_mode) || S_ISSOCK(status.st_mode)) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino, "", S_ISFIFO(status.st_mode)};
}

}  // namespace

void check_distinct(const std::vector<std::string>& inputs,
                    const std::vector<std::string>& outputs) {
  if (std::ranges::count(inputs, "-") > 1) throw UsageError("standard input can be read only once");
  if (std::ranges::count(outputs, "-") > 1) {
    throw UsageError("only one output can go to standard output");
  }
  std::map<FileIdentity, std::string> use_of;
  for (const std::string& path : inputs) {
    const auto identity = identity_of(path, STDIN_FILENO);
    if (!identity) continue;
    const auto [use, is_new] =
        use_of.emplace(*identity, path == "-" ? input_name(path) : "the input " + path);
    if (!is_new && identity->is_pipe) {
      throw UsageError(fmt::format("{} is the same pipe as {}, which can be read only once",
                                   input_name(path), use->second));
    }
  }
  for (const std::string& path : outputs) {
    const auto identity = identity_of(path, STDOUT_FILENO);
    if (!identity) continue;
    const auto [use, is_new] =
        use_of.emplace(*identity, path == "-" ? output_name(path) : "the output " + path);
    if (!is_new) {
      throw UsageError(fmt::format("{} is the same file as {}, which would be lost",
                                   output_name(path), use->second));
    }
  }
}

}  // namespace topoforge::app
