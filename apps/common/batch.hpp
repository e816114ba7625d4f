#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/tool.hpp"
#include "topoforge/report/record.hpp"

namespace topoforge::app {

struct Analysis {
  Record result;
  /// Rows for the CSV file at Batch::details_path.
  std::vector<Record> details;
};

/// Runs an analysis over many graphs at once, and writes a result for each in their order.
class Batch {
 public:
  /// Adds the inputs, --format and the options for reading graphs to the tool.
  explicit Batch(Tool& tool);

  using Analyse =
      std::function<Analysis(const std::string& path, EdgeList graph, const Progress& progress)>;

  /// A bad input is reported and the rest still run. Returns the exit status.
  [[nodiscard]] int run(const std::string& activity, const Analyse& analyse) const;

  ReadOptions read_options;
  /// Empty if no details are wanted.
  std::string details_path;

 private:
  const Tool& tool_;
  std::vector<std::string> inputs_;
  std::optional<ResultFormat> format_;
};

}  // namespace topoforge::app
