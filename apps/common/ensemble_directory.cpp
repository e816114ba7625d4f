// Keeps one ensemble in a directory that is written to again and again, also by many jobs at once.
//
// A hidden manifest lists each sample that we wrote, with a hash of its recipe and of its bytes.
// The recipe tells which samples belong together. The bytes tell our files from anyone else's, and
// only ours are ever removed or replaced. A sample is listed before it gets its name, so a run may
// be killed at any point without leaving one that the next run would not know. Jobs take turns
// through a lock on the manifest, which they hold while they change the directory but not while
// they draw.

#include "common/ensemble_directory.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

#include "base/random.hpp"
#include "base/text.hpp"
#include "common/messages.hpp"

namespace topoforge::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view manifest_name = ".topoforge-ensemble";
constexpr std::string_view sample_prefix = "sample-";

/// A line of the manifest.
struct Entry {
  std::string name;
  std::string content_hash;
  std::string recipe_hash;

  auto operator<=>(const Entry&) const = default;
  [[nodiscard]] std::string line() const {
    return fmt::format("{} {} {}\n", name, content_hash, recipe_hash);
  }
};

using Entries = std::set<Entry>;

std::string sample_name(std::size_t index, std::string_view suffix) {
  return fmt::format("{}{:06}{}", sample_prefix, index, suffix);
}

std::optional<std::size_t> index_in(std::string_view name) {
  if (!name.starts_with(sample_prefix) || name.find('/') != std::string_view::npos) return {};
  return parse_unsigned(name.substr(0, name.find('.')).substr(sample_prefix.size()));
}

bool is_drawn_by(const EnsembleRun& run, std::string_view name) {
  const auto index = index_in(name);
  return index && *index >= run.first && *index - run.first < run.count;
}

/// Empty for anything but a regular file that can be read.
std::string hash_of_file(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(fs::symlink_status(path, error))) return "";
  std::ifstream file(path, std::ios::binary);
  std::string chunk(std::size_t{1} << 16, '\0');
  std::uint64_t hash = 0;
  while (file.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
    const std::string_view bytes(chunk.data(), static_cast<std::size_t>(file.gcount()));
    hash = derive_seed(hash, std::hash<std::string_view>()(bytes));
  }
  return file.eof() ? fmt::format("{:016x}", hash) : "";
}

bool is_unchanged(const fs::path& directory, const Entry& entry) {
  return hash_of_file(directory / entry.name) == entry.content_hash;
}

Entries read_manifest(const fs::path& directory) {
  const fs::path path = directory / manifest_name;
  std::ifstream file(path);
  if (!file && errno != ENOENT && errno != ENOTDIR) throw system_failure(path);
  Entries entries;
  for (std::string line; std::getline(file, line);) {
    Entry entry;
    std::istringstream(line) >> entry.name >> entry.content_hash >> entry.recipe_hash;
    if (index_in(entry.name) && !entry.recipe_hash.empty()) entries.insert(entry);
  }
  return entries;
}

/// Holds the directory's lock for as long as it lives.
class LockedManifest {
 public:
  explicit LockedManifest(const EnsembleRun& run)
      : path_(run.directory / manifest_name), permissions_(run.permissions) {
    // While we wait, the lock's holder may rename a new manifest over the one that we opened.
    while (!holds_current_file()) {
      constexpr int flags = O_WRONLY | O_APPEND | O_NOFOLLOW | O_CLOEXEC;
      file_.reset(open(path_.c_str(), flags));
      if (file_.get() < 0 && errno == ENOENT) {
        // An output that is never committed shows which mode the samples get here.
        const Output like_a_sample(path_, Compression::none, permissions_);
        const auto mode =
            static_cast<mode_t>(fs::status(like_a_sample.hidden_path()).permissions());
        file_.reset(open(path_.c_str(), flags | O_CREAT, mode));
      }
      if (file_.get() < 0 || flock(file_.get(), LOCK_EX) != 0) throw system_failure(path_);
    }
  }

  void append(const Entry& entry) {
    // The first line end closes any line that a full disk has cut short.
    const std::string text = "\n" + entry.line();
    if (write(file_.get(), text.data(), text.size()) != std::ssize(text)) {
      throw DataError(path_, "cannot be written; is the disk full?");
    }
  }

  /// Gives up the lock, which stays with the old file.
  void replace(const Entries& entries) && {
    std::string text;
    for (const Entry& entry : entries) text += entry.line();
    Output output(path_, Compression::none, permissions_);
    output.write(text);
    output.commit();
  }

 private:
  [[nodiscard]] bool holds_current_file() const {
    struct stat held {};
    struct stat named {};
    return fstat(file_.get(), &held) == 0 && stat(path_.c_str(), &named) == 0 &&
           held.st_ino == named.st_ino;
  }

  std::string path_;
  const Permissions& permissions_;
  Descriptor file_;
};

