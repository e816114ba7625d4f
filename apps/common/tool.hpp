#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "common/messages.hpp"
#include "io/table/node_table.hpp"
#include "topoforge/io.hpp"
#include "topoforge/output.hpp"

namespace topoforge::app {

inline constexpr int exit_success = 0;
inline constexpr int exit_bad_data = 1;
inline constexpr int exit_bad_usage = 2;

/// Which attributes a tool works with. It spends no time on reading the others.
enum class AttributeUse { none, understood, all };

/// What all tools share: the common options, threads, signals, the care of files, and errors as
/// exit statuses.
class Tool : public CommandLine {
 public:
  using CommandLine::CommandLine;

  /// Adds the options for reading graphs.
  void reads_graphs(ReadOptions& options, AttributeUse use = AttributeUse::none);

  /// Adds an option that names a file to read, or one to write in a format that has one of
  /// `suffixes`. check_files() covers both.
  void input_file(const std::string& name, const std::string& value_name, const std::string& help,
                  std::string& target);
  void output_file(const std::string& name, const std::vector<std::string>& suffixes,
                   const std::string& help, std::string& target);

  /// Parses the arguments, and returns the status of `body` or of the error that it throws.
  int run(int argc, const char* const* argv, const std::function<int()>& body);

  /// The path to read for a positional argument. Without one that is standard input, unless that
  /// is a terminal: then a UsageError is thrown after the help.
  [[nodiscard]] std::string input_path(const std::string& given) const;

  /// Takes the positional inputs, and must come before anything is opened. Throws a UsageError if
  /// an output would overwrite an input or another output.
  void check_files(std::vector<std::string> inputs);
  /// What the inputs allow, once check_files() has seen them.
  [[nodiscard]] const Permissions& permissions() const { return permissions_; }
  /// An output with those permissions, or null for an empty path.
  [[nodiscard]] std::unique_ptr<Output> open_output(
      const std::string& path, std::optional<Compression> compression = {}) const;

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
  std::vector<const std::string*> input_paths_;
  std::vector<const std::string*> output_paths_{&output};
  Permissions permissions_;
};

/// Reads a graph and tells the user in one line what was read. Of one among many, it tells only if
/// something was decided or skipped.
LoadedGraph load_graph(const std::string& path, const ReadOptions& options,
                       bool is_one_of_many = false);

/// The same for one of several files of different makes. `--attribute` passes over a file that
/// lacks its source, and a column number does not apply where a file names that attribute itself.
LoadedGraph load_graph_among_others(const std::string& path, const ReadOptions& options,
                                    bool is_one_of_many);

/// Reads a file of node, block rows, and tells the user of rows that are passed over.
PartitionTable load_blocks(const std::string& path, const Labels& labels, bool with_levels = false);

/// An input's name in plots and reports. It leaves out the folders, since those files get shared.
std::string file_title(const std::string& path);

}  // namespace topoforge::app
