#include "topoforge/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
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

}  // namespace

std::string output_name(const std::string& path) {
  return path == "-" ? "standard output" : path;
}

std::optional<std::string> replaceable_file(const std::string& path) {
  constexpr int most_links = 40;
  std::error_code error;
  fs::path file = path;
  for (int links = 0; links < most_links; ++links) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path(), error);
    if (folder.string().starts_with("/proc/")) break;
    const fs::file_status status = fs::symlink_status(file, error);
    if (!fs::exists(status) || fs::is_regular_file(status)) return file;
    if (!fs::is_symlink(status)) break;
    file = folder / fs::read_symlink(file, error);
  }
  return std::nullopt;
}

void Permissions::limit_to(const std::string& path) {
  struct stat status {};
  const int failed = path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
  if (failed != 0 || !S_ISREG(status.st_mode)) return;
  const Limit limit{status.st_gid, status.st_mode};
  if (std::ranges::count(limits_, limit) == 0) limits_.push_back(limit);
}

mode_t Permissions::widest_mode(std::optional<gid_t> group) const {
  mode_t widest = S_IRWXU | S_IRWXG | S_IRWXO;
  for (const Limit& limit : limits_) {
    // Under another group, anyone may change class, and so gets only what both classes had.
    const mode_t of_both = limit.mode & (limit.mode >> 3) & S_IRWXO;
    widest &= S_IRWXU | (limit.group == group ? limit.mode : of_both << 3 | of_both);
  }
  return widest;
}

Output::Output(const std::string& path, std::optional<Compression> compression,
               const Permissions& permissions)
    : name_(output_name(path)), compression_(compression.value_or(compression_of_path(path))) {
  if (path == "-") {
    file_.reset(dup(STDOUT_FILENO));
  } else if (const auto replaceable = replaceable_file(path)) {
    final_path_ = *replaceable;
    open_hidden_file(permissions);
  } else {
    file_.reset(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  }
  if (file_.get() < 0) throw system_failure(name_);
}

void Output::open_hidden_file(Permissions permissions) {
  if (access(final_path_.c_str(), W_OK) != 0 && errno != ENOENT) throw system_failure(name_);
  struct stat old {};
  const bool replaces = stat(final_path_.c_str(), &old) == 0;
  if (replaces) permissions.limit_to(fs::absolute(final_path_));
  const mode_t wanted = replaces ? old.st_mode : 0666;

  // The file's group is known only once it exists, so it starts with a mode that is safe for any.
  const std::scoped_lock lock(hidden_files().mutex);
  const mode_t safe_mode = wanted & permissions.widest_mode(std::nullopt);
  create_hidden_file(safe_mode);
  struct stat made {};
  const mode_t mode =
      fstat(file_.get(), &made) == 0 ? wanted & permissions.widest_mode(made.st_gid) : safe_mode;
  if (replaces) {
    fchmod(file_.get(), mode);  // The old file's mode holds whatever the umask is.
  } else if (mode != safe_mode) {
    unlink(hidden_path_.c_str());  // Made anew, because fchmod() would pass over the umask.
    create_hidden_file(mode);
  }
  hidden_files().paths.insert(hidden_path_);
}

void Output::create_hidden_file(mode_t mode) {
  file_.reset();
  while (file_.get() < 0) {
    const std::string name =
        fmt::format(".topoforge-{}-{}.part", getpid(), hidden_files().serial++);
    hidden_path_ = fs::path(final_path_).replace_filename(name);
    file_.reset(open(hidden_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (file_.get() < 0 && errno != EEXIST) throw system_failure(name_);
  }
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
    if (count < 0 && errno == EPIPE) throw BrokenPipe(name_);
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