/// Throws a DataError unless the file is a sample of ours that is as we left it.
void require_ours(const fs::path& path, const Entries& entries) {
  const Entry wanted{path.filename(), hash_of_file(path), ""};
  const auto entry = entries.lower_bound(wanted);
  if (entry != entries.end() && entry->name == wanted.name &&
      entry->content_hash == wanted.content_hash) {
    return;
  }
  throw DataError(path,
                  "is in the way, and is not known as a sample that --out-dir wrote, or has been "
                  "changed since; move it, or choose another directory");
}

void require_room(const EnsembleRun& run, const Entries& entries) {
  for (const fs::path& path : fs::directory_iterator(run.directory)) {
    const std::string name = path.filename();
    if (is_drawn_by(run, name) && name == sample_name(index_in(name).value_or(0), run.suffix)) {
      require_ours(path, entries);
    }
  }
}

/// The samples that a run makes out of date. To draw any sample of an ensemble again is to redo
/// that ensemble, so all of it goes, except that a job leaves the work of its fellow jobs. Other
/// ensembles stay only beside a job, which may be meant to add to them.
Entries outdated_by(const EnsembleRun& run, const std::string& recipe_hash,
                    const Entries& entries) {
  std::set<std::string> redone;
  for (const Entry& entry : entries) {
    if (is_drawn_by(run, entry.name)) redone.insert(entry.recipe_hash);
  }
  Entries outdated;
  std::ranges::copy_if(entries, std::inserter(outdated, outdated.end()), [&](const Entry& entry) {
    const bool is_redone = redone.contains(entry.recipe_hash);
    if (entry.recipe_hash != recipe_hash) return is_redone || !run.is_one_job;
    return run.is_one_job ? is_drawn_by(run, entry.name) : is_redone;
  });
  return outdated;
}

void remove_outdated(const EnsembleRun& run, const std::string& recipe_hash) {
  LockedManifest manifest(run);
  Entries entries = read_manifest(run.directory);
  const Entries outdated = outdated_by(run, recipe_hash, entries);
  if (outdated.empty()) return;
  std::vector<fs::path> paths;
  for (const Entry& entry : outdated) {
    entries.erase(entry);
    if (!is_unchanged(run.directory, entry)) continue;
    const fs::path& path = paths.emplace_back(run.directory / entry.name);
    if (access(path.c_str(), W_OK) != 0) throw system_failure(path);
  }
  // The last goes first, since Make takes it for the whole ensemble.
  std::ranges::reverse(paths);
  for (const fs::path& path : paths) {
    if (unlink(path.c_str()) != 0 && errno != ENOENT) throw system_failure(path);
  }
  std::move(manifest).replace(entries);
  if (paths.empty()) return;
  say(fmt::format("{}: removed {} of an earlier run", run.directory.string(),
                  counted(paths.size(), "sample")));
}

}  // namespace

EnsembleWriter::EnsembleWriter(EnsembleRun run)
    : run_(std::move(run)),
      recipe_hash_(fmt::format(
          "{:016x}", std::hash<std::string>()(TOPOFORGE_VERSION + run_.suffix + run_.recipe))) {
  std::error_code error;
  fs::create_directories(run_.directory, error);
  if (error) throw DataError(run_.directory, error.message());
  // Locking would make a manifest, and a directory that is refused must stay as it is.
  std::optional<LockedManifest> lock;
  if (fs::exists(run_.directory / manifest_name)) lock.emplace(run_);
  require_room(run_, read_manifest(run_.directory));
}

std::string EnsembleWriter::sample_path(std::size_t index) const {
  return run_.directory / sample_name(index, run_.suffix);
}

void EnsembleWriter::commit(std::size_t index, Output& sample) {
  if (!std::exchange(has_committed_, true)) remove_outdated(run_, recipe_hash_);
  const fs::path path = sample_path(index);
  const Entry entry{path.filename(), hash_of_file(sample.hidden_path()), recipe_hash_};
  if (entry.content_hash.empty()) throw DataError(path, "cannot be read back");
  LockedManifest manifest(run_);
  if (fs::exists(fs::symlink_status(path))) require_ours(path, read_manifest(run_.directory));
  manifest.append(entry);
  sample.commit();
}

void EnsembleWriter::finish() const {
  LockedManifest manifest(run_);
  std::move(manifest).replace(read_manifest(run_.directory));
}

std::vector<std::string> samples_in(const fs::path& directory) {
  std::vector<std::string> paths;
  std::optional<Entry> first;
  for (const Entry& entry : read_manifest(directory)) {
    if (!is_unchanged(directory, entry)) continue;
    if (!first) first = entry;
    if (entry.recipe_hash != first->recipe_hash) {
      throw DataError(directory,
                      fmt::format("is not one ensemble: {} and {} differ in their model, seed, "
                                  "options or format",
                                  first->name, entry.name));
    }
    paths.push_back(directory / entry.name);
  }
  return paths;
}

}  // namespace topoforge::app
