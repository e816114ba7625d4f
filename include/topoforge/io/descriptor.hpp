#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "topoforge/base/error.hpp"

namespace topoforge {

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

}  // namespace topoforge
