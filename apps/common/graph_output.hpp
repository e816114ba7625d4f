#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/tool.hpp"
#include "topoforge/io.hpp"

namespace topoforge::app {

/// A sample with its attributes. A bare edge list converts to one.
struct DrawnGraph {
  DrawnGraph(EdgeList list, Attributes of_nodes = {}, Attributes of_edges = {},
             std::vector<BlockId> its_blocks = {})
      : graph(std::move(list)),
        node_attributes(std::move(of_nodes)),
        edge_attributes(std::move(of_edges)),
        blocks(std::move(its_blocks)) {}

  EdgeList graph;
  Attributes node_attributes;
  Attributes edge_attributes;
  /// If there are any, they stand for those of the WriteOptions.
  std::vector<BlockId> blocks;
};

/// Where generated graphs go: one to a file or pipe, or an ensemble to a directory.
class GraphOutput {
 public:
  /// Adds --to, --latency and --capacity to the tool.
  explicit GraphOutput(Tool& tool);
  /// Adds -n, --first and --out-dir.
  void offer_ensembles(Tool& tool);

  [[nodiscard]] std::size_t count() const { return count_; }

  /// Throws a UsageError if the options do not fit each other. It calls the tool's check_files().
  void check(const std::vector<std::string>& inputs) const;
  /// Refuses graphs that are too large for the format, before minutes go into drawing one.
  void check_size(std::size_t nodes) const;

  /// Writes a graph that was read, with its labels, blocks and attributes.
  void write(const LoadedGraph& loaded) const;

  /// Writes `draw(index, seed)` for each sample, several at once. A sample's seed depends only on
  /// the tool's seed and its index, and both are recorded after the origin in its header. Files
  /// appear in order, so that Make can take the last one for the whole ensemble.
  /// `recipe` spells all else that decides the samples, so that --out-dir can tell ensembles apart.
  void write_samples(const WriteOptions& options, const std::function<std::string()>& recipe,
                     const std::function<DrawnGraph(std::size_t, Seed)>& draw) const;

 private:
  void parse_format(std::string_view text);
  [[nodiscard]] std::string format() const;
  /// With the format and the links' defaults of the command line.
  [[nodiscard]] WriteOptions completed(WriteOptions options) const;
  [[nodiscard]] std::string sample_suffix() const;

  Tool& tool_;
  /// Of --to, or empty.
  std::string format_;
  std::optional<Compression> compression_;
  double latency_ms_ = undefined;
  double capacity_mbps_ = undefined;
  std::size_t count_ = 1;
  std::size_t first_ = 0;
  std::string directory_;
};

}  // namespace topoforge::app
