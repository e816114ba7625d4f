#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "common/messages.hpp"
#include "topoforge/io.hpp"
#include "topoforge/output.hpp"

namespace topoforge::app {

inline constexpr int exit_success = 0;
inline constexpr int exit_bad_data = 1;
inline constexpr int exit_bad_usage = 2;

/// What all tools share: the common options, threads, signals, and errors as exit statuses.
class Tool : public CommandLine {
 public:
  using CommandLine::CommandLine;

  /// Adds the options for reading graphs.
  void reads_graphs(ReadOptions& options);

  /// Parses the arguments, and returns the status of `body` or of the error that it throws.
  int run(int argc, const char* const* argv, const std::function<int()>& body);

  /// The path to read for a positional argument. Without one that is standard input, unless that
  /// is a terminal: then a UsageError is thrown after the help.
  [[nodiscard]] std::string input_path(const std::string& given) const;

  /// The seed of --seed, or else the fixed one that makes an analysis repeatable.
  [[nodiscard]] Seed analysis_seed() const { return seed_.value_or(1); }
  /// The seed of --seed, or else a fresh one, so that a shell loop gets different samples.
  [[nodiscard]] Seed generation_seed() const;

  /// Of -o.
  std::string output = "-";

 private:
  void add_common_options();

  std::size_t threads_ = 0;
  std::optional<Seed> seed_;
};

/// Reads a graph and tells the user what was dropped or skipped.
LoadedGraph load_graph(const std::string& path, const ReadOptions& options);

/// Reads a file of node, block rows, and tells the user of rows that are passed over.
std::vector<BlockId> load_blocks(const std::string& path, const Labels& labels);

/// What a picture calls an input. It leaves out the folders, since pictures get handed on.
std::string file_title(const std::string& path);

/// Null for an empty path.
std::unique_ptr<Output> optional_output(const std::string& path);

/// Throws a UsageError if an output would replace an input or another output, or if two would
/// share a standard stream. Empty paths are passed over.
void check_distinct(const std::vector<std::string>& inputs,
                    const std::vector<std::string>& outputs);

}  // namespace topoforge::app
