#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topoforge/base/named.hpp"
#include "topoforge/graph/edge_list.hpp"
#include "topoforge/graph/labels.hpp"
#include "topoforge/io/input.hpp"

namespace topoforge {

enum class InputFormat { detect, edge_list, gml, matrix_market };

inline constexpr Names<InputFormat, 4> input_format_names{{{"auto", InputFormat::detect},
                                                           {"edgelist", InputFormat::edge_list},
                                                           {"gml", InputFormat::gml},
                                                           {"mtx", InputFormat::matrix_market}}};

struct ReadOptions {
  InputFormat format = InputFormat::detect;
  /// Empty, or the source and target columns as numbers from 1 or as header names.
  std::vector<std::string> columns;
  std::optional<char> delimiter;
  /// Overrides what the file declares.
  std::optional<bool> directed;
  /// Keeps loops and repeated edges.
  bool multigraph = false;
  bool largest_component = false;
};

struct LoadedGraph {
  EdgeList graph;
  Labels labels;
  /// What was dropped or skipped, for the user to see.
  std::vector<std::string> notes;
  /// The labels are a sample's own numbers, and name no real nodes.
  bool is_numbered = false;
};

/// Reads a graph in any known format. Throws a DataError with the file, line and cause.
LoadedGraph read_graph(Input& input, const ReadOptions& options);

}  // namespace topoforge
