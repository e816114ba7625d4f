#include "topoforge/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <cstdio>
#include <filesystem>
#include <mutex>
#include <optional>
#include <set>

#include "io/stream/compression.hpp"

namespace topoforge {
namespace {

namespace fs = std::filesystem;

struct HiddenFiles {
  std::mutex mutex;
  std::set<std::string> paths;
  std::size_t serial = 0;
};

HiddenFiles& hidden_files() {
  // Never destroyed, because a signal may come while the process exits.
  static auto* const files = new HiddenFiles;
  return *files;
}

/// The name that a rename must replace so that symbolic links survive. There is none for a device
/// or pipe, nor for a name of an open descriptor (/dev/stdout), even if a regular file is behind
/// it.
std::optional<fs::path> replaceable_file(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int links = 0; links < most_links; ++links) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(path).parent_path(), error);
    if (folder.string().starts_with("/proc/")) break;
    const fs::file_status status = fs::symlink_status(path, error);
    if (!fs::exists(status) || fs::is_regular_file(status)) return path;
    if (!fs::is_symlink(status)) break;
    path = folder / fs::read_symlink(path, error);
  }
  return std::nullopt;
}

}  // namespace

Output::Output(const std::string& path, std::optional<Compression> compression)
    : name_(path == "-" ? "standard output" : path),
      compression_(compression.value_or(compression_of_path(path))) {
  if (path == "-") {
    file_.reset(dup(STDOUT_FILENO));
  } else if (const auto replaceable = replaceable_file(path)) {
    final_path_ = *replaceable;
    open_hidden_file();
  } else {
    file_.reset(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  }
  if (file_.get() < 0) throw system_failure(name_);
}

void Output::open_hidden_file() {
  struct stat old {};
  const bool replaces = stat(final_path_.c_str(), &old) == 0;
  if (replaces && access(final_path_.c_str(), W_OK) != 0) throw system_failure(name_);
  const mode_t mode = replaces ? old.st_mode & 0777 : 0666;

  auto& [mutex, paths, serial] = hidden_files();
  const std::scoped_lock lock(mutex);
  while (file_.get() < 0) {
    hidden_path_ = fs::path(final_path_)
                       .replace_filename(fmt::format(".topoforge-{}-{}.part", getpid(), serial++));
    file_.reset(open(hidden_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (file_.get() < 0 && errno != EEXIST) throw system_failure(name_);
  }
  if (replaces) fchmod(file_.get(), mode);  // Gives back the bits that the umask took.
  paths.insert(hidden_path_);
}

Output::~Output() {
  if (hidden_path_.empty()) return;
  const std::scoped_lock lock(hidden_files().mutex);
  unlink(hidden_path_.c_str());
  hidden_files().paths.erase(hidden_path_);
}

void Output::write(std::string_view text) {
  if (compression_ == Compression::none) return write_compressed(text);
  Buffer<char> bytes(text.begin(), text.end());
  compress(bytes, compression_);
  write_compressed(bytes);
}

void Output::write_compressed(std::span<const char> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw system_failure(name_);
    if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

void Output::commit() {
  if (!file_.reset()) throw system_failure(name_);
  if (hidden_path_.empty()) return;
  const std::scoped_lock lock(hidden_files().mutex);
  if (std::rename(hidden_path_.c_str(), final_path_.c_str()) != 0) throw system_failure(name_);
  hidden_files().paths.erase(std::exchange(hidden_path_, {}));
}

void abandon_outputs() {
  hidden_files().mutex.lock();
  for (const std::string& path : hidden_files().paths) unlink(path.c_str());
}

}  // namespace topoforge
