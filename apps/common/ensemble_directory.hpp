#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topoforge/output.hpp"

namespace topoforge::app {

/// The samples that one run of a tool writes.
struct EnsembleRun {
  std::filesystem::path directory;
  /// All that decides the samples: the model, the options and the seed, spelt in any fixed way.
  std::string recipe;
  /// Of each file, such as `.txt.gz`.
  std::string suffix;
  std::size_t first = 0;
  std::size_t count = 1;
  /// Whether the run is one of several jobs that make up the ensemble.
  bool is_one_job = false;
  Permissions permissions;
};

/// Puts a run's samples into a directory in place of those that earlier runs left there.
class EnsembleWriter {
 public:
  /// Makes the directory. Throws a DataError if a sample would replace a file that is not ours.
  explicit EnsembleWriter(EnsembleRun run);

  [[nodiscard]] std::string sample_path(std::size_t index) const;

  /// Commits a sample's output. The first call removes the outdated samples, so a run that fails
  /// before it has a sample leaves the old ensemble whole. One thread may call it at a time.
  void commit(std::size_t index, Output& sample);

  /// Sorts the manifest, so that its bytes do not depend on the order in which jobs ran.
  void finish() const;

 private:
  EnsembleRun run_;
  std::string recipe_hash_;
  bool has_committed_ = false;
};

/// The paths of the samples that were written to the directory and are unchanged, in sorted order.
/// Throws a DataError if they belong to more than one ensemble.
std::vector<std::string> samples_in(const std::filesystem::path& directory);

}  // namespace topoforge::app
