#pragma once

#include <sys/types.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "topoforge/error.hpp"

namespace topoforge {

enum class Compression { none, gzip, bzip2, xz };

/// The error for a system call on `file` that has just failed.
inline DataError system_failure(const std::string& file) {
  return {file, std::generic_category().message(errno)};
}

/// The reader of a pipe has gone, as `head` does when it has seen enough.
class BrokenPipe : public DataError {
 public:
  explicit BrokenPipe(const std::string& file) : DataError(file, "Broken pipe") {}
};

/// What messages call the output at `path`.
std::string output_name(const std::string& path);

/// The file that an output to `path` makes or replaces, after any symbolic links. There is none for
/// a device or pipe, nor for the name of an open descriptor, such as /dev/stdout.
std::optional<std::string> replaceable_file(const std::string& path);

/// The most access that a new file may give to its group and to others, so that what is made from
/// a confidential file is confidential too. The owner may always read and write.
class Permissions {
 public:
  /// Allows no more than the file does. "-" is standard input. Pipes and devices set no limit.
  void limit_to(const std::string& path);

  /// The widest mode for a file of `group`, or of any group if that is not known.
  [[nodiscard]] mode_t widest_mode(std::optional<gid_t> group) const;

 private:
  struct Limit {
    gid_t group;
    mode_t mode;

    bool operator==(const Limit&) const = default;
  };
  std::vector<Limit> limits_;
};

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  [[nodiscard]] int get() const { return number_; }

  /// Takes over `number`. False if closing the old one failed, as a late write error can make it.
  bool reset(int number = -1) {
    const int old = std::exchange(number_, number);
    return old < 0 || close(old) == 0;
  }

 private:
  int number_;
};

/// A file that is written whole or not at all: the bytes go to a hidden file beside it, which
/// commit() renames. Standard output ("-"), devices and pipes are written straight through.
/// Failures are DataErrors that name the file.
class Output {
 public:
  /// Unless it is given, the path's suffix picks the compression.
  explicit Output(const std::string& path, std::optional<Compression> compression = {},
                  const Permissions& permissions = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  [[nodiscard]] Compression compression() const { return compression_; }
  [[nodiscard]] bool is_terminal() const { return isatty(file_.get()) == 1; }
  /// Where the bytes are until commit(). Empty if the output is written straight through.
  [[nodiscard]] const std::string& hidden_path() const { return hidden_path_; }

  void write(std::string_view text);
  /// Writes bytes that have been through compress() with compression().
  void write_compressed(std::span<const char> bytes);
  void commit();

 private:
  void open_hidden_file(Permissions permissions);
  void create_hidden_file(mode_t mode);

  std::string name_;
  Compression compression_;
  Descriptor file_;
  std::string final_path_;
  std::string hidden_path_;
};

/// Deletes the hidden file of each Output and blocks any further one, for a process that is about
/// to die of a signal. It takes a lock, so it must not be called from a signal handler.
void abandon_outputs();

}  // namespace topoforge
