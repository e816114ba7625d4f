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
  /// If set, it is called when the result is written.
  std::function<void()> in_order;
};

/// Works on many graphs at once, and hands the results on in the order of the inputs. A bad input
/// is reported and the rest still run.
class Batch {
 public:
  /// Adds the inputs, --format and the options for reading graphs to the tool.
  explicit Batch(Tool& tool);

  /// The inputs. Throws a UsageError if an output would replace an input or another output.
  [[nodiscard]] std::vector<BatchItem> items(std::vector<std::string> other_inputs = {},
                                             std::vector<std::string> other_outputs = {}) const;

  using Analyse =
      std::function<Analysis(const std::string& path, EdgeList graph, const Progress& progress)>;
  /// Writes a result for each graph, and returns the exit status.
  [[nodiscard]] int run(const std::vector<BatchItem>& inputs, const std::string& activity,
                        const Analyse& analyse) const;

  // The parts of run(), for results that are not one to a graph:

  /// `work` runs in parallel, and what it returns runs in order. Returns the exit status.
  using Work = std::function<std::function<void()>(std::size_t index, LoadedGraph graph,
                                                   const Progress& progress)>;
  [[nodiscard]] int for_each_graph(const std::vector<BatchItem>& items, const std::string& activity,
                                   const Work& work) const;
  [[nodiscard]] const std::string& output_path() const { return tool_.output; }
  [[nodiscard]] ResultFormat format_for(const Output& output) const {
    return format_.value_or(output.is_terminal() ? ResultFormat::table : ResultFormat::json);
  }

  ReadOptions read_options;
  /// Empty if no details are wanted.
  std::string details_path;

 private:
  const Tool& tool_;
  std::vector<std::string> inputs_;
  std::optional<ResultFormat> format_;
};

}  // namespace topoforge::app
