#pragma once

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

#include "topoforge/error.hpp"

namespace topoforge {

enum class Compression { none, gzip, bzip2, xz };

/// The error for a system call on `file` that has just failed.
inline DataError system_failure(const std::string& file) {
  return {file, std::generic_category().message(errno)};
}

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
  explicit Output(const std::string& path, std::optional<Compression> compression = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  [[nodiscard]] Compression compression() const { return compression_; }
  [[nodiscard]] bool is_terminal() const { return isatty(file_.get()) == 1; }

  void write(std::string_view text);
  /// Writes bytes that have been through compress() with compression().
  void write_compressed(std::span<const char> bytes);
  void commit();

 private:
  void open_hidden_file();

  std::string name_;
  Compression compression_;
  Descriptor file_;
  std::string final_path_;
  /// Empty if the output is written straight through, or has been committed.
  std::string hidden_path_;
};

/// Deletes the hidden file of each Output and blocks any further one, for a process that is about
/// to die of a signal. It takes a lock, so it must not be called from a signal handler.
void abandon_outputs();

}  // namespace topoforge
