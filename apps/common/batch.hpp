#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/tool.hpp"
#include "report/record.hpp"

namespace topoforge::app {

struct BatchItem {
  /// As the user gave it: the path, or its directory.
  std::string argument;
  std::string path;
};

struct Analysis {
  Record result;
  /// Rows for the CSV file at Batch::details_path.
  std::vector<Record> details;
  /// If set, it is called as the result is written: one at a time, in the order of the inputs.
  std::function<void()> on_written;
};

/// Works on many graphs at once, and hands the results on in the order of the inputs. A bad input
/// is reported and the rest still run.
class Batch {
 public:
  /// Adds the inputs, --format and the options for reading graphs to the tool.
  explicit Batch(Tool& tool, AttributeUse use = AttributeUse::none);

  /// The inputs, with each directory's files in its place. It calls the tool's check_files().
  [[nodiscard]] std::vector<BatchItem> items() const;
  /// The same, but a directory that --out-dir has filled stands only for its samples.
  [[nodiscard]] std::vector<BatchItem> ensemble_items() const;

  using Analyse = std::function<Analysis(const std::string& path, LoadedGraph loaded,
                                         const Progress& progress)>;
  /// Writes a result for each graph, and returns the exit status.
  [[nodiscard]] int run(const std::vector<BatchItem>& inputs, const std::string& activity,
                        const Analyse& analyse) const;

  // The parts of run(), for results that are not one to a graph:

  /// `work` runs in parallel, and what it returns runs in order. Returns the exit status.
  using Work = std::function<std::function<void()>(std::size_t index, LoadedGraph graph,
                                                   const Progress& progress)>;
  [[nodiscard]] int for_each_graph(const std::vector<BatchItem>& items, const std::string& activity,
                                   const Work& work) const;
  [[nodiscard]] const Tool& tool() const { return tool_; }
  [[nodiscard]] ResultFormat format_for(const Output& output) const;

  ReadOptions read_options;
  /// Whether the inputs are set against another graph, with which they share the options.
  bool has_reference = false;
  /// Empty if no details are wanted.
  std::string details_path;

 private:
  Tool& tool_;
  std::vector<std::string> inputs_;
  std::optional<ResultFormat> format_;
};

}  // namespace topoforge::app
