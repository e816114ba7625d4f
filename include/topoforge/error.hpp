#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace topoforge {

/// Bad data or failed I/O. The tools exit with status 1.
class DataError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  DataError(const std::string& file, const std::string& cause)
      : std::runtime_error(file + ": " + cause) {}
  DataError(const std::string& file, std::size_t line, const std::string& cause)
      : DataError(file, "line " + std::to_string(line) + ": " + cause) {}
};

/// Runs an action that knows nothing of files, and adds `file` to a DataError that it throws.
template <class Action>
auto naming_file(const std::string& file, const Action& action) {
  try {
    return action();
  } catch (const DataError& error) {
    throw DataError(file, error.what());
  }
}

/// A request that cannot be met as it was made. The tools exit with status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace topoforge
